/* SPDX-License-Identifier: MIT */

/* Hierarchical depth before GFX12: HTILE has a range of depths for each tile, which decides a test
 * where it can. Only the depth block keeps it up, so it is stale after any other unit's store. */

#ifndef SIM_BACKEND_RANGES_H
#define SIM_BACKEND_RANGES_H

#include "state/depth_state.h"

/* In 14 bits. */
struct depth_range {
   int low, high;
};

static inline int
range_level(float depth)
{
   return (int)(CLAMP(depth, 0, 1) * 0x3fff + 0.5f);
}

struct depth_range range_of_tile(const struct depth_state *d, const struct texel_place *place);

/* A range only grows, until its tile is cleared. */
void range_widen(const struct depth_state *d, const struct texel_place *place, int level);
void range_reset(const struct depth_state *d, const struct texel_place *place, int level);

#endif
