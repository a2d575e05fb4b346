/* SPDX-License-Identifier: MIT */

/* The depth block's registers. */

#ifndef SIM_STATE_DEPTH_STATE_H
#define SIM_STATE_DEPTH_STATE_H

#include "util/u_math.h"

#include "surface/texel.h"

struct stencil_face {
   uint8_t function, fail, depth_fail, pass;
   uint8_t reference, operand, read_mask, write_mask;
};

struct depth_state {
   bool test, write, bounds, stencil, clamp;
   bool early;
   bool counts;
   unsigned function;
   float bounds_range[2];
   struct stencil_face faces[2];
   unsigned bits; /* 32 is float */
   struct plane z, s;
   bool expands[2], clears[2]; /* the tiles that it covers, by depth and stencil */
   float clear_depth;
   struct plane ranges; /* GFX12's hierarchical depth */
   bool has_ranges, tests_ranges, tiles_have_stencil;
   bool replaces_ranges; /* of the tiles that it covers */
   unsigned samples, first_slice, last_slice;

   unsigned export_format;
   bool exports_z, exports_stencil, exports_mask, exports_alpha;
   bool alpha_to_mask;
};

void depth_decode(struct depth_state *d);

static inline uint32_t
depth_encode(const struct depth_state *d, float z)
{
   return d->bits == 32 ? fui(z) : float_to_unorm(z, d->bits);
}

#endif
