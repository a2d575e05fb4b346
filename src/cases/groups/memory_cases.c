/* SPDX-License-Identifier: MIT */

/* The less usual ways to reach memory from the section. */

#include "case_shaders.h"

#include "cases/groups/common_programs.h"
#include "cases/groups/tables.h"

static void
aliases_twin(const struct invocation *in)
{
   fold_into(cell(in->data, in, 0), noise(in, 0));
   fold_into(cell(in->data, in, 1), *cell(in->data, in, 0));
}

static void
run_aliases(struct test *t, const void *params)
{
   const enum storage storage = *(const enum storage *)params;
   struct grid *first = grid_create(t, (struct grid_desc){"first", storage, .layers = 2});

   grid_create(t, (struct grid_desc){"second", storage, .layers = 2, .view_of = first});

   const struct program_desc desc = {aliases_frag, .mode = MODE_PIXEL_ORDERED, .twin = aliases_twin,
                                     .data = first};
   draw_set_target(t, (struct target){0});
   draw(t, program_create(t, desc), scene_workload(t));
}

static void
counter_twin(const struct invocation *in)
{
   *cell(in->data, in, 0) += noise(in, in->id - 1);
}

static void
run_counter(struct test *t, const void *params)
{
   struct grid *sums = grid_create(t, (struct grid_desc){"sums", STORAGE_BUFFER});
   const struct program_desc desc = {counter_frag, .mode = MODE_PIXEL_ORDERED, .twin = counter_twin,
                                     .data = sums};

   create_counter();
   draw_set_target(t, (struct target){0});
   draw(t, program_create(t, desc), scene_stack(t, 400));
}

static void
vote_twin(const struct invocation *in)
{
   fold_into(cell(in->data, in, 0), in->id);
}

static void
run_vote(struct test *t, const void *params)
{
   struct grid *sums = grid_create(t, (struct grid_desc){"sums"});
   const struct program_desc desc = {vote_frag, .extension = "GL_ARB_shader_group_vote",
                                     .twin = vote_twin, .data = sums};

   draw_set_target(t, (struct target){0});
   draw(t, program_create(t, desc), scene_workload(t));
}

static void
copy_twin(const struct invocation *in)
{
   *cell(in->t->target.color, in, 0) = *cell(in->data, in, 0);
}

static void
run_render_target(struct test *t, const void *params)
{
   if (t->options->buffers)
      test_stop(t, TEST_SKIP, "needs images");

   struct grid *surface = grid_create(t, (struct grid_desc){"surface", .format = FORMAT_RGBA8});
   struct grid *copy = grid_create(t, (struct grid_desc){.format = FORMAT_RGBA8});
   const struct range mesh = scene_mesh(t, 4), scene = scene_workload(t);
   const struct program *fill = create_fill_program(t, surface);
   const struct program_desc sampling = {copy_frag, .spelling = SPELLING_NONE, .twin = copy_twin,
                                         .data = surface};

   /* The part that is only cleared may never reach memory before the image is used. */
   draw_set_target(t, (struct target){.color = surface});
   glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){1, 1, 1, 1});
   memset(surface->expected, 0xff, sizeof(uint32_t) * t->size * t->size);
   draw(t, fill, range_part(mesh, 0, 2));

   draw_set_target(t, (struct target){0});
   draw(t, create_fold_program(t, surface), scene);

   glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
   draw_set_target(t, (struct target){.color = surface});
   draw(t, fill, range_part(mesh, 2, 4));

   draw_set_target(t, (struct target){.color = copy});
   glBindTextureUnit(0, surface->texture);
   draw(t, program_create(t, sampling), mesh);
}

const struct test_case memory_cases[] = {
   {"memory/two-bindings-ssbo", 0, run_aliases, &(const enum storage){STORAGE_BUFFER}},
   {"memory/two-bindings-image", 0, run_aliases, &(const enum storage){STORAGE_IMAGE}},
   {"memory/atomic-counter", 0, run_counter},
   {"memory/render-target", 0, run_render_target},
   {"memory/subgroup-vote", TAG_EXTRA, run_vote},
   {0},
};
