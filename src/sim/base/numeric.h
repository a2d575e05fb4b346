/* SPDX-License-Identifier: MIT */

/* Arithmetic that several units share. */

#ifndef SIM_BASE_NUMERIC_H
#define SIM_BASE_NUMERIC_H

#include <math.h>
#include <stdint.h>

#include "util/bitscan.h"
#include "util/half_float.h"
#include "util/u_math.h"

#define I32(x) ((int32_t)(x))
#define I64(x) ((int64_t)(x))
#define U32(x) ((uint32_t)(x))
#define U64(x) ((uint64_t)(x))

/* A comparison holds for a set of these. */
enum {
   REL_LT = 1,
   REL_EQ = 2,
   REL_GT = 4,
   REL_UNORDERED = 8
};

#define RELATION(a, b)                                                                             \
   ((a) < (b) ? REL_LT : (a) == (b) ? REL_EQ : (a) > (b) ? REL_GT : REL_UNORDERED)

/* Unlike Mesa's conversions of halves, these have no call and no branch, so loops of them
 * vectorize. */
static inline float
half_value(uint32_t bits)
{
   const uint32_t magnitude = bits & 0x7fff, rebias = (127 - 15) << 23;
   const uint32_t normal = (magnitude << 13) + rebias + (rebias & -U32(magnitude >= 0x7c00));
   const uint32_t small = fui((float)I32(magnitude) * 0x1p-24f), is_small = -U32(magnitude < 0x400);

   return uif((bits & 0x8000) << 16 | (small & is_small) | (normal & ~is_small));
}

static inline uint32_t
half_bits(float value, bool toward_zero)
{
   const uint32_t magnitude = fui(value) & 0x7fffffff, rebias = (127 - 15) << 23;
   const uint32_t rounding = toward_zero ? 0 : 0xfff + (magnitude >> 13 & 1);
   const uint32_t largest = toward_zero && magnitude < 0x7f800000 ? 0x7bff : 0x7c00;
   const uint32_t normal = MIN2((magnitude - rebias + rounding) >> 13, largest);

   /* Adding a half leaves a denormal's rounded bits at the bottom. */
   const uint32_t nearest = fui(uif(magnitude) + 0.5f) - fui(0.5f);
   const uint32_t too_big = toward_zero & ((float)I32(nearest) * 0x1p-24f > uif(magnitude));
   const uint32_t is_small = -U32(magnitude < fui(0x1p-14f));
   const uint32_t nan = magnitude > 0x7f800000 ? 0x200 | (magnitude >> 13 & 0x3ff) : 0;

   return (fui(value) >> 16 & 0x8000) | ((nearest - too_big) & is_small) | (normal & ~is_small) |
          nan;
}

static inline uint32_t
pack_halves_rtz(float low, float high)
{
   return half_bits(low, true) | half_bits(high, true) << 16;
}

/* Truncates and saturates. NaN gives 0. */
static inline uint32_t
to_integer(double value, double low, double high)
{
   return isnan(value) ? 0 : U32(I64(CLAMP(value, low, high)));
}

#define TO_I32(x) to_integer(x, INT32_MIN, INT32_MAX)
#define TO_U32(x) to_integer(x, 0, UINT32_MAX)

static inline uint64_t
low_bits(unsigned count)
{
   return count >= 64 ? UINT64_MAX : (1ull << count) - 1;
}

static inline uint64_t
extract_unsigned(uint64_t value, unsigned offset, unsigned width)
{
   return (value >> offset) & low_bits(width);
}

static inline int64_t
extract_signed(int64_t value, unsigned offset, unsigned width)
{
   width = MIN2(width, 64);
   return width ? I64(U64(value >> offset) << (64 - width)) >> (64 - width) : 0;
}

static inline uint64_t
whole_quads(uint64_t mask)
{
   return ((mask | mask >> 1 | mask >> 2 | mask >> 3) & 0x1111111111111111ull) * 15;
}

/* These give -1 if there is no such bit. */
static inline uint32_t
first_one(uint64_t value)
{
   return value ? U32(__builtin_ctzll(value)) : UINT32_MAX;
}

static inline uint32_t
leading_zeros(uint64_t value, unsigned bits)
{
   return value ? bits - util_last_bit64(value) : UINT32_MAX;
}

static inline uint32_t
leading_signs(int64_t value, unsigned bits)
{
   return leading_zeros(value < 0 ? ~value : value, bits);
}

/* A NaN loses to a number, and -0 is below +0. */
static inline double
min_number(double a, double b)
{
   return isnan(a) || b < a || (a == b && signbit(b)) ? b : a;
}

static inline double
max_number(double a, double b)
{
   return isnan(a) || b > a || (a == b && signbit(a)) ? b : a;
}

/* A NaN wins. */
static inline double
minimum(double a, double b)
{
   return isnan(a) || isnan(b) ? NAN : min_number(a, b);
}

static inline double
maximum(double a, double b)
{
   return isnan(a) || isnan(b) ? NAN : max_number(a, b);
}

#endif
