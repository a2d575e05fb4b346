/* SPDX-License-Identifier: MIT */

/* The twins of intel.frag. No memory is declared coherent: this extension does not ask for it. */

#include "case_shaders.h"

#include "cases/framework/draw.h"
#include "cases/groups/tables.h"

#define STORE_FIRST_QUADS 24

struct form {
   const char *name;
   void (*twin)(const struct invocation *in);
   enum spelling spelling;
   unsigned calls;
};

static uint32_t *
sum(const struct invocation *in, unsigned layer)
{
   return cell(in->t->grids[0], in, layer);
}

static void
function_twin(const struct invocation *in)
{
   fold_into(sum(in, 0), in->id);
}

static void
branches_twin(const struct invocation *in)
{
   const uint32_t bits = noise(in, 1);

   if (bits & 3)
      fold_into(sum(in, 0), bits & 1 ? in->id : bits);
}

static void
waves_twin(const struct invocation *in)
{
   if (in->id % 3)
      fold_into(sum(in, 0), noise(in, 1));
}

static void
loop_twin(const struct invocation *in)
{
   for (unsigned i = 0; i < noise(in, 1) % 4; i++)
      fold_into(sum(in, i & 1), in->id + i);
}

static void
twice_twin(const struct invocation *in)
{
   fold_into(sum(in, 0), in->id);
   fold_into(sum(in, 1), *sum(in, 0));
}

static void
never_twin(const struct invocation *in)
{
   *sum(in, 1) += noise(in, 1);
}

static void
early_exit_twin(const struct invocation *in)
{
   if (!(noise(in, 1) & 3))
      return;

   fold_into(sum(in, 0), in->id);
   if (*sum(in, 0) & in->id & 1)
      fold_into(sum(in, 1), noise(in, 1));
}

static void
store_first_twin(const struct invocation *in)
{
   *sum(in, 2 * in->id) = noise(in, 1);
   if ((in->id & 3) != 1 && noise(in, 1) & 1)
      *sum(in, 2 * in->id + 1) = *sum(in, 2 * in->id - 2);
}

static void
before_arb_twin(const struct invocation *in)
{
   twice_twin(in);
   fold_into(sum(in, 0), noise(in, 1));
}

static void
after_arb_twin(const struct invocation *in)
{
   fold_into(sum(in, 0), in->id);
   if (noise(in, 1) & 1)
      fold_into(sum(in, 1), noise(in, 1));
}

static void
many_twin(const struct invocation *in)
{
   for (unsigned i = 0; i < ((const struct form *)in->data)->calls; i++) {
      if (noise(in, 1) >> i % 32 & 1)
         fold_into(sum(in, i & 1), in->id + i);
   }
}

static const char *
form_defines(struct test *t, const struct form *form)
{
   const size_t call_size = 80;
   char *calls = test_alloc(t, form->calls + 1, call_size), *end = calls;

   for (unsigned i = 0; i < form->calls; i++) {
      end += snprintf(end, call_size, " if ((bits & %uu) != 0u) ordered_add(%u, id + %uu);",
                      1u << i % 32, i & 1, i);
   }
   return test_format(t, "#define FORM_%s\n#define CALLS%s\n", form->name, calls);
}

static void
run_form(struct test *t, const void *params)
{
   const struct form *form = params;
   const bool layer_per_quad = form->twin == store_first_twin;
   const struct range scene = layer_per_quad ? scene_quads(t, STORE_FIRST_QUADS)
                              : form->calls  ? scene_quads(t, 6)
                                             : scene_workload(t);

   grid_create(t, (struct grid_desc){"sums", .incoherent = true,
                                     .layers = layer_per_quad ? 2 * STORE_FIRST_QUADS + 2 : 2});

   const struct program_desc desc = {intel_frag, .defines = form_defines(t, form),
                                     .spelling = form->spelling, .twin = form->twin, .data = form};
   draw_set_target(t, (struct target){0});
   draw(t, program_create(t, desc), scene);
}

/* clang-format off */
#define FORM(name, twin, ...) run_form, &(const struct form){#name, twin, __VA_ARGS__}

const struct test_case intel_cases[] = {
   {"intel/function",      0,            FORM(FUNCTION, function_twin, SPELLING_INTEL)},
   {"intel/branches",      0,            FORM(BRANCHES, branches_twin, SPELLING_INTEL)},
   {"intel/some-waves",    0,            FORM(WAVES, waves_twin, SPELLING_INTEL)},
   {"intel/loop",          0,            FORM(LOOP, loop_twin, SPELLING_INTEL)},
   {"intel/twice",         0,            FORM(TWICE, twice_twin, SPELLING_INTEL)},
   {"intel/never",         TAG_NO_ORDER, FORM(NEVER, never_twin, SPELLING_INTEL)},
   {"intel/return",        TAG_RISKY,    FORM(RETURN, early_exit_twin, SPELLING_INTEL)},
   {"intel/discard",       TAG_RISKY,    FORM(DISCARD, early_exit_twin, SPELLING_INTEL)},
   {"intel/store-first",   TAG_RISKY,    FORM(STORE_FIRST, store_first_twin, SPELLING_INTEL)},
   {"intel/before-arb",    0,            FORM(BEFORE_ARB, before_arb_twin, SPELLING_ARB_AND_INTEL)},
   {"intel/after-arb",     0,            FORM(AFTER_ARB, after_arb_twin, SPELLING_ARB_AND_INTEL)},
   {"intel/200-calls",     TAG_SLOW,     FORM(MANY, many_twin, SPELLING_INTEL, 200)},
   {"intel/2000-calls",    TAG_SLOW,     FORM(MANY, many_twin, SPELLING_INTEL, 2000)},
   {0},
};
/* clang-format on */
