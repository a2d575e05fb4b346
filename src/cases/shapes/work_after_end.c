/* SPDX-License-Identifier: MIT */

#include "case_shaders.h"

#include "cases/groups/common_programs.h"
#include "cases/shapes/shapes.h"

#define PAGE_SLOTS 4
#define PAGE_WORDS 5

struct state {
   const struct grid *counts, *heads, *pool;
   uint32_t *sums;
};

static void
twin(const struct invocation *in)
{
   const struct state *state = in->data;

   ++*cell(state->counts, in, 0);
   state->sums[in->y * in->t->size + in->x] += shade(paint(in, 0) + in->id);
}

/* Which page a pixel gets is a race, so walk its list and compare the sum of the values. */
static void
check_lists(struct test *t, const struct state *state, GLuint counter)
{
   const unsigned area = t->size * t->size,
                  num_pages = area * state->pool->desc.layers / PAGE_WORDS;
   const uint32_t *heads = grid_read(t, state->heads);
   uint32_t(*pages)[PAGE_WORDS] = test_alloc(t, num_pages, sizeof(*pages));
   uint32_t *sums = test_alloc(t, area, sizeof(*sums));
   uint32_t needed = 0, taken;

   glGetNamedBufferSubData(state->pool->buffer, 0, num_pages * sizeof(*pages), pages);
   glGetNamedBufferSubData(counter, 0, sizeof(taken), &taken);

   for (unsigned i = 0; i < area; i++) {
      uint32_t page = heads[i];

      for (unsigned slot = state->counts->expected[i]; slot-- && page < num_pages;) {
         sums[i] += pages[page][slot % PAGE_SLOTS];
         if (slot % PAGE_SLOTS == 0) {
            page = pages[page][PAGE_SLOTS];
            needed++;
         }
      }
   }

   test_compare(t, "lists", sums, state->sums, 1);
   if (taken != needed)
      test_stop(t, TEST_WRONG, "%u pages were taken and %u needed", taken, needed);
}

void
shape_work_after_end(struct test *t, const void *data)
{
   const struct shape_params *params = data;
   const unsigned pages_per_pixel = t->options->workload == WORKLOAD_LOW ? 2 : 10;
   struct state state = {.sums = test_alloc(t, t->size * t->size, sizeof(uint32_t))};

   state.counts = grid_create(t, (struct grid_desc){"counts"});
   state.heads = grid_create(t, (struct grid_desc){"heads", .unchecked = true});
   state.pool = grid_create(t, (struct grid_desc){"pool", STORAGE_BUFFER, .unchecked = true,
                                                  .layers = pages_per_pixel * PAGE_WORDS});

   const GLuint counter = create_counter();
   const struct program_desc desc = {
      .source = work_after_end_frag,
      .second_object = material_frag,
      .spelling = params->spelling,
      .mode = MODE_PIXEL_UNORDERED,
      .twin = twin,
      .data = &state,
   };

   draw_set_target(t, (struct target){0});
   draw(t, program_create(t, desc), scene_workload(t));
   if (test_finish(t))
      check_lists(t, &state, counter);
}
