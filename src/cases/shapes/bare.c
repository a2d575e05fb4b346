/* SPDX-License-Identifier: MIT */

#include "case_shaders.h"

#include "cases/shapes/shapes.h"

#define DRAWS 16

static void
twin(const struct invocation *in)
{
   uint32_t *shadow = cell(in->data, in, 0);
   const uint32_t texel = paint(in, 0), weight = (texel & 0xff) + 1;
   uint32_t value = shade(texel + noise(in, 0));

   if (value < *shadow)
      value = value & 1 ? value + *shadow / weight : value / weight;
   fold_into(shadow, value);
}

void
shape_bare(struct test *t, const void *data)
{
   const struct shape_params *params = data;
   const struct grid *shadow = grid_create(t, (struct grid_desc){"shadow", .incoherent = true});
   const struct range scene = scene_workload(t);
   const struct program *program =
      program_create(t, (struct program_desc){bare_frag, .spelling = params->spelling, .twin = twin,
                                              .data = shadow});

   draw_set_target(t, (struct target){0});
   for (unsigned i = 0; i < DRAWS; i++)
      draw(t, program, range_part(scene, i, DRAWS));
}
