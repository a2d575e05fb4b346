/* SPDX-License-Identifier: MIT */

/* The geometry engine's registers. */

#ifndef SIM_STATE_GEOMETRY_STATE_H
#define SIM_STATE_GEOMETRY_STATE_H

#include "core/shader_setup.h"
#include "core/statistics.h"

/* The values of VGT_PRIMITIVE_TYPE. */
enum topology {
   TOPOLOGY_POINTS = 1,
   TOPOLOGY_LINES = 2,
   TOPOLOGY_LINE_STRIP = 3,
   TOPOLOGY_TRIANGLES = 4,
   TOPOLOGY_TRIANGLE_FAN = 5,
   TOPOLOGY_TRIANGLE_STRIP = 6,
   TOPOLOGY_PATCHES = 9,
   TOPOLOGY_LINES_ADJACENT = 10,
   TOPOLOGY_LINE_STRIP_ADJACENT = 11,
   TOPOLOGY_TRIANGLES_ADJACENT = 12,
   TOPOLOGY_TRIANGLE_STRIP_ADJACENT = 13,
   TOPOLOGY_RECTS = 17,
   TOPOLOGY_LINE_LOOP = 18,
   TOPOLOGY_QUADS = 19,
   TOPOLOGY_QUAD_STRIP = 20,
   TOPOLOGY_POLYGON = 21,
};

#define MAX_CONTROL_POINTS 32
#define MAX_FEEDBACK_BUFFERS 4

/* A shader, and how much one group of its waves may take. */
struct stage_state {
   struct shader_setup shader;
   unsigned max_vertices, max_primitives;
   uint32_t system_address[2]; /* the first SGPRs of two merged stages */
};

struct tessellation_state {
   bool enabled;
   struct stage_state hull;
   unsigned input_points, output_points;
   unsigned domain, partitioning, output; /* as in VGT_TF_PARAM */
   uint64_t factors;
   unsigned buffer_size, buffer_count; /* of the ring for the hull shader's outputs */
};

struct geometry_shader_state {
   bool enabled;
   unsigned instances, max_output;
   bool instance_per_group;
   unsigned vertex_stride; /* what a vertex's number is multiplied by for the shader */

   /* Without NGG. The ring has each wave's outputs, stream by stream. */
   struct stage_state legacy;
   unsigned stream_offsets[MAX_STREAMS + 1]; /* in dwords for each thread */
   uint64_t ring_size;
};

/* Transform feedback before GFX11, where the hardware does the counting. */
struct feedback_state {
   unsigned streams, raster_stream;
   bool has_sgprs;
   unsigned offset_sgprs;                                               /* a bit for each buffer */
   unsigned stream_buffers[MAX_STREAMS];                                /* likewise */
   uint32_t sizes[MAX_FEEDBACK_BUFFERS], strides[MAX_FEEDBACK_BUFFERS]; /* in dwords */
};

struct geometry_state {
   unsigned topology; /* VGT_PRIMITIVE_TYPE */
   unsigned corners;  /* of what the rasterizer gets */
   struct tessellation_state tessellation;
   struct geometry_shader_state gs;
   struct feedback_state feedback;

   struct stage_state last; /* which exports the positions */
   bool ngg, packed_indices, needs_allocation, has_ordered_id, has_edge_flags;
   bool has_patch_buffer_sgpr;
   bool reuse_vertices;
   uint64_t ring; /* GFX11 and later: the attribute ring */
   unsigned ring_size, ring_parameters;
};

void geometry_decode(struct geometry_state *g);

#endif
