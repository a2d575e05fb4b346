/* SPDX-License-Identifier: MIT */

/* The twins of compiler.frag. */

#include "case_shaders.h"

#include "cases/groups/common_programs.h"
#include "cases/groups/tables.h"

#define DRAWS 48

struct form {
   const char *defines;
   void (*twin)(const struct invocation *in);
   enum spelling spelling;
};

static void
early_load_twin(const struct invocation *in)
{
   replay_add_color(in, *cell(in->data, in, 0));
}

static void
dependent_fetch_twin(const struct invocation *in)
{
   uint32_t *sum = cell(in->data, in, 0);
   const struct invocation place = {.x = *sum & 15, .y = *sum >> 4 & 15};

   fold_into(sum, paint(in, 0) + in->id + paint(&place, 0));
}

static void
discard_in_loop_twin(const struct invocation *in)
{
   const unsigned turns = in->id % 2 ? 2 : noise(in, 0) % 3 + 1;

   for (unsigned i = 0; i < turns; i++)
      fold_into(cell(in->data, in, 0), in->id + i);
   if (in->id % 2)
      fold_into(cell(in->data, in, 0), in->id);
}

static const struct program *
create_form_program(struct test *t, const struct form *form, const struct grid *surface)
{
   return program_create(t, (struct program_desc){
                               .source = compiler_frag,
                               .defines = form->defines,
                               .spelling = form->spelling,
                               .twin = form->twin,
                               .data = surface,
                            });
}

static void
run_form(struct test *t, const void *params)
{
   const struct grid *surface = grid_create(t, (struct grid_desc){"surface"});

   draw_set_target(t, (struct target){0});
   draw(t, create_form_program(t, params, surface), scene_workload(t));
}

static void
run_texture_read(struct test *t, const void *params)
{
   if (t->options->portable || t->options->buffers)
      test_stop(t, TEST_SKIP, "has no form that the ARB text covers");

   const struct grid *surface = grid_create(t, (struct grid_desc){"surface"});

   glBindTextureUnit(0, surface->texture);
   draw_set_target(t, (struct target){0});
   draw(t, create_form_program(t, params, surface), scene_workload(t));
}

static void
run_reader(struct test *t, const void *params)
{
   const struct grid *surface = grid_create(t, (struct grid_desc){"surface"});
   const struct program *programs[] = {create_fold_program(t, surface),
                                       create_form_program(t, params, surface)};
   const struct range scene = scene_workload(t);

   draw_set_target(t, (struct target){.color = grid_create_color(t, 1)});
   draw_set_additive(true);
   for (unsigned i = 0; i < DRAWS; i++) {
      glColorMask(i % 2, i % 2, i % 2, i % 2);
      draw(t, programs[i % 2], range_part(scene, i, DRAWS));
   }
}

/* clang-format off */
#define FORM(name, ...) &(const struct form){"#define FORM_" #name "\n", __VA_ARGS__}

const struct test_case compiler_cases[] = {
   {"compiler/early-load",      0,         run_reader, FORM(EARLY_LOAD, early_load_twin)},
   {"compiler/dependent-fetch", 0,         run_form,   FORM(DEPENDENT_FETCH, dependent_fetch_twin)},
   {"compiler/discard-in-loop", TAG_RISKY, run_form,   FORM(DISCARD_IN_LOOP, discard_in_loop_twin)},
   {"compiler/intel-texture-read", TAG_EXTRA, run_texture_read,
    FORM(TEXTURE_READ, fold_twin, SPELLING_INTEL)},
   {0},
};
/* clang-format on */
