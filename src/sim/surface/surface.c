/* SPDX-License-Identifier: MIT */

#include "surface/surface.h"

#include <stdlib.h>
#include <string.h>

#include "util/hash_table.h"
#include "util/u_math.h"

#include "base/alloc.h"
#include "chip/chip.h"
#include "surface/addrlib.h"

/* Every swizzle is linear: inside a block the axes combine by XOR, and blocks by addition. So a
 * table per axis, filled from addrlib on first use, gives every address. */
struct surface_layout {
   struct surface_shape shape;
   uint64_t size;                      /* 0 if not yet known */
   unsigned first_in_tail;             /* known with the size */
   uint64_t *axes[SURFACE_MAX_LEVELS]; /* offset + 1, or 0 if not yet known */
};

#define COORD_INPUT(shape, level, coord)                                                           \
   .x = (coord)[0], .y = (coord)[1], .slice = (coord)[2], .sample = (coord)[3], .mipId = (level),  \
   .swizzleMode = (shape)->swizzle_mode, .bpp = (shape)->bytes * 8u,                               \
   .resourceType = (shape)->is_3d ? ADDR_RSRC_TEX_3D : ADDR_RSRC_TEX_2D,                           \
   .numMipLevels = (shape)->levels, .numSamples = (shape)->samples

uint64_t
surface_reference_offset(const struct surface_shape *shape, unsigned level, const uint32_t coord[4])
{
   if (shape->pitch) {
      const uint64_t row = (uint64_t)coord[2] * shape->height + coord[1];
      return (row * shape->pitch + coord[0]) * shape->bytes;
   }

   if (chip.level >= GFX12) {
      const ADDR3_COMPUTE_SURFACE_ADDRFROMCOORD_INPUT in = {
         .size = sizeof(in),
         COORD_INPUT(shape, level, coord),
         .flags.hiZHiS = shape->of_tiles,
         .unAlignedDims = {shape->width, shape->height, shape->slices},
      };
      ADDR3_COMPUTE_SURFACE_ADDRFROMCOORD_OUTPUT out = {.size = sizeof(out)};
      if (Addr3ComputeSurfaceAddrFromCoord(addrlib(), &in, &out) == ADDR_OK)
         return out.addr;
   } else {
      const ADDR2_COMPUTE_SURFACE_ADDRFROMCOORD_INPUT in = {
         .size = sizeof(in),
         COORD_INPUT(shape, level, coord),
         .unalignedWidth = shape->width,
         .unalignedHeight = shape->height,
         .numSlices = shape->slices,
         .numFrags = shape->samples,
      };
      ADDR2_COMPUTE_SURFACE_ADDRFROMCOORD_OUTPUT out = {.size = sizeof(out)};
      if (Addr2ComputeSurfaceAddrFromCoord(addrlib(), &in, &out) == ADDR_OK)
         return out.addr;
   }
   addrlib_assertion("addrlib has no address for it");
}

static uint64_t
reference_size(const struct surface_shape *shape, unsigned *first_in_tail)
{
   /* addrlib allows more levels than the blocks would have only if it knows that they are blocks.
    */
   const bool blocks =
      shape->bytes >= 8 && shape->levels > util_last_bit(MAX2(shape->width, shape->height));
   const AddrFormat format = !blocks             ? ADDR_FMT_INVALID
                             : shape->bytes == 8 ? ADDR_FMT_BC1
                                                 : ADDR_FMT_BC3;

#define INFO_INPUT                                                                                 \
   .size = sizeof(in), .swizzleMode = shape->swizzle_mode, .bpp = shape->bytes * 8u,               \
   .resourceType = shape->is_3d ? ADDR_RSRC_TEX_3D : ADDR_RSRC_TEX_2D, .format = format,           \
   .width = shape->width << 2 * blocks, .height = shape->height << 2 * blocks,                     \
   .numSlices = shape->slices, .numMipLevels = shape->levels, .numSamples = shape->samples

   if (shape->pitch)
      return (uint64_t)shape->slices * shape->height * shape->pitch * shape->bytes;

   if (chip.level >= GFX12) {
      const ADDR3_COMPUTE_SURFACE_INFO_INPUT in = {INFO_INPUT};
      ADDR3_COMPUTE_SURFACE_INFO_OUTPUT out = {.size = sizeof(out)};
      if (Addr3ComputeSurfaceInfo(addrlib(), &in, &out) == ADDR_OK)
         return out.surfSize;
   } else {
      const ADDR2_COMPUTE_SURFACE_INFO_INPUT in = {INFO_INPUT, .numFrags = shape->samples};
      ADDR2_COMPUTE_SURFACE_INFO_OUTPUT out = {.size = sizeof(out)};
      if (Addr2ComputeSurfaceInfo(addrlib(), &in, &out) == ADDR_OK) {
         *first_in_tail = out.firstMipIdInTail;
         return out.surfSize;
      }
   }
   addrlib_assertion("addrlib has no size for it");
}

