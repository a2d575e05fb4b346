/* SPDX-License-Identifier: MIT */

#include "surface/format.h"

#include <math.h>
#include <string.h>

#include "util/u_math.h"

/* These rely on the header above. */
#include "util/format/u_format.h"
#include "util/format_r11g11b10f.h"
#include "util/format_rgb9e5.h"
#include "util/format_srgb.h"

#include "base/numeric.h"
#include "base/speed.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "chip/format_codes.h"

/* Channel widths by IMG_DATA_FORMAT. The hardware's names list them from the highest bit down. */
static const uint8_t layouts[][4] = {
   [1] = {8},
   [2] = {16},
   [3] = {8, 8},
   [4] = {32},
   [5] = {16, 16},
   [6] = {11, 11, 10},
   [7] = {10, 11, 11},
   [8] = {2, 10, 10, 10},
   [9] = {10, 10, 10, 2},
   [10] = {8, 8, 8, 8},
   [11] = {32, 32},
   [12] = {16, 16, 16, 16},
   [13] = {32, 32, 32},
   [14] = {32, 32, 32, 32},
   [16] = {5, 6, 5},
   [17] = {5, 5, 5, 1},
   [18] = {1, 5, 5, 5},
   [19] = {4, 4, 4, 4},
   [LAYOUT_8_24] = {24, 8},
   [LAYOUT_24_8] = {8, 24},
   [LAYOUT_X24_8_32] = {32, 8},
   [LAYOUT_5_9_9_9] = {9, 9, 9},
   [57] = {4, 4},
   [LAYOUT_S8_16] = {8},
   [LAYOUT_S8_32] = {8},
};

struct format
format_of_fmask(unsigned samples, unsigned fragments)
{
   if (samples != fragments || samples < 2 || samples > 8)
      stop_unsupported("FMASK for %u samples and %u fragments (EQAA)", samples, fragments);

   return (struct format){LAYOUT_FMASK, TYPE_UINT, .bytes = samples == 8 ? 4 : 1, .channels = 1,
                          .bits = {samples / 2, samples}};
}

struct format
format_from_fields(unsigned layout, unsigned type)
{
   struct format format = {.layout = layout, .type = type, .clamps_reference = type == TYPE_UNORM};
   if (layout == LAYOUT_INVALID)
      return format;

   if (layout == LAYOUT_FMASK) {
      static const uint8_t counts[16][2] = {{2, 1}, {4, 1},  {8, 1}, {2, 2},  {4, 2},
                                            {4, 4}, {16, 1}, {8, 2}, {16, 2}, {8, 4},
                                            {8, 8}, {16, 4}, {16, 8}};
      return format_of_fmask(counts[type % 16][0], counts[type % 16][1]);
   }
   if (format_has_blocks(&format)) {
      format.bytes = layout == LAYOUT_BC1 || layout == LAYOUT_BC4 ? 8 : 16;
      return format;
   }

   if (layout >= ARRAY_SIZE(layouts) || !layouts[layout][0])
      stop_unsupported("data format %u (ETC, ASTC or subsampled)", layout);
   if (type > TYPE_SINT && type != TYPE_FLOAT && type != TYPE_SRGB)
      stop_unsupported("number format %u", type);

   unsigned bits = 0;
   for (; format.channels < 4 && layouts[layout][format.channels]; format.channels++)
      bits += format.bits[format.channels] = layouts[layout][format.channels];
   format.bytes = bits > 16 ? align(bits, 32) / 8 : bits / 8;
   return format;
}

struct format
format_from_code(unsigned code)
{
   const struct format_code *entry =
      &(chip.level >= GFX11 ? format_codes_GFX11 : format_codes_GFX10)[code % FORMAT_CODE_COUNT];

   if (code && !entry->layout)
      stop_unsupported("format %u (%s)", code, entry->name ? entry->name : "undefined");

   struct format format = format_from_fields(entry->layout, entry->type);
   format.clamps_reference |= entry->clamp;
   return format;
}

static enum format_type
channel_type(const struct format *format, unsigned channel)
{
   const bool packed_depth = format->layout >= LAYOUT_8_24 && format->layout <= LAYOUT_X24_8_32;
   if (packed_depth && format->bits[channel] == 8)
      return TYPE_UINT;

   /* The last of two or four channels is alpha, which has no gamma. */
   if (format->type == TYPE_SRGB && channel > 0 && channel == format->channels - 1u)
      return TYPE_UNORM;
   return format->type;
}

ALWAYS_INLINE static uint32_t
decode_float(uint32_t raw, unsigned bits)
{
   switch (bits) {
   case 32:
      return raw;
   case 16:
      return fui(half_value(raw));
   case 11:
      return fui(uf11_to_f32(raw));
   case 10:
      return fui(uf10_to_f32(raw));
   default:
      stop_unsupported("a %u-bit float channel", bits);
   }
}

