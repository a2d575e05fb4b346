/* SPDX-License-Identifier: MIT */

#include "raster/scan.h"

#include "base/budget.h"
#include "base/speed.h"
#include "pixel/packer.h"
#include "pops/overlap.h"

/* A sample is inside where a * x + b * y + c >= 0. */
struct edge {
   int64_t a, b, c;
};

/* A number for each edge, and 0 for those that the polygon lacks. */
typedef int64_t by_edge __attribute__((vector_size(32)));

struct scan {
   by_edge a, b, c; /* with x and y in pixels */

   /* From the origin of a tile or a quad to the corner where the value is highest or lowest, and to
    * each sample. */
   by_edge tile_best, quad_best, quad_worst;
   by_edge to_sample[4][MAX_SAMPLES];

   const struct raster_state *raster;
   struct rect bounds;
};

#define ALL_INSIDE(values) (((values)[0] | (values)[1] | (values)[2] | (values)[3]) >= 0)

static struct edge
make_edge(const int64_t from[2], const int64_t to[2], int64_t orientation, unsigned rule)
{
   struct edge e = {(from[1] - to[1]) * orientation, (to[0] - from[0]) * orientation};
   const unsigned kind = e.a > 0   ? EDGE_LEFT
                         : e.a < 0 ? EDGE_RIGHT
                         : e.b > 0 ? EDGE_TOP
                                   : EDGE_BOTTOM;

   e.c = -e.a * from[0] - e.b * from[1] - !(rule & kind);
   return e;
}

ALWAYS_INLINE static void
add_edge(struct scan *s, unsigned i, struct edge e)
{
   const int64_t a = e.a * SUBPIXELS, b = e.b * SUBPIXELS;
   const int64_t best = MAX2(a, 0) + MAX2(b, 0), worst = a + b - best;

   s->a[i] = a;
   s->b[i] = b;
   s->c[i] = e.c;
   s->tile_best[i] = TILE_SIZE * best;
   s->quad_best[i] = 2 * best;
   s->quad_worst[i] = 2 * worst;

   for (int pixel = 0; pixel < 4; pixel++) {
      u_foreach_bit (sample, s->raster->sample_mask[pixel]) {
         const int8_t *offset = s->raster->sample_offset[pixel][sample];

         s->to_sample[pixel][sample][i] =
            a / 16 * (pixel % 2 * 16 + 8 + offset[0]) + b / 16 * (pixel / 2 * 16 + 8 + offset[1]);
      }
   }
}

static bool
in_bounds(const struct scan *s, int x, int y, int size)
{
   return x >= s->bounds.x0 && x + size <= s->bounds.x1 && y >= s->bounds.y0 &&
          y + size <= s->bounds.y1;
}

ALWAYS_INLINE static unsigned
pixel_coverage(const struct scan *s, const by_edge *at_quad, unsigned pixel)
{
   unsigned mask = 0;

   u_foreach_bit (sample, s->raster->sample_mask[pixel])
      mask |= ALL_INSIDE(*at_quad + s->to_sample[pixel][sample]) << sample;
   return mask;
}

static bool
in_stipple_gap(const struct primitive *p, int x, int y)
{
   const struct raster_state *r = &p->draw->raster;
   const unsigned n = MAX2(p->stipple.first + p->stipple.step * (p->stipple.axis ? y : x), 0);

   return !(r->stipple.pattern >> n / r->stipple.repeat % 16 & 1);
}

ALWAYS_INLINE static void
scan_tile(const struct scan *s, const struct primitive *p, int left, int top)
{
   const bool solid = !p->stipple.step && s->raster->sample_mask[0];
   const int first = MAX2(left, s->bounds.x0 & ~1);
   struct quad quads[QUADS_PER_TILE];
   unsigned count = 0;

   for (int y = MAX2(top, s->bounds.y0 & ~1); y < MIN2(top + TILE_SIZE, s->bounds.y1); y += 2) {
      by_edge at = s->a * first + s->b * y + s->c;

      for (int x = first; x < MIN2(left + TILE_SIZE, s->bounds.x1); x += 2, at += s->a + s->a) {
         if (!ALL_INSIDE(at + s->quad_best))
            continue;
         struct quad *q = &quads[count];
         unsigned any = 0;
         *q = (struct quad){.x = x, .y = y};
         if (solid && ALL_INSIDE(at + s->quad_worst) && in_bounds(s, x, y, 2)) {
            memcpy(q->rasterized, s->raster->sample_mask, sizeof(q->rasterized));
            count++;
            continue;
         }

         for (int pixel = 0; pixel < 4; pixel++) {
            const int px = x + (pixel & 1), py = y + (pixel >> 1);

            if (in_bounds(s, px, py, 1) && !(p->stipple.step && in_stipple_gap(p, px, py)))
               any |= q->rasterized[pixel] = pixel_coverage(s, &at, pixel);
         }
         count += any != 0;
      }
   }
   budget_spend(count);
   if (count)
      pixel_add_tile(p, quads, count);
}

VECTORIZED void
scan_polygon(const struct primitive *p, const int64_t points[][2], unsigned count, unsigned rule)
{
   struct scan s;
   const struct edge first = make_edge(points[0], points[1], 1, ~0u);
   const int64_t side = first.a * points[2][0] + first.b * points[2][1] + first.c;
   int64_t low[2] = {INT32_MAX, INT32_MAX}, high[2] = {INT32_MIN, INT32_MIN};

   if (side == 0)
      return;

   s.raster = &p->draw->raster;
   s.bounds = p->viewport->scissor;
   for (unsigned i = count; i < 4; i++)
      add_edge(&s, i, (struct edge){0});
   for (unsigned i = 0; i < count; i++) {
      add_edge(&s, i, make_edge(points[i], points[(i + 1) % count], side > 0 ? 1 : -1, rule));
      for (unsigned n = 0; n < 2; n++) {
         low[n] = MIN2(low[n], points[i][n] >> SUBPIXEL_BITS);
         high[n] = MAX2(high[n], (points[i][n] >> SUBPIXEL_BITS) + 1);
      }
   }
   s.bounds.x0 = MAX2(s.bounds.x0, (int)low[0]);
   s.bounds.y0 = MAX2(s.bounds.y0, (int)low[1]);
   s.bounds.x1 = MIN2(s.bounds.x1, (int)high[0]);
   s.bounds.y1 = MIN2(s.bounds.y1, (int)high[1]);

   for (int y = s.bounds.y0 & -TILE_SIZE; y < s.bounds.y1; y += TILE_SIZE) {
      for (int x = s.bounds.x0 & -TILE_SIZE; x < s.bounds.x1; x += TILE_SIZE) {
         budget_spend(1);
         if (ALL_INSIDE(s.a * x + s.b * y + s.c + s.tile_best))
            scan_tile(&s, p, x, y);
      }
   }
}
