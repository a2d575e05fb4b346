/* SPDX-License-Identifier: MIT */

#include "case_shaders.h"

#include "cases/shapes/shapes.h"

#define ROUNDS 2
#define DRAWS_PER_ROUND 4

enum layer {
   WINDING,
   TINT,
   CLIP,
   STASH,
   LAYERS
};

static void
twin(const struct invocation *in)
{
   struct grid *const *grids = in->data;
   uint32_t *tint = cell(grids[TINT], in, 0), *clip = cell(grids[CLIP], in, 0);
   uint32_t *stash = cell(grids[STASH], in, 0);
   uint32_t source = shade(paint(in, 0) + in->id) + paint(in, 1);
   const uint32_t winding = fold_into(cell(grids[WINDING], in, 0), in->id);

   if (noise(in, 0) % 4 == 0) {
      fold_into(clip, source);
      return;
   }

   if (winding & 1)
      source += *stash;
   else
      *stash ^= *tint;
   fold_into(tint, source ^ *clip);
}

void
shape_local_storage(struct test *t, const void *data)
{
   static const struct grid_desc views[LAYERS] = {
      [WINDING] = {"winding", .format = FORMAT_R32UI},
      [TINT] = {"tint", .format = FORMAT_RGBA8},
      [CLIP] = {"clip", .format = FORMAT_R32UI},
      [STASH] = {"stash", .format = FORMAT_RGB10_A2},
   };
   const struct shape_params *params = data;
   struct grid *array = grid_create(t, (struct grid_desc){.layers = LAYERS}), *grids[LAYERS];

   for (unsigned i = 0; i < LAYERS; i++) {
      struct grid_desc view = views[i];

      view.view_of = array;
      view.view_layer = i;
      view.restricted = true;
      grids[i] = grid_create(t, view);
      grid_clear(t, grids[i], i == CLIP ? 0 : hash(i + 1));
   }

   const struct range scene = scene_workload(t), interior = scene_mesh(t, 2);
   struct program_desc desc = {local_storage_frag, .spelling = params->spelling, .twin = twin,
                               .data = grids};
   const struct program *interlocked = program_create(t, desc);
   desc.spelling = SPELLING_NONE;
   const struct program *plain = program_create(t, desc);
   const GLbitfield barrier = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT;

   draw_set_target(t, (struct target){0});
   for (unsigned round = 0; round < ROUNDS; round++) {
      for (unsigned i = 0; i < DRAWS_PER_ROUND; i++)
         draw(t, interlocked, range_part(range_part(scene, round, ROUNDS), i, DRAWS_PER_ROUND));

      /* These triangles do not overlap one another. */
      glMemoryBarrierByRegion(barrier);
      draw(t, plain, range_part(interior, round, ROUNDS));
      glMemoryBarrierByRegion(barrier);
   }
}
