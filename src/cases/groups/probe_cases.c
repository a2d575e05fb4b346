/* SPDX-License-Identifier: MIT */

/* Questions to the hardware, to which a wrong value is an answer and no fault. */

#include "case_shaders.h"

#include "cases/framework/draw.h"
#include "cases/groups/tables.h"

#define ROUNDS 256

/* Right if the load of a helper is ordered after the store of the fragment before. */
static void
run_helper_load(struct test *t, const void *params)
{
   struct grid *words = grid_create(t, (struct grid_desc){"words", STORAGE_BUFFER});
   const struct program_desc desc = {helper_load_frag, .mode = MODE_PIXEL_ORDERED};

   for (unsigned round = 0; round < ROUNDS; round++) {
      const int x = 2 * test_random(t, 4), y = 2 * test_random(t, 4);

      for (int right = 1; right >= 0; right--) {
         const struct vertex point = {(x + right) * SUBPIXELS + SUBPIXELS / 2,
                                      y * SUBPIXELS + SUBPIXELS / 2};
         scene_primitive(t, &point, 1);
      }
      words->expected[y * t->size + x + 1] = t->scene.last_id - 1;
   }

   draw_set_target(t, (struct target){0});
   draw_vertices(t, program_create(t, desc), GL_POINTS, 0, t->scene.num_vertices);
}

const struct test_case helper_load_case = {"helper-load", 0, run_helper_load};
