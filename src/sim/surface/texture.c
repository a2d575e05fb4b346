/* SPDX-License-Identifier: MIT */

#include "surface/texture.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "memory/vm.h"
#include "surface/descriptor.h"

#define TYPE_FIRST_IMAGE 8

/* A field that moved is the OR of its places, as each generation has just one of them. */
static void
decode_shape(struct texture *t, const uint32_t *desc)
{
   struct surface_shape *shape = &t->shape;
   const unsigned max_mip = IMG_FIELD(desc, 5, MAX_MIP) | IMG_FIELD(desc, 1, MAX_MIP);
   const unsigned depth = IMG_FIELD(desc, 4, DEPTH);

   shape->width = 1 + (IMG_FIELD(desc, 2, WIDTH) | IMG_FIELD(desc, 1, WIDTH_LO) |
                       IMG_FIELD(desc, 2, WIDTH_HI) << 2);
   shape->height = 1 + IMG_FIELD(desc, 2, HEIGHT);
   shape->slices = 1 + depth;
   shape->swizzle_mode = IMG_FIELD(desc, 3, SW_MODE);
   shape->bytes = t->format.bytes;
   shape->block_shift = format_has_blocks(&t->format) ? 2 : 0;
   shape->rounds_up = IMG_FIELD(desc, 3, NO_EDGE_CLAMP);
   shape->is_3d = t->dim == DIM_3D;

   if (t->dim >= DIM_2D_MSAA) {
      shape->samples = 1u << MIN2(t->last_level, 4);
      shape->levels = 1;
      t->first_level = t->last_level = 0;
   } else {
      shape->samples = 1;
      shape->levels = max_mip + 1;
   }

   /* From GFX10.3, an image that is no array has its pitch in the depth field. */
   if (chip.level >= GFX10_3 && t->dim <= DIM_2D && !shape->swizzle_mode && !max_mip) {
      const unsigned high = IMG_FIELD(desc, 4, PITCH_MSB) << (chip.level >= GFX12 ? 14 : 13);
      if ((depth | high) >= DIV_ROUND_UP(shape->width, 1u << shape->block_shift) &&
          !t->first_slice) {
         shape->pitch = (depth | high) + 1;
         shape->slices = 1;
      }
   } else if (chip.level < GFX10 && !shape->swizzle_mode && !max_mip) {
      shape->pitch = IMG_FIELD(desc, 4, PITCH) + 1;
   }
}

/* A descriptor does not say which metadata it points to. Only depth and stencil have Z order in 2D.
 */
static void
decode_compression(struct texture *t, const uint32_t *desc)
{
   const struct format *f = &t->format;
   const bool z_order = t->shape.swizzle_mode % 4 == 0 && !t->shape.is_3d;
   const enum compression_kind kind = f->layout == LAYOUT_FMASK ? COMPRESSION_FMASK
                                      : !z_order                ? COMPRESSION_DCC
                                      : f->bytes == 1           ? COMPRESSION_STENCIL
                                                                : COMPRESSION_DEPTH;

   t->compressed = true;
   t->compresses_stores = IMG_FIELD(desc, 6, WRITE_COMPRESS_ENABLE);
   t->compression = (struct compression){
      .metadata = chip.level >= GFX10
                     ? (uint64_t)desc[7] << 16 | IMG_FIELD(desc, 6, META_DATA_ADDRESS_LO) << 8
                     : reg_address(desc[7], IMG_FIELD(desc, 5, META_DATA_ADDRESS)),
      .kind = kind,
      .format = *f,
      .alpha_is_last = IMG_FIELD(desc, 6, ALPHA_IS_ON_MSB),
      .for_shader = true,
      .ignored_by_stores = chip.level < GFX10,
   };
   t->metadata = (struct metadata_shape){
      .pipe_aligned = IMG_FIELD(desc, 5, META_PIPE_ALIGNED) | IMG_FIELD(desc, 6, META_PIPE_ALIGNED),
      .rb_aligned = IMG_FIELD(desc, 5, META_RB_ALIGNED),
      .swizzle_mode = t->shape.swizzle_mode,
      .bytes = kind != COMPRESSION_STENCIL ? f->bytes
               : f->layout == LAYOUT_S8_16 ? 2
                                           : 4,
      .samples = kind == COMPRESSION_FMASK ? format_fmask_samples(f) : t->shape.samples,
   };
}

