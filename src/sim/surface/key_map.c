/* SPDX-License-Identifier: MIT */

#include "surface/key_map.h"

#include <string.h>

#include "util/hash_table.h"
#include "util/u_math.h"

#include "base/alloc.h"
#include "chip/chip.h"
#include "memory/cache.h"
#include "surface/addrlib.h"

#define TILE_SHIFT 3 /* CMASK and HTILE have a key for 8 x 8 pixels */
#define HTILE_KEY_BYTES 4

struct identity {
   const struct surface_shape *shape;
   struct metadata_shape metadata;
   uint16_t level;
};

struct level {
   struct key_map map; /* first */
   struct identity is;
   bool has_keys;
   uint32_t rows;
   ADDR2_COMPUTE_DCCINFO_OUTPUT info; /* for HTILE too, as far as it goes */

   /* addrlib has no equation for mip levels, and for DCC from GFX10 on only one for 2D surfaces
    * with one sample. Drivers can then only fill a level or a slice, so there the keys go in rows.
    */
   bool has_equation;
   uint64_t origin, row_size, plane_size, slab_size;
   uint32_t slab_depth;
};

static ADDR2_META_FLAGS
flags_of(const struct level *l)
{
   return (ADDR2_META_FLAGS){
      {.pipeAligned = l->is.metadata.pipe_aligned, .rbAligned = l->is.metadata.rb_aligned}};
}

#define SHAPE_INPUT(l)                                                                             \
   .size = sizeof(in), .swizzleMode = (l)->is.metadata.swizzle_mode,                               \
   .unalignedWidth = (l)->is.shape->width, .unalignedHeight = (l)->is.shape->height,               \
   .numSlices = (l)->is.shape->slices

static AddrResourceType
resource_type(const struct level *l)
{
   return l->is.shape->is_3d ? ADDR_RSRC_TEX_3D : ADDR_RSRC_TEX_2D;
}

/* In nibbles, or negative if addrlib has no equation. */
static int64_t
solve(const struct level *l, uint32_t x, uint32_t y, uint32_t slice, uint32_t pipe_xor)
{
   const unsigned samples = l->is.metadata.samples, bpp = l->is.metadata.bytes * 8u;
   const ADDR2_COMPUTE_DCCINFO_OUTPUT *info = &l->info;

#define PLACE_INPUT SHAPE_INPUT(l), .x = x, .y = y, .slice = slice, .pipeXor = pipe_xor

   if (l->is.metadata.kind == METADATA_CMASK) {
      const ADDR2_COMPUTE_CMASK_ADDRFROMCOORD_INPUT in = {
         PLACE_INPUT,           .cMaskFlags = flags_of(l), .resourceType = resource_type(l),
         .numSamples = samples, .numFrags = samples,
      };
      ADDR2_COMPUTE_CMASK_ADDRFROMCOORD_OUTPUT out = {.size = sizeof(out)};
      return Addr2ComputeCmaskAddrFromCoord(addrlib(), &in, &out) == ADDR_OK
                ? (int64_t)(2 * out.addr + out.bitPosition / 4)
                : -1;
   }
   if (l->is.metadata.kind == METADATA_HTILE) {
      const ADDR2_COMPUTE_HTILE_ADDRFROMCOORD_INPUT in = {
         PLACE_INPUT,       .hTileFlags = flags_of(l), .bpp = bpp,
         .numMipLevels = 1, .numSamples = samples,
      };
      ADDR2_COMPUTE_HTILE_ADDRFROMCOORD_OUTPUT out = {.size = sizeof(out)};
      return Addr2ComputeHtileAddrFromCoord(addrlib(), &in, &out) == ADDR_OK ? 2 * (int64_t)out.addr
                                                                             : -1;
   }

   const ADDR2_COMPUTE_DCC_ADDRFROMCOORD_INPUT in = {
      PLACE_INPUT,
      .dccKeyFlags = flags_of(l),
      .resourceType = resource_type(l),
      .bpp = bpp,
      .numMipLevels = 1,
      .numFrags = samples,
      .pitch = info->pitch,
      .height = info->height,
      .compressBlkWidth = info->compressBlkWidth,
      .compressBlkHeight = info->compressBlkHeight,
      .compressBlkDepth = info->compressBlkDepth,
      .metaBlkWidth = info->metaBlkWidth,
      .metaBlkHeight = info->metaBlkHeight,
      .metaBlkDepth = info->metaBlkDepth,
      .dccRamSliceSize = info->dccRamSliceSize,
   };
   ADDR2_COMPUTE_DCC_ADDRFROMCOORD_OUTPUT out = {.size = sizeof(out)};
   return Addr2ComputeDccAddrFromCoord(addrlib(), &in, &out) == ADDR_OK ? 2 * (int64_t)out.addr
                                                                        : -1;
}

