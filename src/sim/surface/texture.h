/* SPDX-License-Identifier: MIT */

/* Image descriptors. */

#ifndef SIM_SURFACE_TEXTURE_H
#define SIM_SURFACE_TEXTURE_H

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

   bool compressed;
   struct compression compression; /* of every level, up to its map */
   struct metadata_shape metadata;
   bool compresses_stores;

   uint64_t low, high; /* its span, once known */
   unsigned levels_known;
   struct plane levels[SURFACE_MAX_LEVELS];
};

void texture_decode(struct texture *t, const uint32_t desc[8]);

/* `level` counts from the view's first. */
const struct plane *texture_learn_level(struct texture *t, unsigned level);

static inline const struct plane *
texture_level(struct texture *t, unsigned level)
{
   return level < SURFACE_MAX_LEVELS && t->levels_known >> level & 1
             ? &t->levels[level]
             : texture_learn_level(t, level);
}

/* The addresses that any of its texels may have. */
void texture_span(struct texture *t, uint64_t *low, uint64_t *high);

static inline bool
texture_is_layered(const struct texture *t)
{
   return t->dim > DIM_2D && t->dim != DIM_2D_MSAA;
}

/* Gives false outside the view. `coord` is x, y, slice and sample. */
static inline bool
texture_locate(struct texture *t, unsigned level, const uint32_t coord[4],
               struct texel_place *place)
{
   const struct plane *p = texture_level(t, level);
   const uint32_t slice = t->first_slice + (texture_is_layered(t) ? coord[2] : 0);
   const uint32_t sample = t->dim >= DIM_2D_MSAA ? coord[3] : 0;

   if (slice < t->first_slice || !surface_contains(&p->surface, coord[0], coord[1], slice, sample))
      return false;

   *place = texel_locate(p, coord[0], coord[1], slice, sample);
   return true;
}

#endif
