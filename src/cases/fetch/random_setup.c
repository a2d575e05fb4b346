/* SPDX-License-Identifier: MIT */

/* Random targets, and random blend, depth and stencil state, for a fetching shader. */

#include "cases/fetch/color_formats.h"
#include "cases/fetch/fetch_cases.h"
#include "cases/fetch/run.h"

#define PICK(t, ...)                                                                               \
   ((const GLenum[]){__VA_ARGS__})[test_random(t, sizeof((GLenum[]){__VA_ARGS__}) / sizeof(GLenum))]

static unsigned
sometimes(struct test *t, unsigned one_in, unsigned value)
{
   return test_random(t, one_in) ? 0 : value;
}

/* A destination that is weighed by itself would multiply its rounding errors. */
static struct fetch_equation
pick_equation(struct test *t, bool dual)
{
   struct fetch_equation equation = {PICK(t, GL_FUNC_ADD, GL_FUNC_ADD, GL_FUNC_SUBTRACT,
                                          GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX)};

   /* radeonsi's colour block cannot, so there would be no reference. */
   if (dual && (equation.mode == GL_MIN || equation.mode == GL_MAX))
      equation.mode = GL_FUNC_ADD;

   equation.source = PICK(t, GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA,
                          GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA_SATURATE, GL_CONSTANT_ALPHA,
                          dual ? GL_SRC1_COLOR : GL_DST_COLOR);
   equation.destination = PICK(t, GL_ZERO, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_CONSTANT_COLOR,
                               GL_ONE_MINUS_CONSTANT_ALPHA, dual ? GL_SRC1_ALPHA : GL_ZERO,
                               dual ? GL_ONE_MINUS_SRC1_COLOR : GL_ONE_MINUS_CONSTANT_COLOR);
   return equation;
}

static GLenum
pick_format(struct test *t, const struct fetch_setup *setup)
{
   unsigned count = 0;

   while (formats[count].name)
      count++;

   for (;;) {
      const struct format *format = &formats[test_random(t, count)];
      const bool has_bits = format->kind != KIND_FLOAT && format->kind != KIND_SRGB;

      if (setup->logic ? has_bits : !setup->blend[0].mode || format->rounding)
         return format->name;
   }
}

static void
pick_colors(struct test *t, struct fetch_setup *setup)
{
   const unsigned merge = test_random(t, 5);

   setup->flags |= merge == 0 ? FETCH_DUAL : 0;
   setup->logic = merge == 2 ? GL_CLEAR + test_random(t, 16) : 0;
   for (unsigned i = 0; i < 2 && merge < 2; i++)
      setup->blend[i] = pick_equation(t, merge == 0);

   const unsigned count = merge == 0 ? 1 : PICK(t, 1, 1, 1, 2, 3, MAX_TARGETS);
   for (unsigned i = 0; i < count; i++) {
      setup->formats[i] = pick_format(t, setup);
      setup->masked |= sometimes(t, 4, test_random(t, 16)) << 4 * i;
   }

   if (format_named(setup->formats[0])->kind < KIND_UINT) {
      setup->flags |= sometimes(t, 6, FETCH_ALPHA_TEST);
      setup->flags |= sometimes(t, 6, FETCH_ALPHA_TO_COVERAGE);
   }
   if (count == 1 && setup->samples == 1)
      setup->flags |= sometimes(t, 8, FETCH_THEN_BLIT);
}

static void
pick_tests(struct test *t, struct fetch_setup *setup)
{
   setup->depth_format =
      PICK(t, 0, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F,
           GL_DEPTH24_STENCIL8, GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8);
   setup->depth_func =
      PICK(t, 0, GL_LESS, GL_LEQUAL, GL_GREATER, GL_GEQUAL, GL_NOTEQUAL, GL_ALWAYS);

   for (unsigned i = 0; i < 2 && test_random(t, 3); i++) {
      GLenum ops[3];

      for (unsigned n = 0; n < ARRAY_SIZE(ops); n++) {
         ops[n] = PICK(t, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP,
                       GL_DECR_WRAP);
      }
      setup->stencil[i] =
         (struct fetch_stencil){GL_NEVER + test_random(t, 8), ops[0], ops[1], ops[2]};
   }
}

static void
run_random(struct test *t, const void *params)
{
   static const unsigned flags[] = {
      FETCH_DISCARD,    FETCH_DISCARD,           FETCH_DEPTH_OUT,    FETCH_STENCIL_OUT,
      FETCH_MASK_OUT,   FETCH_EARLY_TESTS,       FETCH_ATOMIC,       FETCH_INTERLOCK,
      FETCH_QUERY,      FETCH_KEEP_DEPTH,        FETCH_THEN_NOTHING, FETCH_THEN_DRAW,
      FETCH_THEN_CLEAR, FETCH_THEN_SWAP_FACTORS, FETCH_THEN_FLUSH,   FETCH_THEN_SAMPLE,
      FETCH_VIEWPORTS,
   };
   const unsigned seed = *(const unsigned *)params * 0x9e3779b1u;
   struct fetch_setup *setup = test_alloc(t, 1, sizeof(*setup));

   t->random[1] = seed;
   t->random[2] = seed >> 16;
   setup->samples = PICK(t, 1, 1, 1, 1, 1, 2, 4, 8);
   setup->place = setup->samples > 1 ? PICK(t, PLACE_PLAIN, PLACE_LAYER, PLACE_LAYERED)
                                     : test_random(t, PLACE_WINDOW);
   setup->flags = setup->samples > 1 ? sometimes(t, 4, FETCH_MULTISAMPLE_OFF) : 0;
   for (unsigned i = 0; i < ARRAY_SIZE(flags); i++)
      setup->flags |= sometimes(t, 7, flags[i]);

   pick_colors(t, setup);
   pick_tests(t, setup);

   if (t->options->dump_shaders) {
      printf("flags 0x%x, %u samples, place %u, depth 0x%x 0x%x, logic 0x%x, masked 0x%x\n",
             setup->flags, setup->samples, setup->place, setup->depth_format, setup->depth_func,
             setup->logic, setup->masked);
   }
   fetch_run(t, setup);
}

struct test_case
fetch_case_random(const char *name, const unsigned *seed)
{
   return (struct test_case){name, TAG_FETCH, run_random, seed, API_COMPAT};
}
