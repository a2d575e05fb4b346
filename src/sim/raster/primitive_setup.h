/* SPDX-License-Identifier: MIT */

/* Takes clipped primitives to the screen: their outlines, and the ramps across them. */

#ifndef SIM_RASTER_PRIMITIVE_SETUP_H
#define SIM_RASTER_PRIMITIVE_SETUP_H

#include "pixel/primitive.h"

/* A vertex after clipping, in clip space, with its weights i and j in the original primitive. */
struct clipped_vertex {
   double position[4];
   double i, j;
};

/* Takes as many vertices as the topology has corners. */
void setup_primitive(struct primitive *p, const struct clipped_vertex *const vertices[3]);

#endif
