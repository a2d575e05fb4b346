/* SPDX-License-Identifier: MIT */

#include "surface/surface.h"

#include <stdlib.h>
#include <string.h>

#include "addrlib/inc/addrinterface.h"
#include "common/amdgpu_devices.h"
#include "util/hash_table.h"
#include "util/u_math.h"

#include "base/alloc.h"
#include "base/stop.h"
#include "chip/chip.h"

#define GB_ADDR_CONFIG_DWORD 0x263e
#define ENGINE_ARCTIC_ISLAND 0xd

/* Every swizzle is linear: inside a block the axes combine by XOR, and blocks by addition. So a
 * table per axis, filled from addrlib on first use, gives every address. */
struct surface_layout {
   struct surface_shape shape;
   uint64_t size;                      /* 0 if not yet known */
   uint64_t *axes[SURFACE_MAX_LEVELS]; /* offset + 1, or 0 if not yet known */
};

/* addrlib rejects impossible surfaces by assertion or SIGTRAP. The build routes both here. */
NORETURN void addrlib_assertion(const char *text) __asm__("__wrap___assert_fail");

void
addrlib_assertion(const char *text)
{
   stop_fault("BAD-SURFACE", "a descriptor or render target describes no valid surface (%s)", text);
}

NORETURN void addrlib_trap(void) __asm__("__wrap_raise");

void
addrlib_trap(void)
{
   addrlib_assertion("addrlib rejects its parameters");
}

static void *ADDR_API
addrlib_alloc(const ADDR_ALLOCSYSMEM_INPUT *input)
{
   return sim_alloc(input->sizeInBytes);
}

static ADDR_E_RETURNCODE ADDR_API
addrlib_free(const ADDR_FREESYSMEM_INPUT *input)
{
   free(input->pVirtAddr);
   return ADDR_OK;
}

static ADDR_HANDLE
addrlib(void)
{
   static ADDR_CREATE_OUTPUT output = {.size = sizeof(output)};
   if (output.hLib)
      return output.hLib;

   ADDR_CREATE_INPUT input = {
      .size = sizeof(input),
      .chipEngine = ENGINE_ARCTIC_ISLAND,
      .chipFamily = chip.device->dev.family,
      .chipRevision = chip.device->dev.external_rev,
      .callbacks = {.allocSysMem = addrlib_alloc, .freeSysMem = addrlib_free},
   };
   for (size_t i = 0; i < chip.device->mmr_reg_count; i++) {
      if (chip.device->mmr_regs[3 * i] == GB_ADDR_CONFIG_DWORD)
         input.regValue.gbAddrConfig = chip.device->mmr_regs[3 * i + 2];
   }
   if (AddrCreate(&input, &output) != ADDR_OK)
      stop_unsupported("the tiling of %s", chip.name);
   return output.hLib;
}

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
reference_size(const struct surface_shape *shape)
{
#define INFO_INPUT                                                                                 \
   .size = sizeof(in), .swizzleMode = shape->swizzle_mode, .bpp = shape->bytes * 8u,               \
   .resourceType = shape->is_3d ? ADDR_RSRC_TEX_3D : ADDR_RSRC_TEX_2D, .width = shape->width,      \
   .height = shape->height, .numSlices = shape->slices, .numMipLevels = shape->levels,             \
   .numSamples = shape->samples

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
      if (Addr2ComputeSurfaceInfo(addrlib(), &in, &out) == ADDR_OK)
         return out.surfSize;
   }
   addrlib_assertion("addrlib has no size for it");
}

uint64_t
surface_size(const struct surface *s)
{
   if (!s->layout->size)
      s->layout->size = reference_size(&s->layout->shape);
   return s->layout->size;
}

uint64_t
surface_cmask_size(const struct surface_shape *shape)
{
   const ADDR2_COMPUTE_CMASK_INFO_INPUT in = {
      .size = sizeof(in),
      .cMaskFlags = {{.pipeAligned = 1, .rbAligned = 1}},
      .resourceType = ADDR_RSRC_TEX_2D,
      .swizzleMode = shape->swizzle_mode,
      .unalignedWidth = shape->width,
      .unalignedHeight = shape->height,
      .numSlices = shape->slices,
      .numMipLevels = 1,
   };
   ADDR2_COMPUTE_CMASK_INFO_OUTPUT out = {.size = sizeof(out)};

   if (Addr2ComputeCmaskInfo(addrlib(), &in, &out) != ADDR_OK)
      addrlib_assertion("addrlib has no CMASK for it");
   return out.cmaskBytes;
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
   struct surface s = {
      .base = base,
      .block_mask = BITFIELD64_MASK(block_size_log2(shape->swizzle_mode)),
      .layout = layout_of(shape),
      .level = level,
   };
   if (level >= shape->levels)
      return s; /* empty */

   s.width = u_minify(shape->width, level);
   s.height = u_minify(shape->height, level);
   s.slices = shape->is_3d ? u_minify(shape->slices, level) : shape->slices;
   s.samples = shape->samples;

   uint64_t **axes = &s.layout->axes[level];
   if (!*axes)
      *axes = sim_alloc((s.width + s.height + s.slices + s.samples) * sizeof(uint64_t));
   s.axis[0] = *axes;
   s.axis[1] = s.axis[0] + s.width;
   s.axis[2] = s.axis[1] + s.height;
   s.axis[3] = s.axis[2] + s.slices;
   return s;
}

static inline uint64_t
along(const struct surface *s, unsigned axis, uint32_t position)
{
   uint64_t *entry = &s->axis[axis][position];
   if (unlikely(!*entry)) {
      uint32_t coord[4] = {0};
      coord[axis] = position;
      *entry = surface_reference_offset(&s->layout->shape, s->level, coord) + 1;
   }
   return *entry - 1;
}

uint64_t
surface_address(const struct surface *s, uint32_t x, uint32_t y, uint32_t slice, uint32_t sample)
{
   const uint64_t origin = along(s, 0, 0), high = ~s->block_mask;
   const uint64_t a = along(s, 0, x), b = along(s, 1, y), c = along(s, 2, slice),
                  d = along(s, 3, sample);

   /* Each of the four includes the origin once. */
   const uint64_t block =
      (s->base & high) + (a & high) + (b & high) + (c & high) + (d & high) - 3 * (origin & high);
   return block | ((s->base ^ a ^ b ^ c ^ d ^ origin) & s->block_mask);
}
