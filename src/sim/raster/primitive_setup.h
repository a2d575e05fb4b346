/* SPDX-License-Identifier: MIT */

/* Takes clipped primitives to the screen: their outlines, and the ramps across them. */

#ifndef SIM_RASTER_PRIMITIVE_SETUP_H
#define SIM_RASTER_PRIMITIVE_SETUP_H

#include "pixel/primitive.h"

/* A vertex after clipping, in clip space, with its weights i and j in the original primitive. */
struct clipped_vertex {
   double position[4];
   double i, j;
   bool edge; /* whether an outline has the edge from here */
};

/* Takes as many vertices as the primitive has corners. */
void setup_primitive(struct primitive *p, const struct clipped_vertex vertices[3]);

void setup_reset_stipple(void);

#endif
