/* SPDX-License-Identifier: MIT */

/* Image descriptors. */

#ifndef SIM_SURFACE_TEXTURE_H
#define SIM_SURFACE_TEXTURE_H

#include "surface/format.h"
#include "surface/surface.h"
#include "surface/texel.h"

/* The descriptor's TYPE less 8, which is also an instruction's dimension. */
enum texture_dim {
   DIM_1D,
   DIM_2D,
   DIM_3D,
   DIM_CUBE,
   DIM_1D_ARRAY,
   DIM_2D_ARRAY,
   DIM_2D_MSAA,
   DIM_2D_MSAA_ARRAY,
};

struct texture {
   enum texture_dim dim;
   struct format format; /* invalid for a null descriptor */
   unsigned swizzle, border_swizzle;
   uint64_t base;
   struct surface_shape shape;
   unsigned first_level, last_level;
   unsigned first_slice;
   float min_lod;
   struct texel_port port;

   unsigned levels_known;
   struct surface levels[SURFACE_MAX_LEVELS];
};

void texture_decode(struct texture *t, const uint32_t desc[8], unsigned unit);

/* `level` counts from the view's first. */
const struct surface *texture_level(struct texture *t, unsigned level);

/* The addresses that any of its texels may have. */
void texture_span(const struct texture *t, uint64_t *low, uint64_t *high);

/* Gives false outside the view. `coord` is x, y, slice and sample. */
bool texture_address(struct texture *t, unsigned level, const uint32_t coord[4], uint64_t *address);

#endif
