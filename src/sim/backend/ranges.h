/* SPDX-License-Identifier: MIT */

/* Hierarchical depth: each tile has a range of depths, which decides a test
 * where it can. Only the depth block keeps it up, so it is stale after any other unit's store. */

#ifndef SIM_BACKEND_RANGES_H
#define SIM_BACKEND_RANGES_H

#include "state/depth_state.h"

#define RANGE_TILE 8
#define RANGE_TOP 0x3fff

/* In 14 bits. */
struct depth_range {
   int low, high;
};

static inline int
range_level(float depth)
{
   return (int)(CLAMP(depth, 0, 1) * RANGE_TOP + 0.5f);
}

struct depth_range range_of_tile(const struct depth_state *d, const struct texel_place *place);

/* A range only grows, until its tile is cleared or overwritten. */
void range_widen(const struct depth_state *d, const struct texel_place *place, int level);
void range_reset(const struct depth_state *d, const struct texel_place *place,
                 struct depth_range r);

#endif
