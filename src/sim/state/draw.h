/* SPDX-License-Identifier: MIT */

/* The state of one draw, decoded from the registers when the draw is issued. It outlives later
 * register writes, since draws overlap. */

#ifndef SIM_DRAW_H
#define SIM_DRAW_H

#include "format.h"
#include "scheduler.h"
#include "surface.h"

#define MAX_PARAMETERS 32
#define MAX_TARGETS 8
#define MAX_SAMPLES 8
#define MAX_VIEWPORTS 16

struct geometry_state {
   struct shader_setup shader;
   unsigned topology; /* VGT_PRIMITIVE_TYPE */
   bool ngg, packed_indices, needs_allocation;
   bool reuse_vertices;
   unsigned max_vertices, max_primitives; /* in a batch */
   uint32_t system_address[2];            /* an NGG wave's first SGPRs */
   uint64_t ring;                         /* GFX11 and later: the attribute ring */
   unsigned ring_size, ring_parameters;
};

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
   bool vertex_size, vertex_layer, vertex_viewport;

   bool clip, clip_near, clip_far, half_z;
   unsigned clip_mask, cull_mask, user_plane_mask;
   float user_planes[6][4];
   float guard_band[2];
   bool divide_xy, divide_z, w_is_reciprocal;
   struct viewport viewports[MAX_VIEWPORTS];
   unsigned subpixel_bits;
   bool integer_centers;

   bool cull[2], front_is_clockwise; /* by front, back */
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
   unsigned triangle_rule, point_rule, rect_rule;

   unsigned samples;
   int8_t sample_offset[4][MAX_SAMPLES][2]; /* by pixel of the quad, in sixteenths */
   uint8_t sample_mask[4];
   uint32_t centroid_order;
};

struct pixel_state {
   struct shader_setup shader;
   bool runs;
   unsigned iterations; /* invocations of a fully covered pixel */
   unsigned inputs_placed, inputs_enabled;
   unsigned position_location;
   bool position_at_corner, face_is_integer, coverage_after_depth;
   bool has_export_space;

   unsigned parameter_count;
   struct parameter_source {
      int index; /* -1 for a constant */
      uint8_t constant;
      bool flat, sprite, per_primitive;
      bool generated; /* the point coordinates, in z and w */
   } parameters[MAX_PARAMETERS];
   uint8_t sprite_selects[4];
   bool sprite_flipped;
};

struct pops_state {
   bool enabled;
   bool collision_sgpr, intrawave;
   bool drain_on_overlap;
   unsigned samples; /* that are told apart; 1 is per pixel */
};

struct stencil_face {
   uint8_t function, fail, depth_fail, pass;
   uint8_t reference, operand, read_mask, write_mask;
};

struct depth_state {
   bool test, write, bounds, stencil, clamp;
   bool early;
   bool counts;
   unsigned function;
   float bounds_range[2];
   struct stencil_face faces[2];
   unsigned bits; /* 32 is float */
   struct surface z, s;
   unsigned samples, first_slice, last_slice;

   unsigned export_format;
   bool exports_z, exports_stencil, exports_mask, exports_alpha;
   bool alpha_to_mask;
};

struct color_target {
   struct surface surface;
   struct format format;
   unsigned first_slice, last_slice;
   unsigned export_index, export_format;
   unsigned write_mask;
   uint32_t writable[4];  /* that mask as bits of a texel */
   uint8_t components[4]; /* which of RGBA each channel in memory holds */
   bool clamp, opaque;
   bool blend, dual_source;
   uint8_t source[2], destination[2], combine[2]; /* by colour, alpha */
   uint8_t logic;
};

struct color_state {
   unsigned count;
   struct color_target targets[MAX_TARGETS];
   unsigned export_formats;
   float constant[4];
};

struct draw {
   unsigned references;
   struct geometry_state geometry;
   struct raster_state raster;
   struct pixel_state pixel;
   struct pops_state pops;
   struct depth_state depth;
   struct color_state color;
};

/* Each decodes its part, in this order, and stops the run on state that is wrong or not modelled.
 */
void geometry_decode(struct draw *draw);
void raster_decode(struct draw *draw);
void color_decode(struct draw *draw);
void depth_decode(struct draw *draw);
void pops_decode(struct draw *draw);
void pixel_decode(struct draw *draw);

struct draw_call {
   uint32_t count, instances;
   unsigned index_size; /* 0 if not indexed */
   uint64_t indices;
   uint32_t indices_available;
};

void draw_issue(const struct draw_call *call);
void draw_unref(struct draw *draw);

static inline struct draw *
draw_ref(struct draw *draw)
{
   draw->references++;
   return draw;
}

/* Runs the chip until every draw so far has finished. */
void draw_finish_all(void);

#endif
