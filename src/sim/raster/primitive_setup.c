/* SPDX-License-Identifier: MIT */

#include "raster/primitive_setup.h"

#include <math.h>

#include "raster/scan.h"

#define MAX_COORDINATE 131072.0

struct screen_vertex {
   int64_t point[2];
   double x, y, z, inv_w;
   double i, j, linear_i, linear_j;
   bool edge;
};

static unsigned stipple_count; /* of the pixels in the strip so far */

static int64_t
snap(const struct raster_state *r, double position)
{
   const double limited = isnan(position) ? 0 : CLAMP(position, -MAX_COORDINATE, MAX_COORDINATE);
   return llrint(ldexp(limited, (int)r->subpixel_bits)) * (SUBPIXELS >> r->subpixel_bits);
}

static struct screen_vertex
to_screen(const struct primitive *p, const struct clipped_vertex *v)
{
   const struct raster_state *r = &p->draw->raster;
   const double w = v->position[3];
   struct screen_vertex s = {
      .inv_w = r->w_is_reciprocal ? w : 1 / w, .i = v->i, .j = v->j, .edge = v->edge};
   float position[3];

   for (unsigned n = 0; n < 3; n++) {
      const float divided =
         (float)(v->position[n] * ((n < 2 ? r->divide_xy : r->divide_z) ? s.inv_w : 1));
      position[n] = fmaf(divided, p->viewport->scale[n], p->viewport->offset[n]);
   }
   for (unsigned n = 0; n < 2; n++)
      s.point[n] = snap(r, position[n] + (r->integer_centers ? 0.5 : 0));
   s.x = (double)s.point[0] / SUBPIXELS;
   s.y = (double)s.point[1] / SUBPIXELS;
   s.z = position[2];

   /* A new vertex's weights on the screen differ from those in clip space. */
   s.linear_i = v->i == 0 || v->i == 1 ? v->i : v->i * p->corners[1]->positions[0][3] / w;
   s.linear_j = v->j == 0 || v->j == 1 ? v->j : v->j * p->corners[2]->positions[0][3] / w;
   return s;
}

static double
signed_area(const struct screen_vertex v[3])
{
   return (v[1].x - v[0].x) * (v[2].y - v[0].y) - (v[2].x - v[0].x) * (v[1].y - v[0].y);
}

static struct ramp
fit(const struct screen_vertex v[3], double a, double b, double c)
{
   const double area = signed_area(v);
   return (struct ramp){
      a,
      ((b - a) * (v[2].y - v[0].y) - (c - a) * (v[1].y - v[0].y)) / area,
      ((c - a) * (v[1].x - v[0].x) - (b - a) * (v[2].x - v[0].x)) / area,
   };
}

static void
fit_gradients(struct primitive *p, const struct screen_vertex v[3])
{
   static uint64_t serial;
   struct gradients *g = &p->gradients;

   p->serial = ++serial;
   g->origin[0] = v[0].x;
   g->origin[1] = v[0].y;
   g->i = fit(v, v[0].linear_i, v[1].linear_i, v[2].linear_i);
   g->j = fit(v, v[0].linear_j, v[1].linear_j, v[2].linear_j);
   g->i_w = fit(v, v[0].i * v[0].inv_w, v[1].i * v[1].inv_w, v[2].i * v[2].inv_w);
   g->j_w = fit(v, v[0].j * v[0].inv_w, v[1].j * v[1].inv_w, v[2].j * v[2].inv_w);
   g->inv_w = fit(v, v[0].inv_w, v[1].inv_w, v[2].inv_w);
   g->z = fit(v, v[0].z, v[1].z, v[2].z);
   g->z_min = p->viewport->z_min;
   g->z_max = p->viewport->z_max;
}

static double
depth_offset(const struct primitive *p, const struct screen_vertex v[3])
{
   const struct raster_state *r = &p->draw->raster;
   const struct gradients *g = &p->gradients;
   int exponent = 1;

   if (r->offset_float)
      frexp(MAX3(fabs(v[0].z), fabs(v[1].z), fabs(v[2].z)), &exponent);

   const double offset = r->offset[g->back].slope * MAX2(fabs(g->z.dx), fabs(g->z.dy)) +
                         ldexp(r->offset[g->back].units, r->offset_bits + exponent - 1);
   return r->offset_clamp > 0   ? MIN2(offset, r->offset_clamp)
          : r->offset_clamp < 0 ? MAX2(offset, r->offset_clamp)
                                : offset;
}

