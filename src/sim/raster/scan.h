/* SPDX-License-Identifier: MIT */

/* Finds the samples inside a polygon, tile by tile. */

#ifndef SIM_RASTER_SCAN_H
#define SIM_RASTER_SCAN_H

#include "pixel/primitive.h"

/* Positions on the screen are fixed-point. */
#define SUBPIXEL_BITS 12
#define SUBPIXELS (1 << SUBPIXEL_BITS)

/* Scans a convex polygon. `rule` has a bit for each kind of edge that owns the samples on it. */
enum {
   EDGE_BOTTOM = 1,
   EDGE_TOP = 2,
   EDGE_RIGHT = 4,
   EDGE_LEFT = 8
};
void scan_polygon(const struct primitive *p, const int64_t points[][2], unsigned count,
                  unsigned rule);

#endif