void
texture_decode(struct texture *t, const uint32_t desc[8])
{
   const unsigned type = IMG_FIELD(desc, 3, TYPE);
   const unsigned min_lod_low = reg_fields[REG_SQ_IMG_RSRC_WORD5__MIN_LOD_LO].width;

   memset(t, 0, offsetof(struct texture, levels));
   t->swizzle = desc[3] & 0xfff;
   if (type < TYPE_FIRST_IMAGE)
      return;

   t->dim = type - TYPE_FIRST_IMAGE;
   t->format = chip.level >= GFX10 ? format_from_code(IMG_FIELD(desc, 1, FORMAT))
                                   : format_from_fields(IMG_FIELD(desc, 1, DATA_FORMAT),
                                                        IMG_FIELD(desc, 1, NUM_FORMAT));
   if (!t->format.bytes)
      return;

   descriptor_check(DESCRIPTOR_IMAGE, desc);

   t->base = reg_address(desc[0], IMG_FIELD(desc, 1, BASE_ADDRESS_HI));
   t->border_swizzle = IMG_FIELD(desc, 3, BC_SWIZZLE) | IMG_FIELD(desc, 4, BC_SWIZZLE);
   t->first_level = IMG_FIELD(desc, 3, BASE_LEVEL) | IMG_FIELD(desc, 1, BASE_LEVEL);
   t->last_level = IMG_FIELD(desc, 3, LAST_LEVEL);
   t->min_lod = (float)(IMG_FIELD(desc, 1, MIN_LOD) | IMG_FIELD(desc, 5, MIN_LOD_LO) |
                        IMG_FIELD(desc, 6, MIN_LOD_HI) << min_lod_low) /
                256;

   const bool sliced_3d =
      chip.level >= GFX10 && (IMG_FIELD(desc, 5, ARRAY_PITCH) | IMG_FIELD(desc, 5, UAV3D));
   if (t->dim != DIM_3D || sliced_3d)
      t->first_slice = IMG_FIELD(desc, 4, BASE_ARRAY) | IMG_FIELD(desc, 5, BASE_ARRAY);

   decode_shape(t, desc);

   /* A cube's last slice may name any face of its last layer. */
   if (t->dim == DIM_CUBE)
      t->shape.slices =
         t->first_slice +
         util_align_npot(MAX2(t->shape.slices, t->first_slice + 1) - t->first_slice, 6);

   /* A sliced view gives the depth of its own level. */
   if (t->dim == DIM_3D && sliced_3d)
      t->shape.slices <<= MIN2(t->first_level, 13 - util_logbase2(MIN2(t->shape.slices, 8192)));

   /* On GFX12 the page says whether it is compressed, and the bit whether the shader knows. */
   if (chip.level >= GFX12)
      t->compression.bypassed = !IMG_FIELD(desc, 6, COMPRESSION_EN) && vm_is_compressed(t->base);
   else if (IMG_FIELD(desc, 6, COMPRESSION_EN))
      decode_compression(t, desc);
}

const struct plane *
texture_learn_level(struct texture *t, unsigned level)
{
   static const struct plane nothing;
   const uint64_t index = (uint64_t)t->first_level + level;

   if (!t->format.bytes || index > t->last_level || index >= SURFACE_MAX_LEVELS)
      return &nothing;

   struct plane *p = &t->levels[level];
   *p = (struct plane){surface_get(&t->shape, t->base, index), t->compression};
   if (t->compressed) {
      compression_init(&p->compression, &p->surface, t->metadata);
      if (!t->compresses_stores)
         p->compression.compressed = p->compression.plain;
   }
   t->levels_known |= BITFIELD_BIT(level);
   return p;
}

void
texture_span(struct texture *t, uint64_t *low, uint64_t *high)
{
   if (t->format.bytes && !t->high) {
      const struct surface s = surface_get(&t->shape, t->base, 0);

      t->low = s.base & ~s.block_mask;
      t->high = t->low + surface_size(&s);
   }
   *low = t->low;
   *high = t->high;
}
