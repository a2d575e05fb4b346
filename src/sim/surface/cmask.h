/* SPDX-License-Identifier: MIT */

/* Fast colour clears of single-sample targets, which no driver option turns off on GFX9. */

#ifndef SIM_CMASK_H
#define SIM_CMASK_H

#include "draw.h"

/* If the CMASK of colour target `index` says "cleared", writes the clear colour out to memory. The
 * hardware does so tile by tile as it draws, and for the rest on request. */
void cmask_expand(const struct color_target *t, const struct surface_shape *shape, unsigned index);

#endif
