/* SPDX-License-Identifier: MIT */

/* The waves of an NGG subgroup. */

#ifndef SIM_GEOMETRY_NGG_H
#define SIM_GEOMETRY_NGG_H

#include "geometry/batch.h"

/* A geometry shader needs one for each vertex that it may emit. */
unsigned ngg_thread_count(const struct batch *b);

/* Must be called in the order of the batches, which get their ordered ids here. */
void ngg_launch(struct batch *b);

#endif
