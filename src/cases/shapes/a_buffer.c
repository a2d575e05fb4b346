/* SPDX-License-Identifier: MIT */

#include "case_shaders.h"

#include "cases/shapes/shapes.h"

#define ENTRIES 4

struct state {
   const struct grid *counts, *entries;
};

static uint32_t
insert(const struct invocation *in, unsigned list, uint32_t key)
{
   const struct state *state = in->data;
   const uint32_t count = (*cell(state->counts, in, list))++;

   if (count < ENTRIES) {
      *cell(state->entries, in, list * ENTRIES + count) = key;
      return 0;
   }

   uint32_t *largest = &key;
   for (unsigned i = 0; i < ENTRIES; i++) {
      uint32_t *other = cell(state->entries, in, list * ENTRIES + i);

      if (*other > *largest)
         largest = other;
   }

   const uint32_t evicted = *largest;
   *largest = key;
   return evicted;
}

static void
twin(const struct invocation *in)
{
   const unsigned lists = ((const struct state *)in->data)->counts->desc.layers;
   const uint32_t key = shade(paint(in, 0) + in->id) << 8 | in->coverage;
   uint32_t evicted = 0;

   for (unsigned i = 0; i < lists; i++) {
      if (lists == 1 || in->coverage & (1u << i))
         evicted += insert(in, i, key);
   }
   replay_add_color(in, hash(hash(hash(evicted) + 1) + 2));
}

void
shape_a_buffer(struct test *t, const void *data)
{
   const struct shape_params *params = data;
   const bool list_per_sample = params->per_sample || params->mode == MODE_SAMPLE_ORDERED;
   const unsigned lists = list_per_sample ? params->samples : 1;
   struct state state;

   state.counts = grid_create(t, (struct grid_desc){"counts", .layers = lists});
   state.entries = grid_create(
      t, (struct grid_desc){"entries", STORAGE_IMAGE_BUFFER, .layers = lists * ENTRIES});

   const struct program_desc desc = {
      .source = a_buffer_frag,
      .defines = test_format(t, "#define LIST_PER_SAMPLE %d\n", list_per_sample),
      .spelling = params->spelling,
      .mode = params->mode,
      .multisample = true,
      .per_sample = params->per_sample,
      .twin = twin,
      .data = &state,
   };

   draw_set_target(t, (struct target){params->samples, grid_create_color(t, params->samples)});
   draw_set_additive(true);
   draw(t, program_create(t, desc), scene_workload(t));
}
