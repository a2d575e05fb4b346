/* SPDX-License-Identifier: MIT */

/* Where a texel of a tiled or linear surface lies in memory. */

#ifndef SIM_SURFACE_SURFACE_H
#define SIM_SURFACE_SURFACE_H

#include <stdbool.h>
#include <stdint.h>

#define SURFACE_MAX_LEVELS 16

struct surface_shape {
   uint32_t width, height, slices;
   uint32_t pitch; /* in texels, for a linear surface that states one; else 0 */
   uint8_t swizzle_mode;
   uint8_t bytes;
   uint8_t levels;
   uint8_t samples;
   uint32_t is_3d;
};

struct surface_layout;

/* One mip level of a surface. */
struct surface {
   uint64_t base;
   uint64_t block_mask;
   uint32_t width, height, slices, samples;
   struct surface_layout *layout;
   unsigned level;
   uint64_t *axis[4]; /* offsets along x, y, slice and sample */
};

/* `base` is as the registers give it, with the pipe and bank swizzle in its low bits. */
struct surface surface_get(const struct surface_shape *shape, uint64_t base, unsigned level);

static inline bool
surface_contains(const struct surface *s, uint32_t x, uint32_t y, uint32_t slice, uint32_t sample)
{
   return x < s->width && y < s->height && slice < s->slices && sample < s->samples;
}

/* The coordinates must lie inside. */
uint64_t surface_address(const struct surface *s, uint32_t x, uint32_t y, uint32_t slice,
                         uint32_t sample);

/* In bytes, with all its levels. */
uint64_t surface_size(const struct surface *s);

uint64_t surface_cmask_size(const struct surface_shape *shape);

/* addrlib's own answer for an offset, which surface_address() reproduces from tables. */
uint64_t surface_reference_offset(const struct surface_shape *shape, unsigned level,
                                  const uint32_t coord[4]);

#endif
