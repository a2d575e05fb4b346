/* SPDX-License-Identifier: MIT */

/* Primitives are gathered into batches, which are shaded in parallel and then go to the rasterizer
 * in order. */

#ifndef SIM_GEOMETRY_PIPELINE_H
#define SIM_GEOMETRY_PIPELINE_H

#include "state/draw.h"

void geometry_add(struct draw *draw, const uint32_t indices[3], uint32_t instance,
                  uint32_t primitive);
void geometry_close_batch(void);

/* Runs the chip until every batch has been shaded and rasterized. */
void geometry_finish_all(void);

#endif