static bool
measure_dcc(struct level *l, unsigned first_in_tail, ADDR2_META_MIP_INFO *mips)
{
   const ADDR2_COMPUTE_DCCINFO_INPUT in = {
      SHAPE_INPUT(l),
      .dccKeyFlags = flags_of(l),
      .resourceType = resource_type(l),
      .bpp = l->is.metadata.bytes * 8u,
      .numFrags = l->is.metadata.samples,
      .numMipLevels = l->is.shape->levels,
      .firstMipIdInTail = first_in_tail,
   };

   l->info = (ADDR2_COMPUTE_DCCINFO_OUTPUT){.size = sizeof(l->info), .pMipInfo = mips};
   return Addr2ComputeDccInfo(addrlib(), &in, &l->info) == ADDR_OK;
}

static bool
measure_htile(struct level *l, unsigned first_in_tail, ADDR2_META_MIP_INFO *mips)
{
   const ADDR2_COMPUTE_HTILE_INFO_INPUT in = {
      SHAPE_INPUT(l),
      .hTileFlags = flags_of(l),
      .numMipLevels = l->is.shape->levels,
      .firstMipIdInTail = first_in_tail,
   };
   ADDR2_COMPUTE_HTILE_INFO_OUTPUT out = {.size = sizeof(out), .pMipInfo = mips};
   const bool valid = Addr2ComputeHtileInfo(addrlib(), &in, &out) == ADDR_OK;

   l->info.pitch = out.pitch;
   l->info.height = out.height;
   l->info.metaBlkWidth = out.metaBlkWidth;
   l->info.metaBlkHeight = out.metaBlkHeight;
   l->info.dccRamSliceSize = out.sliceSize;
   return valid && !l->is.shape->is_3d;
}

static void
lay_out_rows(struct level *l, const struct surface *data, const ADDR2_META_MIP_INFO *mip)
{
   const uint64_t key_bytes = l->is.metadata.kind == METADATA_HTILE ? HTILE_KEY_BYTES : 1;
   const uint8_t *shift = l->map.shift;

   /* GFX9 has all levels side by side in one plane. */
   if (chip.level < GFX10) {
      l->row_size = (l->info.pitch >> shift[0]) * key_bytes;
      l->slab_size = (l->info.height >> shift[1]) * l->row_size;
      l->slab_depth = 1u << shift[2];
      l->origin = (mip->startZ >> shift[2]) * l->slab_size +
                  (mip->startY >> shift[1]) * l->row_size + (mip->startX >> shift[0]) * key_bytes;
      return;
   }

   l->row_size = (align(data->width, l->info.metaBlkWidth) >> shift[0]) * key_bytes;
   l->plane_size = (align(data->height, l->info.metaBlkHeight) >> shift[1]) * l->row_size;
   l->slab_size = l->info.dccRamSliceSize;
   l->slab_depth = MAX2(l->info.metaBlkDepth, 1);
   l->origin = mip->offset;
}

static void
find_steps(struct key_map *map, const struct surface *data)
{
   const uint32_t sizes[4] = {data->width, data->height, data->slices, data->samples};

   for (unsigned axis = 0; axis < 4; axis++) {
      const uint32_t end = axis < 3 ? MIN2(1u << map->shift[axis], sizes[axis]) : sizes[axis];

      for (uint32_t bit = 1; bit < end; bit *= 2) {
         map->steps[map->step_count++] =
            surface_offset_along(data, axis, bit) ^ surface_offset_along(data, axis, 0);
      }
   }

   /* Steps to the bytes next door make the runs longer instead. */
   map->run = surface_shape_of(data)->bytes;
   for (unsigned i = 0; i < map->step_count && map->run < CACHE_LINE;) {
      if (map->steps[i++] == map->run) {
         map->steps[i - 1] = map->steps[--map->step_count];
         map->run *= 2;
         i = 0;
      }
   }
   for (unsigned i = 0; i < map->step_count; i++)
      map->steps[i] &= ~(uint64_t)(map->run - 1);
}

