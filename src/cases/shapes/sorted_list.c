/* SPDX-License-Identifier: MIT */

#include "case_shaders.h"

#include "cases/shapes/shapes.h"

#define NODES 4

struct state {
   const struct grid *words;
   uint32_t *stencil;
};

static void
twin(const struct invocation *in)
{
   const struct state *state = in->data;
   const uint32_t shaded = shade(noise(in, 0));

   /* Early tests count the discarded fragments too. */
   state->stencil[in->y * in->t->size + in->x]++;
   if (shaded % 8 == 0)
      return;

   uint32_t node[2] = {hash(shaded), hash(hash(hash(shaded) + 1) + 2)};
   for (unsigned i = 0; i < NODES; i++) {
      if (*cell(state->words, in, 2 * i) >= node[0])
         continue;

      for (unsigned k = 0; k < 2; k++) {
         uint32_t *word = cell(state->words, in, 2 * i + k);
         const uint32_t displaced = *word;

         *word = node[k];
         node[k] = displaced;
      }
   }

   for (unsigned k = 0; k < 2; k++)
      *cell(state->words, in, 2 * NODES + k) += node[k];
}

void
shape_sorted_list(struct test *t, const void *data)
{
   const unsigned area = t->size * t->size;
   const struct state state = {
      grid_create(t, (struct grid_desc){"words", STORAGE_BUFFER, .layers = 2 * (NODES + 1)}),
      test_alloc(t, area, sizeof(uint32_t)),
   };
   struct grid *color = grid_create(t, (struct grid_desc){.format = FORMAT_RGBA8});
   const struct program_desc desc = {
      .source = sorted_list_frag,
      .defines = test_format(t, "#define SIZE %u\n", t->size),
      .mode = MODE_PIXEL_UNORDERED,
      .twin = twin,
      .data = &state,
   };

   draw_set_target(t, (struct target){.color = color, .depth_stencil = true});
   glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
   glEnable(GL_STENCIL_TEST);
   glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
   draw(t, program_create(t, desc), scene_workload(t));

   if (test_finish(t)) {
      uint32_t *actual = test_alloc(t, area, sizeof(*actual));

      glReadPixels(0, 0, t->size, t->size, GL_STENCIL_INDEX, GL_UNSIGNED_INT, actual);
      test_compare(t, "stencil", actual, state.stencil, 1);
   }
}
