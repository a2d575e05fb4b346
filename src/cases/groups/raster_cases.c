/* SPDX-License-Identifier: MIT */

/* Coverage, other kinds of primitive, and the fixed functions that drivers turn into shader code.
 */

#include "case_shaders.h"

#include "cases/framework/draw.h"
#include "cases/groups/tables.h"

#define QUADS 16
#define WITNESSED_PRIMITIVES 32

static void
run_diagonal(struct test *t, const void *params)
{
   const unsigned samples = *(const unsigned *)params, size = t->size;
   const int32_t end = size * SUBPIXELS;
   const struct vertex quad[] = {{0, 0}, {end, 0}, {end, end}, {0, 0}, {end, end}, {0, end}};
   struct grid *visits = grid_create(t, (struct grid_desc){"visits", .layers = QUADS});
   const struct program_desc desc = {diagonal_frag, .mode = MODE_PIXEL_ORDERED,
                                     .multisample = true};

   for (unsigned i = 0; i < QUADS; i++)
      scene_primitive(t, quad, ARRAY_SIZE(quad));
   draw_set_target(t, (struct target){samples});
   draw_vertices(t, program_create(t, desc), GL_TRIANGLES, 0, t->scene.num_vertices);

   for (unsigned i = 0; i < QUADS * size * size; i++) {
      const unsigned invocations = i % size == i / size % size ? 2 : 1;

      visits->expected[i] = invocations << 16 | ((1u << samples) - 1);
   }
}

struct primitives {
   GLenum kind;
   unsigned vertices;
   GLenum smoothing;
};

static void
run_witnessed(struct test *t, const void *params)
{
   const struct primitives *primitives = params;
   const unsigned area = t->size * t->size;
   const struct grid *sums = grid_create(t, (struct grid_desc){"sums"});
   const struct grid *hits =
      grid_create(t, (struct grid_desc){"hits", .layers = WITNESSED_PRIMITIVES, .unchecked = true});
   struct grid *color =
      grid_create(t, (struct grid_desc){.format = FORMAT_RGBA8, .unchecked = true});

   /* Nearly alike, so that they share pixels but not always the samples that smoothing uses. */
   for (unsigned i = 0; i < WITNESSED_PRIMITIVES; i++) {
      struct vertex v[] = {{4, 4}, {13, 7}, {6, 13}, {14, 14}};

      for (unsigned k = 0; k < ARRAY_SIZE(v); k++) {
         v[k].x = v[k].x * SUBPIXELS + test_random(t, SUBPIXELS);
         v[k].y = v[k].y * SUBPIXELS + test_random(t, SUBPIXELS);
      }

      const struct vertex quad[] = {v[0], v[1], v[2], v[2], v[1], v[3]};
      scene_primitive(t, quad, primitives->vertices);
   }

   draw_set_target(t, (struct target){.color = color});
   draw_set_additive(true);
   glPointSize(5);
   if (primitives->smoothing)
      glEnable(primitives->smoothing);

   /* Without sample buffers this means pixel interlock. */
   const struct program_desc desc = {witnessed_frag, .mode = MODE_SAMPLE_ORDERED};
   draw_vertices(t, program_create(t, desc), primitives->kind, 0, t->scene.num_vertices);
   if (!test_finish(t))
      return;

   const uint32_t *counts = grid_read(t, hits);
   for (unsigned id = 1; id <= WITNESSED_PRIMITIVES; id++) {
      unsigned fragments = 0;

      for (unsigned i = 0; i < area; i++) {
         const uint32_t count = *counts++;

         /* A primitive may be drawn as two triangles. */
         if (count > 2)
            test_stop(t, TEST_WRONG, "primitive %u reached a pixel %u times", id, count);
         for (unsigned k = 0; k < count; k++)
            fold_into(&sums->expected[i], id);
         fragments += count;
      }
      if (fragments < 7)
         test_stop(t, TEST_WRONG, "primitive %u has only %u fragments", id, fragments);
   }
}

struct fixed_function {
   GLenum alpha_function;
   bool stipple;
};

struct fixed_function_state {
   struct fixed_function params;
   const struct grid *sums;
   GLubyte stipple[32][4];
};

static void
fixed_function_twin(const struct invocation *in)
{
   const struct fixed_function_state *state = in->data;

   /* Stippling comes before the shader, and the alpha test after it. */
   if (state->params.stipple && !(state->stipple[in->y % 32][in->x % 32 / 8] & 0x80 >> in->x % 8))
      return;

   const uint32_t old = fold_into(cell(state->sums, in, 0), noise(in, 0));
   if (state->params.alpha_function == GL_ALWAYS ||
       (state->params.alpha_function == GL_GREATER && in->id & old & 1))
      replay_add_color(in, old);
}

static void
run_fixed_function(struct test *t, const void *params)
{
   struct fixed_function_state state = {*(const struct fixed_function *)params,
                                        grid_create(t, (struct grid_desc){"sums"})};
   const struct program_desc desc = {fixed_function_frag, .twin = fixed_function_twin,
                                     .data = &state};

   /* The empty band takes whole waves. */
   for (unsigned i = 8 * 4; i < sizeof(state.stipple); i++)
      state.stipple[i / 4][i % 4] = test_random(t, 256);
   glPolygonStipple(state.stipple[0]);
   if (state.params.stipple)
      glEnable(GL_POLYGON_STIPPLE);
   glEnable(GL_ALPHA_TEST);
   glAlphaFunc(state.params.alpha_function, 0.5f);

   draw_set_target(t, (struct target){.color = grid_create_color(t, 1)});
   draw_set_additive(true);
   draw(t, program_create(t, desc), scene_workload(t));
}

#define WITNESSED(...) run_witnessed, &(const struct primitives){__VA_ARGS__}, API_COMPAT
#define FIXED(...) run_fixed_function, &(const struct fixed_function){__VA_ARGS__}, API_COMPAT

const struct test_case raster_cases[] = {
   {"raster/quad-diagonal-4x", 0, run_diagonal, &(const unsigned){4}},
   {"raster/quad-diagonal-8x", TAG_RISKY, run_diagonal, &(const unsigned){8}},
   {"raster/points", 0, WITNESSED(GL_POINTS, 1)},
   {"raster/lines", 0, WITNESSED(GL_LINES, 2)},
   {"raster/smooth-points", TAG_RISKY, WITNESSED(GL_POINTS, 1, GL_POINT_SMOOTH)},
   {"raster/smooth-lines", TAG_RISKY, WITNESSED(GL_LINES, 2, GL_LINE_SMOOTH)},
   {"raster/smooth-polygons", TAG_RISKY, WITNESSED(GL_TRIANGLES, 3, GL_POLYGON_SMOOTH)},
   {"raster/smooth-diagonal", TAG_RISKY, WITNESSED(GL_TRIANGLES, 6, GL_POLYGON_SMOOTH)},
   {"raster/alpha-test", TAG_RISKY, FIXED(GL_GREATER)},
   {"raster/alpha-test-never", TAG_RISKY, FIXED(GL_NEVER)},
   {"raster/polygon-stipple", TAG_RISKY, FIXED(GL_ALWAYS, .stipple = true)},
   {0},
};
