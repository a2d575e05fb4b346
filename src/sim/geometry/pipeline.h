/* SPDX-License-Identifier: MIT */

/* Primitives are gathered into batches, which are shaded in parallel and then go to the rasterizer
 * in order. */

#ifndef SIM_GEOMETRY_PIPELINE_H
#define SIM_GEOMETRY_PIPELINE_H

#include "geometry/batch.h"

void geometry_add(struct draw *draw, const struct input_primitive *p);
void geometry_close_batch(void);

/* Runs the chip until every batch has been shaded and rasterized. */
void geometry_finish_all(void);

#endif