static void
scan_box(const struct primitive *p, int64_t x0, int64_t y0, int64_t x1, int64_t y1, unsigned rule)
{
   scan_polygon(p, (const int64_t[][2]){{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}, 4, rule);
}

void
setup_reset_stipple(void)
{
   stipple_count = 0;
}

static void
advance_stipple(struct primitive *p, int axis, double from, double to)
{
   const int step = to > from ? 1 : -1;
   const int first = (int)ceil(step * (from - 0.5)), end = (int)ceil(step * (to - 0.5));

   p->stipple.axis = axis;
   p->stipple.step = step;
   p->stipple.first = (int)stipple_count - first;
   stipple_count = (stipple_count + end - first) % (16 * p->draw->raster.stipple.repeat);
}

/* A line is a rectangle, or a parallelogram widened along its minor axis. */
static void
setup_line(struct primitive *p, struct screen_vertex v[3])
{
   const struct raster_state *r = &p->draw->raster;
   const double dx = v[1].x - v[0].x, dy = v[1].y - v[0].y, length = hypot(dx, dy);
   const bool x_major = fabs(dx) >= fabs(dy);

   if (length == 0)
      return;
   const double across[2] = {r->rectangular_lines ? -dy / length : !x_major,
                             r->rectangular_lines ? dx / length : x_major};
   v[2] = v[0];
   v[2].x += across[0];
   v[2].y += across[1];
   fit_gradients(p, v);
   if (r->stipple.enable)
      advance_stipple(p, !x_major, x_major ? v[0].x : v[0].y, x_major ? v[1].x : v[1].y);

   int64_t points[4][2];
   for (unsigned n = 0; n < 8; n++) {
      const unsigned corner = n / 2, axis = n % 2;
      const int64_t half = llrint(across[axis] * r->line_half_width * SUBPIXELS);
      points[corner][axis] =
         v[corner == 1 || corner == 2].point[axis] + (corner < 2 ? half : -half);
   }

   /* The first end has its pixel and the last has not. */
   const unsigned rule = x_major ? (dx > 0 ? EDGE_LEFT : EDGE_RIGHT) | (r->point_rule & 3)
                                 : (dy > 0 ? EDGE_TOP : EDGE_BOTTOM) | (r->point_rule & 12);
   scan_polygon(p, points, 4, rule);
}

/* Across a point, i and j are its sprite coordinates. */
static void
setup_point(struct primitive *p, struct screen_vertex v[3])
{
   const struct raster_state *r = &p->draw->raster;
   const float given = p->corners[0]->positions[r->misc_export][0] / 2;
   int64_t half[2];

   for (unsigned n = 0; n < 2; n++) {
      half[n] = snap(r, r->vertex_size
                           ? fminf(fmaxf(given, r->point_half_range[0]), r->point_half_range[1])
                           : r->point_half_size[n]);
   }
   if (!half[0] || !half[1])
      return;

   v[0].x -= (double)half[0] / SUBPIXELS;
   v[0].y -= (double)half[1] / SUBPIXELS;
   v[1] = v[2] = v[0];
   v[1].x += 2.0 * (double)half[0] / SUBPIXELS;
   v[2].y += 2.0 * (double)half[1] / SUBPIXELS;
   v[1].i = v[1].linear_i = v[2].j = v[2].linear_j = 1;
   fit_gradients(p, v);

   const int64_t *center = v[0].point;
   scan_box(p, center[0] - half[0], center[1] - half[1], center[0] + half[0], center[1] + half[1],
            r->point_rule);
}

static void
setup_outline(const struct primitive *triangle, const struct screen_vertex v[3], double offset)
{
   for (unsigned c = 0; c < 3; c++) {
      struct screen_vertex ends[3] = {v[c], v[(c + 1) % 3]};
      struct primitive p = *triangle;

      ends[0].z += offset;
      ends[1].z += offset;
      if (!v[c].edge)
         continue;

      /* A vertex that clipping has made gets no point. */
      const bool original = (v[c].i == 0 || v[c].i == 1) && (v[c].j == 0 || v[c].j == 1);
      if (p.draw->raster.fill_corners[p.gradients.back] == 2) {
         setup_line(&p, ends);
      } else if (original) {
         p.corners[0] = p.corners[(int)(v[c].i + 2 * v[c].j)];
         p.corner_count = 1;
         ends[0].i = ends[0].j = ends[0].linear_i = ends[0].linear_j = 0;
         setup_point(&p, ends);
      }
   }
}

static void
setup_triangle(struct primitive *p, const struct screen_vertex v[3])
{
   const struct raster_state *r = &p->draw->raster;
   const double area = signed_area(v);
   const int64_t *a = v[0].point, *b = v[1].point, *c = v[2].point;

   if (area == 0)
      return;
   fit_gradients(p, v);

   if (p->draw->geometry.topology == TOPOLOGY_RECTS) {
      scan_box(p, MIN3(a[0], b[0], c[0]), MIN3(a[1], b[1], c[1]), MAX3(a[0], b[0], c[0]),
               MAX3(a[1], b[1], c[1]), r->rect_rule);
      return;
   }

   p->gradients.back = (area > 0) != r->front_is_clockwise;
   if (r->cull[p->gradients.back])
      return;

   const double offset = r->offset[p->gradients.back].enable ? depth_offset(p, v) : 0;
   if (r->fill_corners[p->gradients.back] < 3) {
      setup_outline(p, v, offset);
      return;
   }

   p->gradients.z.at_origin += offset;
   scan_polygon(p, (const int64_t[][2]){{a[0], a[1]}, {b[0], b[1]}, {c[0], c[1]}}, 3,
                r->triangle_rule);
}

void
setup_primitive(struct primitive *p, const struct clipped_vertex vertices[3])
{
   const unsigned corners = p->corner_count;
   struct screen_vertex v[3] = {0};

   for (unsigned c = 0; c < corners; c++)
      v[c] = to_screen(p, &vertices[c]);

   if (corners == 3)
      setup_triangle(p, v);
   else if (corners == 2)
      setup_line(p, v);
   else
      setup_point(p, v);
}
