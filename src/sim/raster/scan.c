/* SPDX-License-Identifier: MIT */

#include "raster/scan.h"

#include "base/budget.h"
#include "pixel/packer.h"
#include "pops/overlap.h"

/* A sample is inside where a * x + b * y + c >= 0. */
struct edge {
   int64_t a, b, c;
};

struct scan {
   const struct raster_state *raster;
   struct edge edges[4];
   unsigned edge_count;
   struct rect bounds;
};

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

static bool
touches(const struct scan *s, int x, int y, int size)
{
   for (unsigned i = 0; i < s->edge_count; i++) {
      const struct edge *e = &s->edges[i];
      const int64_t best = e->a * (x + (e->a > 0 ? size : 0)) + e->b * (y + (e->b > 0 ? size : 0));
      if (best * SUBPIXELS + e->c < 0)
         return false;
   }
   return true;
}

static bool
contains(const struct scan *s, int x, int y, int size)
{
   for (unsigned i = 0; i < s->edge_count; i++) {
      const struct edge *e = &s->edges[i];
      const int64_t worst = e->a * (x + (e->a > 0 ? 0 : size)) + e->b * (y + (e->b > 0 ? 0 : size));

      if (worst * SUBPIXELS + e->c < 0)
         return false;
   }
   return x >= s->bounds.x0 && x + size <= s->bounds.x1 && y >= s->bounds.y0 &&
          y + size <= s->bounds.y1;
}

static unsigned
pixel_coverage(const struct scan *s, int x, int y)
{
   const unsigned pixel = (x & 1) | (y & 1) << 1;
   unsigned mask = 0;

   if (x < s->bounds.x0 || x >= s->bounds.x1 || y < s->bounds.y0 || y >= s->bounds.y1)
      return 0;

   u_foreach_bit (sample, s->raster->sample_mask[pixel]) {
      const int8_t *offset = s->raster->sample_offset[pixel][sample];
      const int64_t sx = (int64_t)(x * 16 + 8 + offset[0]) * (SUBPIXELS / 16);
      const int64_t sy = (int64_t)(y * 16 + 8 + offset[1]) * (SUBPIXELS / 16);
      int64_t signs = 0;
      for (unsigned i = 0; i < s->edge_count; i++)
         signs |= s->edges[i].a * sx + s->edges[i].b * sy + s->edges[i].c;
      mask |= (signs >= 0) << sample;
   }
   return mask;
}

static bool
in_stipple_gap(const struct primitive *p, int x, int y)
{
   const struct raster_state *r = &p->draw->raster;
   const unsigned n = MAX2(p->stipple.first + p->stipple.step * (p->stipple.axis ? y : x), 0);

   return p->stipple.step && !(r->stipple.pattern >> n / r->stipple.repeat % 16 & 1);
}

static void
scan_tile(const struct scan *s, const struct primitive *p, int left, int top)
{
   const bool solid = !p->stipple.step && s->raster->sample_mask[0];
   const bool whole = solid && contains(s, left, top, TILE_SIZE);
   struct quad quads[QUADS_PER_TILE];
   unsigned count = 0;

   for (int y = MAX2(top, s->bounds.y0 & ~1); y < MIN2(top + TILE_SIZE, s->bounds.y1); y += 2) {
      for (int x = MAX2(left, s->bounds.x0 & ~1); x < MIN2(left + TILE_SIZE, s->bounds.x1);
           x += 2) {
         if (!whole && !touches(s, x, y, 2))
            continue;
         struct quad *q = &quads[count];
         unsigned any = 0;
         *q = (struct quad){.x = x, .y = y};
         if (whole || (solid && contains(s, x, y, 2))) {
            memcpy(q->rasterized, s->raster->sample_mask, sizeof(q->rasterized));
            count++;
            continue;
         }

         for (int pixel = 0; pixel < 4; pixel++) {
            const int px = x + (pixel & 1), py = y + (pixel >> 1);
            any |= q->rasterized[pixel] = in_stipple_gap(p, px, py) ? 0 : pixel_coverage(s, px, py);
         }
         count += any != 0;
      }
   }
   budget_spend(count);
   if (count)
      pixel_add_tile(p, quads, count);
}

void
scan_polygon(const struct primitive *p, const int64_t points[][2], unsigned count, unsigned rule)
{
   struct scan s = {
      .raster = &p->draw->raster, .edge_count = count, .bounds = p->viewport->scissor};
   const struct edge first = make_edge(points[0], points[1], 1, ~0u);
   const int64_t side = first.a * points[2][0] + first.b * points[2][1] + first.c;
   int64_t low[2] = {INT32_MAX, INT32_MAX}, high[2] = {INT32_MIN, INT32_MIN};

   if (side == 0)
      return;
   for (unsigned i = 0; i < count; i++) {
      s.edges[i] = make_edge(points[i], points[(i + 1) % count], side > 0 ? 1 : -1, rule);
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
         if (touches(&s, x, y, TILE_SIZE))
            scan_tile(&s, p, x, y);
      }
   }
}
