/* SPDX-License-Identifier: MIT */

/* What a draw does to whole blocks of its targets: fast clears, and the passes that undo
 * compression. */

#ifndef SIM_BACKEND_TILES_H
#define SIM_BACKEND_TILES_H

#include "backend/fragments.h"

static inline bool
tiles_are_affected(const struct draw *draw)
{
   const struct depth_state *d = &draw->depth;

   return draw->color.pass || d->expands[0] || d->expands[1] || d->clears[0] || d->clears[1];
}

/* These are for quads of one primitive and one rasterizer's tile: the first before their early
 * tests, if the draw replaces ranges, and the second after them. */
void tiles_empty_ranges(const struct draw *draw, unsigned layer, const struct quad *quads,
                        unsigned count);
void tiles_update(const struct draw *draw, unsigned layer, const struct quad *quads,
                  unsigned count);

#endif
