/* SPDX-License-Identifier: MIT */

#include "case_shaders.h"

#include "cases/groups/common_programs.h"
#include "cases/shapes/shapes.h"

#define ROUNDS 3

static void
twin(const struct invocation *in)
{
   const uint32_t base = paint(in, 0) + in->id;

   if (in->z < 192 && base % 8)
      fold_into(cell(in->data, in, 0), shade(base) ^ shade(paint(in, 1) + paint(in, 2)));
}

static void
full_barrier(void)
{
   glMemoryBarrier(GL_ALL_BARRIER_BITS);
   glTextureBarrier();
}

void
shape_whole_shader(struct test *t, const void *data)
{
   struct grid *surface = grid_create(t, (struct grid_desc){"surface", .format = FORMAT_RGBA8});
   const struct range scene = scene_workload(t), mesh = scene_mesh(t, 4);
   const struct program *fill = create_fill_program(t, surface);
   const struct program *guest =
      program_create(t, (struct program_desc){whole_shader_frag, .mode = MODE_SAMPLE_ORDERED,
                                              .twin = twin, .data = surface});

   draw_set_target(t, (struct target){1, surface->texture ? surface : NULL, .depth_stencil = true});
   glDepthMask(GL_FALSE);

   for (unsigned i = 0; i < ROUNDS; i++) {
      /* Programs count on an attachment staying as it is under a shader without outputs. */
      const GLboolean unmasked = !t->options->portable;

      glDisable(GL_DEPTH_TEST);
      glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
      draw(t, fill, range_part(mesh, i, 8));
      full_barrier();

      glEnable(GL_DEPTH_TEST);
      glColorMask(unmasked, unmasked, unmasked, unmasked);
      draw(t, guest, range_part(scene, i, ROUNDS));
      full_barrier();
   }
}
