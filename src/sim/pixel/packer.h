/* SPDX-License-Identifier: MIT */

/* Packs quads into waves, and takes their exports to the depth and colour blocks. A tile's quads
 * all go to one packer, which retires its waves in order. */

#ifndef SIM_PIXEL_PACKER_H
#define SIM_PIXEL_PACKER_H

#include "pixel/primitive.h"

/* Quads of one tile, with their rasterized coverage. */
void pixel_add_tile(const struct primitive *p, const struct quad *quads, unsigned count);
void pixel_launch_open_waves(void);

#endif
