/* SPDX-License-Identifier: MIT */

/* Random targets, random state, and random calls between the draws. */

#include "cases/serial/color_formats.h"
#include "cases/serial/setup.h"

#define PICK(t, ...)                                                                               \
   ((const GLenum[]){__VA_ARGS__})[test_random(t, sizeof((GLenum[]){__VA_ARGS__}) / sizeof(GLenum))]

static unsigned
sometimes(struct test *t, unsigned one_in, unsigned value)
{
   return test_random(t, one_in) ? 0 : value;
}

/* A destination that is weighed by itself would multiply its rounding errors. */
static struct equation
pick_equation(struct test *t, bool dual, bool exact)
{
   struct equation equation = {PICK(t, GL_FUNC_ADD, GL_FUNC_ADD, GL_FUNC_SUBTRACT,
                                    GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX)};

   if (exact) {
      equation.source = PICK(t, GL_ZERO, GL_ONE, GL_SRC_ALPHA, dual ? GL_SRC1_COLOR : GL_ONE);
      equation.destination =
         PICK(t, GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, dual ? GL_ONE_MINUS_SRC1_ALPHA : GL_ONE);
      return equation;
   }

   equation.source = PICK(t, GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA,
                          GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA_SATURATE, GL_CONSTANT_ALPHA,
                          dual ? GL_SRC1_COLOR : GL_DST_COLOR);
   equation.destination = PICK(t, GL_ZERO, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_CONSTANT_COLOR,
                               GL_ONE_MINUS_CONSTANT_ALPHA, dual ? GL_SRC1_ALPHA : GL_ZERO,
                               dual ? GL_ONE_MINUS_SRC1_COLOR : GL_ONE_MINUS_CONSTANT_COLOR);
   return equation;
}

static GLenum
pick_stencil_op(struct test *t)
{
   return PICK(t, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP,
               GL_DECR_WRAP);
}

static struct state
pick_state(struct test *t, const struct setup *setup, bool exact)
{
   struct state state = {.logic = setup->state.logic ? GL_CLEAR + test_random(t, 16) : 0};

   for (unsigned i = 0; i < 2 && setup->state.blend[0].mode; i++)
      state.blend[i] = pick_equation(t, setup->flags & WITH_DUAL, exact);
   for (unsigned i = 0; i < MAX_TARGETS; i++)
      state.masked |= sometimes(t, 4, test_random(t, 16)) << 4 * i;

   state.depth_func = PICK(t, 0, GL_LESS, GL_LEQUAL, GL_GREATER, GL_GEQUAL, GL_NOTEQUAL, GL_ALWAYS);
   state.keep_depth = sometimes(t, 5, true);
   for (unsigned i = 0; i < 2 && test_random(t, 3); i++) {
      state.stencil[i].func = GL_NEVER + test_random(t, 8);
      state.stencil[i].fail = pick_stencil_op(t);
      state.stencil[i].depth_fail = pick_stencil_op(t);
      state.stencil[i].pass = pick_stencil_op(t);
   }

   if (format_named(setup->formats[0])->kind < KIND_UINT)
      state.alpha_func = sometimes(t, 6, PICK(t, GL_GREATER, GL_GEQUAL, GL_LESS, GL_NOTEQUAL));
   state.clamp = sometimes(t, 6, true);

   /* The depth block would test the stippled pixels too, so there would be no reference. */
   state.stipple = sometimes(t, 6, !(setup->flags & WITH_EARLY_TESTS));
   return state;
}

