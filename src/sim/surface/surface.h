/* SPDX-License-Identifier: MIT */

/* Where a texel of a tiled or linear surface lies in memory. */

#ifndef SIM_SURFACE_SURFACE_H
#define SIM_SURFACE_SURFACE_H

#include <stdbool.h>
#include <stdint.h>

#include "util/macros.h"

#define SURFACE_MAX_LEVELS 16

struct surface_shape {
   uint32_t width, height, slices;
   uint32_t pitch; /* in texels, for a linear surface that states one; else 0 */
   uint8_t swizzle_mode;
   uint8_t bytes;
   uint8_t levels;
   uint8_t samples;
   bool is_3d;
   bool of_tiles;       /* it has the levels of a larger surface */
   uint8_t block_shift; /* 2 if `bytes` is that of 4 x 4 texels */
   bool rounds_up;      /* the size of a level, for a view of such blocks as texels */
};

struct surface_layout;

/* One mip level of a surface. */
struct surface {
   uint64_t base;
   uint64_t block_mask;
   uint64_t start; /* what the offsets are combined with */
   uint32_t width, height, slices, samples;
   struct surface_layout *layout;
   unsigned level, block_shift;
   uint64_t *axis[4]; /* offsets along x, y, slice and sample */
};

/* `base` is as the registers give it, with the pipe and bank swizzle in its low bits. */
struct surface surface_get(const struct surface_shape *shape, uint64_t base, unsigned level);

static inline bool
surface_contains(const struct surface *s, uint32_t x, uint32_t y, uint32_t slice, uint32_t sample)
{
   return x < s->width && y < s->height && slice < s->slices && sample < s->samples;
}

void surface_learn_offset(const struct surface *s, unsigned axis, uint32_t position);

static inline uint64_t
surface_offset_along(const struct surface *s, unsigned axis, uint32_t position)
{
   if (unlikely(!s->axis[axis][position]))
      surface_learn_offset(s, axis, position);
   return s->axis[axis][position] - 1;
}

/* Offsets add up, but within a block they are XORed. */
static inline uint64_t
surface_combine(const struct surface *s, uint64_t a, uint64_t b)
{
   return a + b - 2 * (a & b & s->block_mask);
}

/* What the offsets along x and y are combined with. */
static inline uint64_t
surface_slice_start(const struct surface *s, uint32_t slice, uint32_t sample)
{
   return surface_combine(s, surface_combine(s, s->start, surface_offset_along(s, 2, slice)),
                          surface_offset_along(s, 3, sample));
}

/* The coordinates must lie inside. `start` is from surface_slice_start(). */
static inline uint64_t
surface_address_from(const struct surface *s, uint64_t start, uint32_t x, uint32_t y)
{
   const uint64_t a = surface_offset_along(s, 0, x >> s->block_shift);
   const uint64_t b = surface_offset_along(s, 1, y >> s->block_shift);

   return surface_combine(s, start, surface_combine(s, a, b));
}

static inline uint64_t
surface_address(const struct surface *s, uint32_t x, uint32_t y, uint32_t slice, uint32_t sample)
{
   return surface_address_from(s, surface_slice_start(s, slice, sample), x, y);
}

/* The same for two columns of two rows, row by row. */
ALWAYS_INLINE static void
surface_square(const struct surface *s, uint64_t start, const uint32_t x[2], const uint32_t y[2],
               uint64_t addresses[4])
{
   uint64_t columns[2], rows[2];

   for (unsigned n = 0; n < 2; n++) {
      columns[n] = surface_offset_along(s, 0, x[n] >> s->block_shift);
      rows[n] = surface_combine(s, start, surface_offset_along(s, 1, y[n] >> s->block_shift));
   }
   for (unsigned i = 0; i < 4; i++)
      addresses[i] = surface_combine(s, rows[i / 2], columns[i % 2]);
}

/* In bytes, with all its levels. */
uint64_t surface_size(const struct surface *s);

/* The small levels share one block. Before GFX12. */
unsigned surface_first_level_in_tail(const struct surface *s);

const struct surface_shape *surface_shape_of(const struct surface *s);

/* addrlib's own answer for an offset, which surface_address() reproduces from tables. */
uint64_t surface_reference_offset(const struct surface_shape *shape, unsigned level,
                                  const uint32_t coord[4]);

#endif
