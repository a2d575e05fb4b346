/* SPDX-License-Identifier: MIT */

#include "surface/compression.h"

#include <string.h>

#include "util/u_math.h"

#include "chip/chip.h"

/* Mesa's ac_descriptors.h has these, but for the two of compressed blocks, which are ours. */
enum {
   DCC_0000 = 0x00,
   DCC_COMPRESSED = 0x66,
   DCC_PLAIN = 0xff,

   GFX9_DCC_SINGLE = 0x10,
   GFX9_DCC_REGISTER = 0x20,
   GFX9_DCC_ALPHA_1 = 0x40,
   GFX9_DCC_COLOR_1 = 0x80,

   GFX11_DCC_SINGLE = 0x01,
   GFX11_DCC_1111 = 0x02,
   GFX11_DCC_1111_FP16 = 0x04,
   GFX11_DCC_1111_FP32 = 0x06,
   GFX11_DCC_0001 = 0x08,
   GFX11_DCC_1110 = 0x0a,

   STENCIL_COMPRESSED = 2,
   SHADER_MAX_PLANES = 4,
};

/* Before GFX11, DCC's encoding depends on the sizes of the channels and on whether they are floats.
 */
static uint8_t
scramble_of(const struct compression *c)
{
   const struct format *f = &c->format;

   if (c->kind != COMPRESSION_DCC || chip.level >= GFX11)
      return COMPRESSION_SCRAMBLE;
   return 0x80 | (f->type == TYPE_FLOAT) << 6 | f->bits[0];
}

void
compression_init(struct compression *c, const struct surface *data, struct metadata_shape shape)
{
   static const struct {
      uint8_t metadata, bit, mask, compressed;
   } kinds[] = {
      [COMPRESSION_DCC] = {METADATA_DCC, 0, 0xff, DCC_COMPRESSED},
      [COMPRESSION_CMASK] = {METADATA_CMASK, 2, 3},
      [COMPRESSION_FMASK] = {METADATA_CMASK, 0, 3},
      [COMPRESSION_DEPTH] = {METADATA_HTILE, 0, 15, 1},
      [COMPRESSION_STENCIL] = {METADATA_HTILE, 8, 3, STENCIL_COMPRESSED},
   };

   shape.kind = kinds[c->kind].metadata;
   shape.rb_aligned &= chip.level < GFX10;
   c->map = key_map_get(data, shape);
   c->key_bit = kinds[c->kind].bit;
   c->key_mask = kinds[c->kind].mask;
   c->plain = c->kind == COMPRESSION_FMASK ? util_logbase2(shape.samples) : c->key_mask;
   c->compressed = kinds[c->kind].compressed ?: c->plain;
   c->scramble = scramble_of(c);
}

static enum block_state
dcc_state(const struct compression *c, unsigned key)
{
   if (chip.level >= GFX11) {
      return key == GFX11_DCC_SINGLE                 ? BLOCK_SINGLE
             : key <= GFX11_DCC_1110 && key % 2 == 0 ? BLOCK_CONSTANT
                                                     : BLOCK_FOREIGN;
   }

   if (key == GFX9_DCC_REGISTER && !c->for_shader)
      return BLOCK_REGISTER;
   if (key == GFX9_DCC_SINGLE && chip.level >= GFX10)
      return BLOCK_SINGLE;
   return key & ~(GFX9_DCC_ALPHA_1 | GFX9_DCC_COLOR_1) ? BLOCK_FOREIGN : BLOCK_CONSTANT;
}

enum block_state
compression_state(const struct compression *c, unsigned key)
{
   if (key == c->plain)
      return BLOCK_PLAIN;

   switch (c->kind) {
   case COMPRESSION_DCC:
      return key == DCC_COMPRESSED ? BLOCK_COMPRESSED : dcc_state(c, key);
   case COMPRESSION_CMASK:
      return key ? BLOCK_FOREIGN : BLOCK_REGISTER;
   case COMPRESSION_FMASK:
      /* RADV starts every sample count with all bits set. */
      return key ? BLOCK_PLAIN : BLOCK_CONSTANT;
   default:
      if (key == HTILE_CLEARED)
         return c->for_shader ? BLOCK_CONSTANT : BLOCK_REGISTER;
      return c->for_shader && key > SHADER_MAX_PLANES ? BLOCK_FOREIGN : BLOCK_COMPRESSED;
   }
}

static void
gfx9_dcc_constant(const struct compression *c, unsigned key, uint32_t texel[4])
{
   const struct format *f = &c->format;
   const uint32_t one = f->type == TYPE_UINT   ? UINT32_MAX
                        : f->type == TYPE_SINT ? INT32_MAX
                                               : fui(1);
   const int alpha = f->channels == 3 ? -1 : c->alpha_is_last ? f->channels - 1 : 0;
   uint32_t channels[4];

   for (int i = 0; i < 4; i++)
      channels[i] = key & (i == alpha ? GFX9_DCC_ALPHA_1 : GFX9_DCC_COLOR_1) ? one : 0;
   format_pack(f, channels, texel);
}

static void
gfx11_dcc_constant(const struct compression *c, unsigned key, uint32_t texel[4])
{
   /* With two bytes or four, alpha is the last byte. */
   const unsigned bytes = c->format.bytes, alpha_bytes = MAX2(bytes / 4, 1);

   for (unsigned i = 0; i < 4; i++) {
      texel[i] = key == GFX11_DCC_1111_FP16   ? 0x3c003c00
                 : key == GFX11_DCC_1111_FP32 ? fui(1)
                 : key == GFX11_DCC_0001      ? 0
                                              : UINT32_MAX;
   }
   if (key >= GFX11_DCC_0001)
      memset((uint8_t *)texel + bytes - alpha_bytes, key == GFX11_DCC_0001 ? 0xff : 0, alpha_bytes);
}

void
compression_constant(const struct compression *c, unsigned key, uint8_t last_byte,
                     uint32_t texel[4])
{
   memset(texel, 0, 4 * sizeof(*texel));

   /* The texture unit takes cleared depth for 0 or 1, by the top bit of the tile's range. */
   if (c->kind == COMPRESSION_DEPTH && last_byte & 0x80)
      texel[0] = c->format.bytes == 2 ? 0xffff : c->format.bits[0] == 32 ? fui(1) : 0xffffff;
   else if (c->kind == COMPRESSION_DCC && key != DCC_0000)
      (chip.level >= GFX11 ? gfx11_dcc_constant : gfx9_dcc_constant)(c, key, texel);
}
