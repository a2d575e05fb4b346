/* SPDX-License-Identifier: MIT */

/* Vertex shading, as a legacy VS or as NGG. Primitives are gathered into batches, which are shaded
 * in parallel and then go to the rasterizer in order. */

#ifndef SIM_GEOMETRY_H
#define SIM_GEOMETRY_H

#include "draw.h"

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

struct vertex {
   union {
      float positions[5][4];
      uint32_t position_bits[5][4];
   };
   uint32_t parameters[MAX_PARAMETERS][4];
};

void geometry_add(struct draw *draw, const uint32_t indices[3], uint32_t instance,
                  uint32_t primitive);
void geometry_close_batch(void);

/* Runs the chip until every batch has been shaded and rasterized. */
void geometry_finish_all(void);

#endif
