/* SPDX-License-Identifier: MIT */

#include <strings.h>

#include "case_shaders.h"

#include "cases/shapes/shapes.h"

#define DRAWS 6

static void
twin(const struct invocation *in)
{
   const unsigned first = in->t->sample_shading ? 2 * ffs(in->coverage) : 0;
   const uint32_t value = paint(in, 0) + in->id, bits = noise(in, 0);

   if (bits % 8 == 0)
      return;

   if (bits & 8)
      fold_into(cell(in->data, in, first), shade(value));
   for (unsigned i = 0; i < (bits >> 4) % 3; i++)
      fold_into(cell(in->data, in, first + 1), value + i);
}

void
shape_free_form(struct test *t, const void *data)
{
   const struct shape_params *params = data;
   const bool multisample = params->samples > 1;
   const struct grid *sums =
      grid_create(t, (struct grid_desc){"sums", .incoherent = true,
                                        .layers = multisample ? 2 + 2 * params->samples : 2});
   const struct range scene = scene_workload(t);
   const struct program *program = program_create(
      t, (struct program_desc){free_form_frag, .spelling = SPELLING_INTEL,
                               .multisample = multisample, .twin = twin, .data = sums});

   draw_set_target(t, (struct target){params->samples});
   for (unsigned i = 0; i < DRAWS; i++) {
      draw_set_multisample(t, true, multisample && i % 2 == 0);
      program_set(program, "u_sample_shading", t->sample_shading);
      draw(t, program, range_part(scene, i, DRAWS));
   }
}