/* No metadata exists for small blocks, and from GFX10 on only for the last two groups of modes. */
static bool
can_have_metadata(const struct level *l, const struct surface *data)
{
   const unsigned mode = l->is.metadata.swizzle_mode;
   const unsigned order = l->is.metadata.kind == METADATA_DCC ? ADDR_SW_64KB_R_X : ADDR_SW_64KB_Z_X;

   if (data->block_shift || data->block_mask < 0xfff || mode < ADDR_SW_4KB_Z)
      return false;
   return chip.level < GFX10 || mode == order || (chip.level >= GFX11 && mode == order + 4);
}

static void
measure(struct level *l, const struct surface *data)
{
   const enum metadata_kind kind = l->is.metadata.kind;
   const unsigned tail = surface_first_level_in_tail(data), level = l->is.level;
   ADDR2_META_MIP_INFO mips[SURFACE_MAX_LEVELS] = {0};
   uint8_t *shift = l->map.shift;

   if (!can_have_metadata(l, data) || (kind == METADATA_DCC && !measure_dcc(l, tail, mips)) ||
       (kind == METADATA_HTILE && !measure_htile(l, tail, mips)))
      addrlib_assertion("it cannot have this metadata");

   /* Of the tail only the first level is compressed, and GFX9's DCC leaves that out too. */
   l->has_keys = !mips[level].inMiptail || ((chip.level >= GFX10 || kind != METADATA_DCC) &&
                                            (!level || !mips[level - 1].inMiptail));
   if (!l->has_keys)
      return;

   shift[0] = shift[1] = TILE_SHIFT;
   if (kind == METADATA_DCC) {
      shift[0] = util_logbase2(l->info.compressBlkWidth);
      shift[1] = util_logbase2(l->info.compressBlkHeight);
      shift[2] = util_logbase2(l->info.compressBlkDepth);
      l->map.unaligned_bits = (l->info.dccRamBaseAlign - 1) & data->block_mask;
   }
   l->map.columns = DIV_ROUND_UP(data->width, 1u << shift[0]);
   l->rows = DIV_ROUND_UP(data->height, 1u << shift[1]);
   l->map.slices = sim_alloc(data->slices * sizeof(uint32_t *));
   find_steps(&l->map, data);

   const int64_t first = l->is.shape->levels == 1 ? solve(l, 0, 0, 0, 0) : -1;
   l->has_equation = first >= 0;
   if (l->has_equation)
      l->map.swizzle_bits = (solve(l, 0, 0, 0, UINT32_MAX) ^ first) / 2 & l->map.unaligned_bits;
   else if (kind == METADATA_CMASK)
      addrlib_assertion("addrlib has no CMASK for it");
   else
      lay_out_rows(l, data, &mips[level]);
}

void
key_map_learn(const struct key_map *map, uint32_t x, uint32_t y, uint32_t slice)
{
   const struct level *l = (const struct level *)map;
   const uint64_t column = x >> map->shift[0], row = y >> map->shift[1];
   uint32_t **keys = &map->slices[slice >> map->shift[2]];
   uint64_t offset;

   if (l->has_equation) {
      offset = solve(l, column << map->shift[0], row << map->shift[1], slice, 0);
   } else {
      offset = 2 * (l->origin + slice / l->slab_depth * l->slab_size +
                    (slice % l->slab_depth >> map->shift[2]) * l->plane_size + row * l->row_size +
                    column * (l->is.metadata.kind == METADATA_HTILE ? HTILE_KEY_BYTES : 1));
   }

   if (!*keys)
      *keys = sim_alloc((size_t)l->rows * map->columns * sizeof(uint32_t));
   (*keys)[row * map->columns + column] = (uint32_t)offset + 1;
}

static uint32_t
hash_identity(const void *identity)
{
   return _mesa_hash_data(identity, sizeof(struct identity));
}

static bool
identities_equal(const void *a, const void *b)
{
   return !memcmp(a, b, sizeof(struct identity));
}

const struct key_map *
key_map_get(const struct surface *data, struct metadata_shape metadata)
{
   static struct hash_table *levels;
   const struct identity identity = {surface_shape_of(data), metadata, data->level};

   if (!data->width)
      return NULL;
   if (!levels)
      levels = _mesa_hash_table_create(NULL, hash_identity, identities_equal);

   const struct hash_entry *entry = _mesa_hash_table_search(levels, &identity);
   struct level *l = entry ? entry->data : sim_alloc(sizeof(*l));

   if (!entry) {
      l->is = identity;
      measure(l, data);
      _mesa_hash_table_insert(levels, &l->is, l);
   }
   return l->has_keys ? &l->map : NULL;
}
