/* SPDX-License-Identifier: MIT */

/* A compressed surface is made of blocks, each with a key in its metadata. This says where that
 * lies. A block holds all samples of its pixels. */

#ifndef SIM_SURFACE_KEY_MAP_H
#define SIM_SURFACE_KEY_MAP_H

#include "surface/surface.h"

enum metadata_kind {
   METADATA_DCC,
   METADATA_CMASK,
   METADATA_HTILE,
};

/* Metadata that two surfaces share is laid out for one of them, which the last three describe. */
struct metadata_shape {
   uint8_t kind;
   bool pipe_aligned, rb_aligned;
   uint8_t swizzle_mode, bytes, samples;
};

#define KEY_MAP_MAX_STEPS 12

/* Of one mip level. */
struct key_map {
   uint8_t shift[3]; /* from x, y and slice to the block's */
   uint32_t columns;
   uint32_t **slices; /* each block's offset in nibbles + 1, or 0 if not yet known */

   /* Of the low bits of the metadata's address, those that are no part of it, and those that each
    * key's offset is XORed with. */
   uint32_t unaligned_bits, swizzle_bits;

   /* A block is runs of so many bytes, whose addresses differ by the XOR of any of the steps. */
   unsigned run, step_count;
   uint64_t steps[KEY_MAP_MAX_STEPS];
};

/* NULL for a level that is never compressed. */
const struct key_map *key_map_get(const struct surface *data, struct metadata_shape metadata);

void key_map_learn(const struct key_map *map, uint32_t x, uint32_t y, uint32_t slice);

/* In nibbles. The coordinates must lie inside. */
static inline uint32_t
key_map_offset(const struct key_map *map, uint32_t x, uint32_t y, uint32_t slice)
{
   uint32_t *const *keys = &map->slices[slice >> map->shift[2]];
   const size_t index = (size_t)(y >> map->shift[1]) * map->columns + (x >> map->shift[0]);

   if (unlikely(!*keys || !(*keys)[index]))
      key_map_learn(map, x, y, slice);
   return (*keys)[index] - 1;
}

#endif
