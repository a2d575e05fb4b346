/* SPDX-License-Identifier: MIT */

/* Fast colour clears of single-sample targets, which no driver option turns off on GFX9. */

#ifndef SIM_SURFACE_CMASK_H
#define SIM_SURFACE_CMASK_H

#include "surface/surface.h"

/* If the CMASK at that address says "cleared", writes the clear colour out to memory. The hardware
 * does so tile by tile as it draws, and for the rest on request. */
void cmask_expand(const struct surface *s, const struct surface_shape *shape, uint64_t cmask,
                  const uint32_t color[4]);

#endif
