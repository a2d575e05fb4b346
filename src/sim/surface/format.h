/* SPDX-License-Identifier: MIT */

/* Buffer, image and render target formats, in GFX9's terms: a bit layout and a number type. */

#ifndef SIM_SURFACE_FORMAT_H
#define SIM_SURFACE_FORMAT_H

#include <stdbool.h>
#include <stdint.h>

#include "util/u_math.h"

/* The values of IMG_NUM_FORMAT. */
enum format_type {
   TYPE_UNORM = 0,
   TYPE_SNORM = 1,
   TYPE_USCALED = 2,
   TYPE_SSCALED = 3,
   TYPE_UINT = 4,
   TYPE_SINT = 5,
   TYPE_FLOAT = 7,
   TYPE_SRGB = 9,
};

/* The values of IMG_DATA_FORMAT that the model names. */
enum {
   LAYOUT_INVALID = 0,
   LAYOUT_8_8_8_8 = 10,
   LAYOUT_16_16_16_16 = 12,
   LAYOUT_8_24 = 20,
   LAYOUT_24_8 = 21,
   LAYOUT_X24_8_32 = 22,
   LAYOUT_5_9_9_9 = 34,
   LAYOUT_BC1 = 35,
   LAYOUT_BC4 = 38,
   LAYOUT_BC7 = 41,
   LAYOUT_FMASK = 45,
   LAYOUT_S8_16 = 59, /* stencil beside 16-bit depth, */
   LAYOUT_S8_32 = 60, /* and beside 32-bit depth */
};

struct format {
   uint8_t layout;
   uint8_t type;
   uint8_t bytes; /* 0 for the invalid format, which reads as 0 and drops writes */
   uint8_t channels;
   uint8_t bits[4];       /* from the lowest bit up */
   bool clamps_reference; /* of a depth comparison, to [0, 1] */
};

/* These stop the run on a format that is not modelled. */
struct format format_from_fields(unsigned layout, unsigned type);
struct format format_from_code(unsigned code); /* GFX10 and later */

/* It says which fragment each sample has, and reads as one integer with four bits a sample. */
struct format format_of_fmask(unsigned samples, unsigned fragments);

static inline unsigned
format_fmask_samples(const struct format *format)
{
   return format->bits[1];
}

static inline bool
format_is_integer(const struct format *format)
{
   return format->type == TYPE_UINT || format->type == TYPE_SINT;
}

/* Such a format has `bytes` for each block of 4 x 4 texels, and can only be read from an image. */
static inline bool
format_has_blocks(const struct format *format)
{
   return format->layout >= LAYOUT_BC1 && format->layout <= LAYOUT_BC7;
}

void format_unpack_block(const struct format *format, const void *block, unsigned x, unsigned y,
                         uint32_t channels[4]);

/* Channels are the bits of floats, or integers for the integer types. */
void format_unpack(const struct format *format, const void *texel, uint32_t channels[4]);
void format_pack(const struct format *format, const uint32_t channels[4], void *texel);

/* The same for lanes `first` up to `end` of a wave, in place: each row is a dword of the texels on
 * one side, and a channel on the other. */
typedef uint32_t format_rows[4][64];
void format_unpack_lanes(const struct format *format, format_rows rows, unsigned first,
                         unsigned end);
void format_pack_lanes(const struct format *format, format_rows rows, unsigned first, unsigned end);

/* Applies a descriptor's DST_SEL fields, 3 bits each, to what was read. */
void format_swizzle(const struct format *format, unsigned swizzle, uint32_t channels[4]);

#define SWIZZLE_IDENTITY (4 | 5 << 3 | 6 << 6 | 7 << 9)

/* Clamps and rounds to nearest even. NaN gives 0. */
static inline uint32_t
float_to_unorm(float value, unsigned bits)
{
   const double max = (double)((1ull << bits % 64) - 1);
   const float positive = value > 0 ? value : 0, clamped = positive < 1 ? positive : 1;

   /* The sum has the integer in its lowest bits. */
   return (uint32_t)dui(clamped * max + 0x1p52);
}

uint32_t float_to_snorm(float value, unsigned bits);

#endif
