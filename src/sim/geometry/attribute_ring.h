/* SPDX-License-Identifier: MIT */

/* From GFX11 on, vertex shaders store their parameters in a ring in memory. */

#ifndef SIM_GEOMETRY_ATTRIBUTE_RING_H
#define SIM_GEOMETRY_ATTRIBUTE_RING_H

#include "geometry/batch.h"

/* Returns false if the ring is full, until it is reset. */
bool ring_allocate(struct batch *b, unsigned threads);
void ring_reset(void);
void ring_read_parameters(struct batch *b);

#endif