uint64_t
surface_size(const struct surface *s)
{
   if (!s->layout->size)
      s->layout->size = reference_size(&s->layout->shape, &s->layout->first_in_tail);
   return s->layout->size;
}

unsigned
surface_first_level_in_tail(const struct surface *s)
{
   surface_size(s);
   return s->layout->first_in_tail;
}

const struct surface_shape *
surface_shape_of(const struct surface *s)
{
   return &s->layout->shape;
}

static unsigned
block_size_log2(unsigned mode)
{
   /* By swizzle mode on GFX12, and by group of four modes before; 0 marks a reserved one. */
   static const uint8_t gfx12[8] = {0, 8, 12, 16, 18, 12, 16, 18};
   const uint8_t older[8] = {8, 12, 16, 0, 16, 12, 16, chip.level >= GFX11 ? 18 : 0};

   if (mode == 0)
      return 0;
   const unsigned size = chip.level < GFX12 ? older[mode / 4] : mode < 8 ? gfx12[mode] : 0;
   if (!size)
      addrlib_assertion("reserved swizzle mode");
   return size;
}

static uint32_t
hash_shape(const void *shape)
{
   return _mesa_hash_data(shape, sizeof(struct surface_shape));
}

static bool
shapes_equal(const void *a, const void *b)
{
   return !memcmp(a, b, sizeof(struct surface_shape));
}

static struct surface_layout *
layout_of(const struct surface_shape *shape)
{
   static struct hash_table *layouts;
   if (!layouts)
      layouts = _mesa_hash_table_create(NULL, hash_shape, shapes_equal);

   const struct hash_entry *entry = _mesa_hash_table_search(layouts, shape);
   if (entry)
      return entry->data;

   const bool bad_samples =
      shape->samples > 1 && (shape->samples > 8 || shape->is_3d || !shape->swizzle_mode);
   if (!util_is_power_of_two_nonzero(shape->bytes) || bad_samples ||
       shape->levels > SURFACE_MAX_LEVELS)
      addrlib_assertion("texel size, sample count or level count");

   struct surface_layout *layout = sim_alloc(sizeof(*layout));
   layout->shape = *shape;
   _mesa_hash_table_insert(layouts, &layout->shape, layout);
   return layout;
}

struct surface
surface_get(const struct surface_shape *shape, uint64_t base, unsigned level)
{
   struct surface_shape elements = *shape;

   elements.width = DIV_ROUND_UP(shape->width, 1u << shape->block_shift);
   elements.height = DIV_ROUND_UP(shape->height, 1u << shape->block_shift);

   struct surface s = {
      .base = base,
      .block_mask = BITFIELD64_MASK(block_size_log2(shape->swizzle_mode)),
      .layout = layout_of(&elements),
      .level = level,
      .block_shift = shape->block_shift,
   };
   if (level >= shape->levels)
      return s; /* empty */

   const uint32_t rounding = shape->rounds_up ? BITFIELD_MASK(level) : 0;

   s.width = u_minify(shape->width + rounding, level);
   s.height = u_minify(shape->height + rounding, level);
   s.slices = shape->is_3d ? u_minify(shape->slices, level) : shape->slices;
   s.samples = shape->samples;

   /* A level may end in a part of a block. */
   const uint32_t columns = u_minify(elements.width, level) + 1;
   const uint32_t rows = u_minify(elements.height, level) + 1;
   uint64_t **axes = &s.layout->axes[level];

   if (!*axes)
      *axes = sim_alloc((columns + rows + s.slices + s.samples) * sizeof(uint64_t));
   s.axis[0] = *axes;
   s.axis[1] = s.axis[0] + columns;
   s.axis[2] = s.axis[1] + rows;
   s.axis[3] = s.axis[2] + s.slices;

   /* Each of an address's four offsets includes the origin once. */
   const uint64_t origin = surface_offset_along(&s, 0, 0), high = ~s.block_mask;
   s.start = ((base & high) - 3 * (origin & high)) | ((base ^ origin) & s.block_mask);
   return s;
}

void
surface_learn_offset(const struct surface *s, unsigned axis, uint32_t position)
{
   uint32_t coord[4] = {0};

   coord[axis] = position;
   s->axis[axis][position] = surface_reference_offset(&s->layout->shape, s->level, coord) + 1;
}
