/* SPDX-License-Identifier: MIT */

#include <math.h>

#include "case_shaders.h"

#include "cases/shapes/shapes.h"

#define DRAWS 8

struct state {
   struct grid *depths, *slopes, *color;
   uint32_t *depth_buffer;
   unsigned function;
};

static bool
compare(const struct invocation *in, float z, float dz)
{
   const struct state *state = in->data;
   uint32_t *depth = cell(state->depths, in, 0), *slope = cell(state->slopes, in, 0);
   const float old_z = bits_float(*depth), old_dz = bits_float(*slope);

   if (state->function == 0)
      return true;
   if (state->function == 1 ? z + MAX2(dz, old_dz) < old_z : z - dz > old_z + old_dz)
      return false;

   *depth = float_bits(z);
   *slope = float_bits(fmodf(old_dz * 3 + dz + z, 1));
   return true;
}

static void
twin(const struct invocation *in)
{
   const struct state *state = in->data;
   const uint32_t texel = shade(paint(in, 0) + in->id), step = 1 + (in->id & 7);
   const float z = ((hash(in->id) & 511) + step * (in->x & 15)) / 1024.0f;

   if (texel % 8 == 0 || !compare(in, z, step / 1024.0f))
      return;

   const uint32_t replaced = (noise(in, 0) & 0x01010101) * 0xff;
   uint32_t *color = cell(state->color, in, 0);

   *color = (texel & replaced) | (*color & ~replaced);
   state->depth_buffer[in->y * in->t->size + in->x] = float_bits(z);
}

void
shape_depth_emulation(struct test *t, const void *data)
{
   const struct shape_params *params = data;
   const unsigned area = t->size * t->size;
   struct grid_desc image = {"depths", .format = FORMAT_R32F, .incoherent = true,
                             .restricted = true};
   struct state state = {.depth_buffer = test_alloc(t, area, sizeof(uint32_t))};

   state.depths = grid_create(t, image);
   image.name = "slopes";
   state.slopes = grid_create(t, image);
   state.color = grid_create(t, (struct grid_desc){.format = FORMAT_RGBA8});
   for (unsigned i = 0; i < area; i++)
      state.depth_buffer[i] = float_bits(0.75f);

   const struct range scene = scene_workload(t);
   const struct program *program =
      program_create(t, (struct program_desc){
                           .source = depth_emulation_frag,
                           .extension = t->api == API_ES ? "GL_EXT_blend_func_extended" : NULL,
                           .spelling = params->spelling,
                           .mode = MODE_PIXEL_ORDERED,
                           .twin = twin,
                           .data = &state,
                        });

   draw_set_target(t, (struct target){.color = state.color, .depth_stencil = true});
   glEnable(GL_DEPTH_TEST);
   glDepthFunc(GL_ALWAYS);
   glEnable(GL_BLEND);
   glBlendFunc(GL_ONE, GL_SRC1_COLOR);

   for (unsigned i = 0; i < DRAWS; i++) {
      state.function = i == DRAWS / 2 ? 0 : 1 + i % 2;
      program_set(program, "u_function", state.function);
      draw(t, program, range_part(scene, i, DRAWS));
   }

   /* ES cannot read depth. */
   if (test_finish(t) && t->api != API_ES) {
      uint32_t *actual = test_alloc(t, area, sizeof(*actual));

      glReadPixels(0, 0, t->size, t->size, GL_DEPTH_COMPONENT, GL_FLOAT, actual);
      test_compare(t, "depth", actual, state.depth_buffer, 1);
   }
}