ALWAYS_INLINE static uint32_t
encode_float(uint32_t value, unsigned bits)
{
   switch (bits) {
   case 32:
      return value;
   case 16:
      return half_bits(uif(value), false);
   case 11:
      return f32_to_uf11(uif(value));
   case 10:
      return f32_to_uf10(uif(value));
   default:
      stop_unsupported("a %u-bit float channel", bits);
   }
}

ALWAYS_INLINE static uint32_t
decode(enum format_type type, uint32_t raw, unsigned bits)
{
   const double max = (double)BITFIELD64_MASK(bits);
   const int32_t sraw = I32(extract_signed(raw, 0, bits));

   switch (type) {
   case TYPE_UNORM:
      return fui(bits <= 24 ? (float)I32(raw) / (float)max : (float)(raw / max));
   case TYPE_SRGB:
      return fui(util_format_srgb_to_linear_float((float)(raw / max)));
   case TYPE_SNORM:
      return fui(fmaxf((float)(sraw / ((max - 1) / 2)), -1));
   case TYPE_USCALED:
      return fui((float)raw);
   case TYPE_SSCALED:
      return fui((float)sraw);
   case TYPE_SINT:
      return sraw;
   case TYPE_FLOAT:
      return decode_float(raw, bits);
   default:
      return raw;
   }
}

/* Clamps and rounds to nearest even. NaN gives 0. */
static int64_t
quantize(double value, double low, double high)
{
   return isnan(value) ? 0 : llrint(CLAMP(value, low, high));
}

uint32_t
float_to_snorm(float value, unsigned bits)
{
   const double max = (double)BITFIELD64_MASK(bits - 1);
   return (uint32_t)(quantize(value * max, -max, max) & BITFIELD64_MASK(bits));
}

ALWAYS_INLINE static uint32_t
encode(enum format_type type, uint32_t value, unsigned bits)
{
   const int64_t max = (int64_t)BITFIELD64_MASK(bits), smax = max / 2, smin = -smax - 1;

   switch (type) {
   case TYPE_UNORM:
      return float_to_unorm(uif(value), bits);
   case TYPE_SRGB:
      return float_to_unorm(util_format_linear_to_srgb_float(uif(value)), bits);
   case TYPE_SNORM:
      return float_to_snorm(uif(value), bits);
   case TYPE_USCALED:
      return (uint32_t)quantize(uif(value), 0, (double)max);
   case TYPE_SSCALED:
      return (uint32_t)(quantize(uif(value), (double)smin, (double)smax) & max);
   case TYPE_SINT:
      return (uint32_t)(CLAMP((int32_t)value, smin, smax) & max);
   case TYPE_FLOAT:
      return encode_float(value, bits);
   default:
      return (uint32_t)MIN2(value, max);
   }
}

void
format_unpack(const struct format *format, const void *texel, uint32_t channels[4])
{
   uint32_t words[4] = {0};
   copy_small(words, texel, format->bytes);

   if (format->layout == LAYOUT_5_9_9_9) {
      float rgb[3];
      rgb9e5_to_float3(words[0], rgb);
      memcpy(channels, rgb, sizeof(rgb));
   } else if (format->layout == LAYOUT_FMASK) {
      channels[0] = 0;
      for (unsigned i = 0; i < format_fmask_samples(format); i++)
         channels[0] |= (words[0] >> i * format->bits[0] & BITFIELD_MASK(format->bits[0])) << 4 * i;
   } else {
      for (unsigned c = 0, bit = 0; c < format->channels; bit += format->bits[c++]) {
         const uint32_t raw = (words[bit / 32] >> bit % 32) & BITFIELD_MASK(format->bits[c]);
         channels[c] = decode(channel_type(format, c), raw, format->bits[c]);
      }
   }

   for (unsigned c = format->channels; c < 4; c++)
      channels[c] = c < 3 || !format->bytes ? 0 : format_is_integer(format) ? 1 : fui(1.0f);
}

void
format_unpack_block(const struct format *format, const void *block, unsigned x, unsigned y,
                    uint32_t channels[4])
{
   /* Unsigned, signed and sRGB. */
   static const enum pipe_format formats[][3] = {
      {PIPE_FORMAT_DXT1_RGBA, PIPE_FORMAT_NONE, PIPE_FORMAT_DXT1_SRGBA},
      {PIPE_FORMAT_DXT3_RGBA, PIPE_FORMAT_NONE, PIPE_FORMAT_DXT3_SRGBA},
      {PIPE_FORMAT_DXT5_RGBA, PIPE_FORMAT_NONE, PIPE_FORMAT_DXT5_SRGBA},
      {PIPE_FORMAT_RGTC1_UNORM, PIPE_FORMAT_RGTC1_SNORM},
      {PIPE_FORMAT_RGTC2_UNORM, PIPE_FORMAT_RGTC2_SNORM},
      {PIPE_FORMAT_BPTC_RGB_UFLOAT, PIPE_FORMAT_BPTC_RGB_FLOAT},
      {PIPE_FORMAT_BPTC_RGBA_UNORM, PIPE_FORMAT_NONE, PIPE_FORMAT_BPTC_SRGBA},
   };
   const unsigned kind = format->type == TYPE_SRGB ? 2 : format->type;
   const enum pipe_format decoder = kind < 3 ? formats[format->layout - LAYOUT_BC1][kind] : 0;

   if (!decoder)
      stop_unsupported("data format %u with number format %u", format->layout, format->type);
   util_format_fetch_rgba_func(decoder)(channels, block, x % 4, y % 4);
}

