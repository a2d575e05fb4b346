/* SPDX-License-Identifier: MIT */

/* Culls and clips primitives. New vertices carry only their weights in the original primitive, as
 * in the hardware, so parameters need no clipping. */

#ifndef SIM_RASTER_CLIP_H
#define SIM_RASTER_CLIP_H

#include "pixel/primitive.h"

/* `edges` has a bit for the edge from each corner, and `continues` is for a strip of lines. */
void clip_primitive(struct draw *draw, const struct vertex *const corners[3],
                    const struct vertex *own, struct primitive_name name, unsigned edges,
                    bool continues);

#endif