void
setup_vary(struct test *t, struct setup *setup, bool exact)
{
   static const unsigned calls[] = {THEN_NOTHING, THEN_DRAW,  THEN_CLEAR,   THEN_SAMPLE,
                                    THEN_FLUSH,   THEN_SHARE, THEN_VIEWPORT};
   const bool one_color = !setup->formats[1] && format_named(setup->formats[0])->kind < KIND_UINT;

   setup->place = test_random(t, setup->samples > 1 ? PLACE_LEVEL
                                 : setup->width     ? PLACE_FACE
                                                    : PLACE_WINDOW);
   if (setup->flags & WITH_STENCIL_IN) {
      setup->depth_format = PICK(t, GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8);
   } else if (setup->depth_format) {
      setup->depth_format =
         PICK(t, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F,
              GL_DEPTH24_STENCIL8, GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8, GL_DEPTH32F_STENCIL8);
   }

   for (unsigned i = 0; i < ARRAY_SIZE(calls); i++)
      setup->flags |= sometimes(t, 7, calls[i]);
   setup->flags |= sometimes(t, 8, !setup->formats[1] && setup->samples == 1 ? THEN_BLIT : 0);
   setup->flags |= sometimes(t, 5, one_color ? THEN_LEGACY : 0);

   setup->state = pick_state(t, setup, exact);
   for (unsigned count = sometimes(t, 3, 3); count; count--) {
      struct state *later = test_alloc(t, 1, sizeof(*later));

      *later = setup->state;
      setup->state = pick_state(t, setup, exact);
      setup->state.next = later;
   }

   for (const struct state *s = &setup->state; s && t->options->dump_shaders; s = s->next) {
      printf(
         "flags 0x%x, %u samples, place %u, depth 0x%x 0x%x, stencil 0x%x, blend 0x%x, logic 0x%x, "
         "masked 0x%x, alpha 0x%x, stipple %d\n",
         setup->flags, setup->samples, setup->place, setup->depth_format, s->depth_func,
         s->stencil[0].func, s->blend[0].mode, s->logic, s->masked, s->alpha_func, s->stipple);
   }
}

static GLenum
pick_format(struct test *t, const struct state *state)
{
   unsigned count = 0;

   while (formats[count].name)
      count++;

   for (;;) {
      const struct color_format *format = &formats[test_random(t, count)];

      if (!state->blend[0].mode || format->rounding)
         return format->name;
   }
}

void
setup_pick(struct test *t, struct setup *setup)
{
   static const unsigned flags[] = {
      WITH_DISCARD,  WITH_DISCARD,     WITH_DEPTH_OUT, WITH_STENCIL_OUT,
      WITH_MASK_OUT, WITH_EARLY_TESTS, WITH_ATOMIC,    WITH_INTERLOCK,
      WITH_QUERY,    WITH_VIEWPORTS,   WITH_GL_COLOR,
   };
   const unsigned merge = test_random(t, 5);

   setup->samples = PICK(t, 1, 1, 1, 1, 1, 2, 4, 8);
   setup->depth_format = test_random(t, 7) ? GL_DEPTH24_STENCIL8 : 0;
   setup->state.blend[0].mode = merge < 2 ? GL_FUNC_ADD : 0;
   setup->state.logic = merge == 2 ? GL_COPY : 0;

   const unsigned count = merge == 0 ? 1 : PICK(t, 1, 1, 1, 2, 3, MAX_TARGETS);
   for (unsigned i = 0; i < count; i++)
      setup->formats[i] = pick_format(t, &setup->state);

   setup->flags = merge == 0 ? WITH_DUAL : 0;
   setup->flags |= setup->samples > 1 ? sometimes(t, 4, WITH_MULTISAMPLE_OFF) : 0;
   if (format_named(setup->formats[0])->kind < KIND_UINT)
      setup->flags |= sometimes(t, 6, WITH_ALPHA_TO_COVERAGE);
   for (unsigned i = 0; i < ARRAY_SIZE(flags); i++)
      setup->flags |= sometimes(t, 7, flags[i]);

   if (setup->depth_format && !(setup->flags & WITH_EARLY_TESTS) && !test_random(t, 4)) {
      setup->flags |= PICK(t, WITH_DEPTH_IN, WITH_STENCIL_IN, WITH_DEPTH_IN | WITH_STENCIL_IN);
      setup->flags |= sometimes(t, 3, WITH_NO_COLOR_IN);
   }

   setup_vary(t, setup, false);
}
