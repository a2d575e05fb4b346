/* SPDX-License-Identifier: MIT */

/* The geometry engine's registers. */

#ifndef SIM_STATE_GEOMETRY_STATE_H
#define SIM_STATE_GEOMETRY_STATE_H

#include "core/shader_setup.h"

/* The values of VGT_PRIMITIVE_TYPE. */
enum topology {
   TOPOLOGY_POINTS = 1,
   TOPOLOGY_LINES = 2,
   TOPOLOGY_LINE_STRIP = 3,
   TOPOLOGY_TRIANGLES = 4,
   TOPOLOGY_TRIANGLE_FAN = 5,
   TOPOLOGY_TRIANGLE_STRIP = 6,
   TOPOLOGY_RECTS = 17,
   TOPOLOGY_LINE_LOOP = 18,
   TOPOLOGY_QUADS = 19,
   TOPOLOGY_QUAD_STRIP = 20,
   TOPOLOGY_POLYGON = 21,
};

static inline unsigned
topology_corners(enum topology topology)
{
   if (topology == TOPOLOGY_POINTS)
      return 1;
   return topology <= TOPOLOGY_LINE_STRIP || topology == TOPOLOGY_LINE_LOOP ? 2 : 3;
}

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

void geometry_decode(struct geometry_state *g);

#endif
