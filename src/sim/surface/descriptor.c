/* SPDX-License-Identifier: MIT */

#include "surface/descriptor.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"

#define BUF(n, name) REG_SQ_BUF_RSRC_WORD##n##__##name
#define IMG(n, name) REG_SQ_IMG_RSRC_WORD##n##__##name
#define SMP(n, name) REG_SQ_IMG_SAMP_WORD##n##__##name

/* clang-format off */
static const uint16_t buffer_fields[] = {
   BUF(1, BASE_ADDRESS_HI), BUF(1, STRIDE), BUF(1, SWIZZLE_ENABLE), BUF(3, DST_SEL_X),
   BUF(3, DST_SEL_Y), BUF(3, DST_SEL_Z), BUF(3, DST_SEL_W), BUF(3, NUM_FORMAT), BUF(3, DATA_FORMAT),
   BUF(3, FORMAT), BUF(3, INDEX_STRIDE), BUF(3, ADD_TID_ENABLE), BUF(3, OOB_SELECT),

   /* A constant, and where the caches put the data. */
   BUF(3, RESOURCE_LEVEL), BUF(1, CACHE_SWIZZLE), BUF(3, LLC_NOALLOC),
   /* GFX9 has one size of swizzled element, and radeonsi writes it here as on older chips. */
   BUF(3, USER_VM_ENABLE),
   /* GFX12 compresses behind the memory controller. */
   BUF(3, WRITE_COMPRESS_ENABLE), BUF(3, COMPRESSION_EN), BUF(3, COMPRESSION_ACCESS_MODE),
};

static const uint16_t image_fields[] = {
   IMG(1, BASE_ADDRESS_HI), IMG(1, MIN_LOD), IMG(1, DATA_FORMAT), IMG(1, NUM_FORMAT),
   IMG(1, FORMAT), IMG(1, MAX_MIP), IMG(1, BASE_LEVEL), IMG(1, WIDTH_LO), IMG(2, WIDTH),
   IMG(2, WIDTH_HI), IMG(2, HEIGHT), IMG(3, DST_SEL_X), IMG(3, DST_SEL_Y), IMG(3, DST_SEL_Z),
   IMG(3, DST_SEL_W), IMG(3, BASE_LEVEL), IMG(3, LAST_LEVEL), IMG(3, SW_MODE), IMG(3, BC_SWIZZLE),
   IMG(3, TYPE), IMG(3, NO_EDGE_CLAMP),
   IMG(4, DEPTH), IMG(4, PITCH), IMG(4, PITCH_MSB), IMG(4, BC_SWIZZLE),
   IMG(4, BASE_ARRAY), IMG(5, BASE_ARRAY), IMG(5, ARRAY_PITCH), IMG(5, UAV3D), IMG(5, MAX_MIP),
   IMG(5, MIN_LOD_LO), IMG(6, MIN_LOD_HI), IMG(6, COMPRESSION_EN),

   /* A constant, a trade of filter precision for speed, and where the caches put the data. */
   IMG(2, RESOURCE_LEVEL), IMG(2, PERF_MOD), IMG(5, PERF_MOD), IMG(1, BIG_PAGE), IMG(5, BIG_PAGE),
   IMG(1, LLC_NOALLOC), IMG(6, LLC_NOALLOC),
   /* Compression. The sizes of its blocks change no result. */
   IMG(5, META_DATA_ADDRESS), IMG(5, META_PIPE_ALIGNED), IMG(5, META_RB_ALIGNED),
   IMG(6, META_PIPE_ALIGNED), IMG(6, META_DATA_ADDRESS_LO), IMG(6, ALPHA_IS_ON_MSB),
   IMG(6, MAX_UNCOMPRESSED_BLOCK_SIZE), IMG(6, MAX_COMPRESSED_BLOCK_SIZE), IMG(6, ITERATE_256),
   IMG(6, WRITE_COMPRESS_ENABLE), IMG(6, COMPRESSION_ACCESS_MODE),
};

static const uint16_t sampler_fields[] = {
   SMP(0, CLAMP_X), SMP(0, CLAMP_Y), SMP(0, CLAMP_Z), SMP(0, MAX_ANISO_RATIO),
   SMP(0, DEPTH_COMPARE_FUNC), SMP(0, FORCE_UNNORMALIZED), SMP(0, TRUNC_COORD),
   SMP(0, DISABLE_CUBE_WRAP), SMP(0, FILTER_MODE), SMP(0, SKIP_DEGAMMA), SMP(1, MIN_LOD),
   SMP(1, MAX_LOD), SMP(2, LOD_BIAS), SMP(2, XY_MAG_FILTER), SMP(2, XY_MIN_FILTER),
   SMP(2, MIP_FILTER), SMP(3, BORDER_COLOR_PTR), SMP(3, SKIP_DEGAMMA), SMP(3, BORDER_COLOR_TYPE),

   /* Trades of filter precision for speed, and fixes that every driver turns on. */
   SMP(0, ANISO_THRESHOLD), SMP(0, ANISO_BIAS), SMP(2, ANISO_OVERRIDE), SMP(1, PERF_MIP),
   SMP(2, PERF_MIP_LO), SMP(3, PERF_MIP_HI), SMP(0, COMPAT_MODE), SMP(2, FILTER_PREC_FIX),
};
/* clang-format on */

static struct {
   const char *name;
   const uint16_t *fields;
   unsigned field_count, size;
   uint32_t known[8]; /* to begin with, the dwords that are one field */
   bool ready;
} kinds[] = {
   [DESCRIPTOR_BUFFER] = {"a buffer", buffer_fields, ARRAY_SIZE(buffer_fields), 4, {~0u, 0, ~0u}},
   [DESCRIPTOR_IMAGE] = {"an image", image_fields, ARRAY_SIZE(image_fields), 8, {~0u, [7] = ~0u}},
   [DESCRIPTOR_SAMPLER] = {"a sampler", sampler_fields, ARRAY_SIZE(sampler_fields), 4},
};

void
descriptor_check(enum descriptor_kind kind, const uint32_t *dwords)
{
   uint32_t *known = kinds[kind].known;

   for (unsigned i = 0; !kinds[kind].ready && i < kinds[kind].field_count; i++) {
      const struct reg_field *field = &reg_fields[kinds[kind].fields[i]];
      known[field->dword] |= BITFIELD_RANGE(field->shift, field->width);
   }
   kinds[kind].ready = true;

   /* Drivers mark upgraded depth for their shaders in a bit that GFX9 does not read. */
   if (kind == DESCRIPTOR_SAMPLER && chip.level < GFX10)
      known[3] |= BITFIELD_BIT(29);

   for (unsigned i = 0; i < kinds[kind].size; i++) {
      if (dwords[i] & ~known[i])
         stop_unsupported("bits 0x%08x of dword %u of %s descriptor", dwords[i] & ~known[i], i,
                          kinds[kind].name);
   }
}
