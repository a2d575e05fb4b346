/* SPDX-License-Identifier: MIT */

/* Buffer, image and render target formats, in GFX9's terms: a bit layout and a number type. */

#ifndef SIM_SURFACE_FORMAT_H
#define SIM_SURFACE_FORMAT_H

#include <stdbool.h>
#include <stdint.h>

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

/* The values of IMG_DATA_FORMAT that need more than their bit widths. */
enum {
   LAYOUT_INVALID = 0,
   LAYOUT_8_24 = 20,
   LAYOUT_24_8 = 21,
   LAYOUT_X24_8_32 = 22,
   LAYOUT_5_9_9_9 = 34,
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

static inline bool
format_is_integer(const struct format *format)
{
   return format->type == TYPE_UINT || format->type == TYPE_SINT;
}

/* Channels are the bits of floats, or integers for the integer types. */
void format_unpack(const struct format *format, const void *texel, uint32_t channels[4]);
void format_pack(const struct format *format, const uint32_t channels[4], void *texel);

/* Applies a descriptor's DST_SEL fields, 3 bits each, to what was read. */
void format_swizzle(const struct format *format, unsigned swizzle, uint32_t channels[4]);
/* The inverse, for what is to be written. */
void format_unswizzle(unsigned swizzle, uint32_t channels[4]);

#define SWIZZLE_IDENTITY (4 | 5 << 3 | 6 << 6 | 7 << 9)

uint32_t float_to_unorm(float value, unsigned bits);
uint32_t float_to_snorm(float value, unsigned bits);

#endif