void
format_pack(const struct format *format, const uint32_t channels[4], void *texel)
{
   uint32_t words[4] = {0};

   if (format_has_blocks(format) || format->layout == LAYOUT_FMASK)
      stop_fault("BAD-SURFACE", "a store in a block-compressed format, or in FMASK's");

   if (format->layout == LAYOUT_5_9_9_9) {
      words[0] = float3_to_rgb9e5((float[]){uif(channels[0]), uif(channels[1]), uif(channels[2])});
   } else {
      for (unsigned c = 0, bit = 0; c < format->channels; bit += format->bits[c++])
         words[bit / 32] |= encode(channel_type(format, c), channels[c], format->bits[c])
                            << bit % 32;
   }
   copy_small(texel, words, format->bytes);
}

static bool
has_separate_channels(const struct format *format)
{
   return format->bytes && format->layout < LAYOUT_5_9_9_9;
}

#define FOR_EACH_LANE for (size_t i = first; i < end; i++)

/* With constants for the usual types and sizes, the compiler vectorizes the loop. */
#define CONVERT_LANES(convert)                                                                     \
   if (type == TYPE_UNORM && bits == 8)                                                            \
      FOR_EACH_LANE row[i] = convert(TYPE_UNORM, row[i], 8);                                       \
   else if (type == TYPE_FLOAT && bits == 16)                                                      \
      FOR_EACH_LANE row[i] = convert(TYPE_FLOAT, row[i], 16);                                      \
   else if (bits < 32 || (type != TYPE_FLOAT && type != TYPE_UINT && type != TYPE_SINT))           \
   FOR_EACH_LANE row[i] = convert(type, row[i], bits)

static void
convert_one_by_one(const struct format *format, format_rows rows, unsigned first, unsigned end,
                   bool pack)
{
   FOR_EACH_LANE
   {
      uint32_t lane[4] = {rows[0][i], rows[1][i], rows[2][i], rows[3][i]};

      if (pack)
         format_pack(format, lane, lane);
      else
         format_unpack(format, lane, lane);
      for (unsigned c = 0; c < 4; c++)
         rows[c][i] = lane[c];
   }
}

VECTORIZED void
format_unpack_lanes(const struct format *format, format_rows rows, unsigned first, unsigned end)
{
   unsigned bit = format->bits[0] + format->bits[1] + format->bits[2] + format->bits[3];

   if (!has_separate_channels(format)) {
      convert_one_by_one(format, rows, first, end, false);
      return;
   }

   for (unsigned c = 4; c-- > 0;) {
      const unsigned bits = format->bits[c];
      const enum format_type type = channel_type(format, c);
      const uint32_t missing = c < 3 ? 0 : format_is_integer(format) ? 1 : fui(1.0f);
      uint32_t *row = rows[c];

      bit -= bits;
      if (!bits) {
         FOR_EACH_LANE row[i] = missing;
      } else {
         FOR_EACH_LANE row[i] = rows[bit / 32][i] >> bit % 32 & BITFIELD_MASK(bits);
         CONVERT_LANES(decode);
      }
   }
}

VECTORIZED void
format_pack_lanes(const struct format *format, format_rows rows, unsigned first, unsigned end)
{
   if (!has_separate_channels(format)) {
      convert_one_by_one(format, rows, first, end, true);
      return;
   }

   for (unsigned c = 0, bit = 0; c < format->channels; bit += format->bits[c++]) {
      const unsigned bits = format->bits[c];
      const enum format_type type = channel_type(format, c);
      const uint32_t kept = bit % 32 ? UINT32_MAX : 0;
      uint32_t *row = rows[c], *dword = rows[bit / 32];

      CONVERT_LANES(encode);
      FOR_EACH_LANE dword[i] = (dword[i] & kept) | row[i] << bit % 32;
   }
}

void
format_swizzle(const struct format *format, unsigned swizzle, uint32_t channels[4])
{
   uint32_t choices[8] = {0, format_is_integer(format) ? 1 : fui(1.0f)};
   memcpy(&choices[4], channels, 4 * sizeof(uint32_t));

   for (unsigned c = 0; c < 4; c++)
      channels[c] = choices[(swizzle >> 3 * c) & 7];
}
