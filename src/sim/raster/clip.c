/* SPDX-License-Identifier: MIT */

#include "raster/clip.h"

#include <float.h>
#include <math.h>

#include "raster/primitive_setup.h"

#define MAX_PLANES 21
#define MAX_VERTICES (3 + MAX_PLANES)

/* Each plane as its distance from the three corners. */
struct planes {
   unsigned count;
   double distance[MAX_PLANES][3];
};

static double
exported_distance(const struct raster_state *r, const struct vertex *v, unsigned index)
{
   return v->positions[r->distance_export[index / 4]][index % 4];
}

static bool
all_outside(const double distance[3])
{
   return distance[0] < 0 && distance[1] < 0 && distance[2] < 0;
}

static void
add_plane(struct planes *planes, const struct vertex *const corners[3], const float equation[4],
          double bias)
{
   double *distance = planes->distance[planes->count++];

   for (unsigned c = 0; c < 3; c++) {
      distance[c] = bias;
      for (unsigned i = 0; i < 4; i++)
         distance[c] += (double)equation[i] * corners[c]->positions[0][i];
   }
}

static void
gather_planes(const struct raster_state *r, const struct vertex *const corners[3],
              struct planes *planes)
{
   if (r->clip_near)
      add_plane(planes, corners, (float[]){0, 0, 1, r->half_z ? 0 : 1}, 0);
   if (r->clip_far)
      add_plane(planes, corners, (float[]){0, 0, -1, 1}, 0);
   add_plane(planes, corners, (float[]){1, 0, 0, r->guard_band[0]}, 0);
   add_plane(planes, corners, (float[]){-1, 0, 0, r->guard_band[0]}, 0);
   add_plane(planes, corners, (float[]){0, 1, 0, r->guard_band[1]}, 0);
   add_plane(planes, corners, (float[]){0, -1, 0, r->guard_band[1]}, 0);
   add_plane(planes, corners, (float[]){0, 0, 0, 1}, -FLT_MIN);

   u_foreach_bit (i, r->user_plane_mask)
      add_plane(planes, corners, r->user_planes[i], 0);
   u_foreach_bit (i, r->clip_mask) {
      for (unsigned c = 0; c < 3; c++)
         planes->distance[planes->count][c] = exported_distance(r, corners[c], i);
      planes->count++;
   }
}

static double
distance_of(const double plane[3], const struct clipped_vertex *v)
{
   return plane[0] * (1 - v->i - v->j) + plane[1] * v->i + plane[2] * v->j;
}

/* From the inner vertex, so that primitives that share an edge cut it at the same point. */
static struct clipped_vertex
cut_edge(const double plane[3], const struct clipped_vertex *in, const struct clipped_vertex *out)
{
   const double t = distance_of(plane, in) / (distance_of(plane, in) - distance_of(plane, out));
   struct clipped_vertex v = {.i = in->i + t * (out->i - in->i), .j = in->j + t * (out->j - in->j)};

   for (unsigned n = 0; n < 4; n++)
      v.position[n] = in->position[n] + t * (out->position[n] - in->position[n]);
   return v;
}

/* Cuts a polygon or a line. Returns the new number of vertices. */
static unsigned
cut(const double plane[3], struct clipped_vertex *vertices, unsigned count, bool closed,
    bool new_edge)
{
   struct clipped_vertex kept[2 * MAX_VERTICES];
   unsigned n = 0;

   for (unsigned i = 0; i < count; i++) {
      const struct clipped_vertex *a = &vertices[i], *b = &vertices[(i + 1) % count];
      const bool a_inside = distance_of(plane, a) >= 0, b_inside = distance_of(plane, b) >= 0;
      if (a_inside)
         kept[n++] = *a;
      if (a_inside != b_inside && (closed || i + 1 < count)) {
         kept[n] = a_inside ? cut_edge(plane, a, b) : cut_edge(plane, b, a);
         kept[n++].edge = a_inside ? new_edge : a->edge;
      }
   }
   n = MIN2(n, MAX_VERTICES);
   memcpy(vertices, kept, n * sizeof(*kept));
   return n;
}

static bool
is_culled(const struct raster_state *r, const struct vertex *const corners[3])
{
   for (unsigned n = 0; n < 12; n++) {
      if (!isfinite(corners[n / 4]->positions[0][n % 4]))
         return true;
   }
   u_foreach_bit (i, r->clip ? r->cull_mask : 0) {
      if (all_outside((double[]){exported_distance(r, corners[0], i),
                                 exported_distance(r, corners[1], i),
                                 exported_distance(r, corners[2], i)}))
         return true;
   }
   return false;
}

void
clip_primitive(struct draw *draw, const struct vertex *const corners[3], const struct vertex *own,
               struct primitive_name name, unsigned edges, bool continues)
{
   const struct raster_state *r = &draw->raster;
   const unsigned corner_count = draw->geometry.corners;
   struct clipped_vertex vertices[MAX_VERTICES];
   struct planes planes;
   unsigned count = corner_count;

   draw_count(draw, STAT_CLIPPER_INPUTS, 1);
   if (!continues || r->stipple.resets_each_line)
      setup_reset_stipple();
   if (is_culled(r, corners))
      return;

   for (unsigned c = 0; c < 3; c++) {
      const float *p = corners[c]->positions[0];
      vertices[c] = (struct clipped_vertex){{p[0], p[1], p[2], p[3]}, c == 1, c == 2};
      vertices[c].edge = edges >> c & 1 &&
                         (!r->vertex_edge_flag || corners[c]->position_bits[r->misc_export][1] & 1);
   }

   planes.count = 0;
   if (r->clip && draw->geometry.topology != TOPOLOGY_RECTS)
      gather_planes(r, corners, &planes);
   for (unsigned i = 0; i < planes.count && count >= corner_count; i++) {
      const double *d = planes.distance[i];
      if (!(d[0] >= 0 && d[1] >= 0 && d[2] >= 0))
         count = cut(d, vertices, count, corner_count == 3, r->draws_clipped_edges);
   }

   const struct vertex *provoking = corners[r->provoking_last ? corner_count - 1 : 0];
   const uint32_t routing = provoking->position_bits[r->misc_export][2];
   struct primitive p = {
      .draw = draw,
      .corners = {corners[0], corners[1], corners[2]},
      .corner_count = corner_count,
      .provoking = provoking,
      .own = own,
      .viewport = &r->viewports[r->vertex_viewport ? routing >> 16 & 15 : 0],
      .gradients.layer = r->vertex_layer ? routing & 0x3fff : 0,
      .gradients.name = name,
   };
   for (unsigned i = 0; i + corner_count <= count; i++) {
      struct clipped_vertex part[3] = {vertices[0], vertices[i + 1], vertices[i + 2]};

      part[0].edge &= i == 0;
      part[2].edge &= i + 3 == count;
      draw_count(draw, STAT_CLIPPED_PRIMITIVES, 1);
      setup_primitive(&p, part);
   }
}
