/* SPDX-License-Identifier: MIT */

/* The registers of the clipper, the set-up unit and the scan converter. */

#ifndef SIM_STATE_RASTER_STATE_H
#define SIM_STATE_RASTER_STATE_H

#include <stdbool.h>
#include <stdint.h>

#define MAX_SAMPLES 8
#define MAX_VIEWPORTS 16

struct rect {
   int x0, y0, x1, y1; /* the upper bounds are outside */
};

struct viewport {
   float scale[3], offset[3];
   float z_min, z_max;
   struct rect scissor;
};

struct raster_state {
   bool discard, out_of_order;
   bool provoking_last;

   /* Which position export holds what; 0 if there is none. */
   unsigned misc_export, distance_export[2];
   bool vertex_size, vertex_layer, vertex_viewport, vertex_edge_flag;

   bool clip, clip_near, clip_far, half_z;
   unsigned clip_mask, cull_mask, user_plane_mask;
   float user_planes[6][4];
   float guard_band[2];
   bool divide_xy, divide_z, w_is_reciprocal;
   struct viewport viewports[MAX_VIEWPORTS];
   unsigned subpixel_bits;
   bool integer_centers;

   bool cull[2], front_is_clockwise; /* by front, back */
   unsigned fill_corners[2];         /* 1 or 2 if a triangle is drawn as points or lines */
   bool draws_clipped_edges;
   struct {
      bool enable;
      float slope, units;
   } offset[2];
   float offset_clamp;
   int offset_bits;
   bool offset_float;

   float point_half_size[2], point_half_range[2];
   float line_half_width;
   bool rectangular_lines;
   struct {
      bool enable, resets_each_line;
      unsigned pattern, repeat;
   } stipple;
   unsigned triangle_rule, point_rule, rect_rule;

   unsigned samples;
   int8_t sample_offset[4][MAX_SAMPLES][2]; /* by pixel of the quad, in sixteenths */
   uint8_t sample_mask[4];
   uint32_t centroid_order;
};

void raster_decode(struct raster_state *r);

/* Maps coverage to a surface with another number of samples. */
static inline unsigned
coverage_resample(unsigned mask, unsigned from, unsigned to)
{
   unsigned result = 0;

   if (from == to || !from || !to)
      return mask;
   for (unsigned i = 0; i < from || i < to; i++)
      result |= (mask >> i % from & 1) << i % to;
   return result;
}

#endif
