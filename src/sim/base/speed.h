/* SPDX-License-Identifier: MIT */

/* What the model's inner loops ask of the host's compiler. */

#ifndef SIM_BASE_SPEED_H
#define SIM_BASE_SPEED_H

#include <stdint.h>
#include <string.h>

#include "util/macros.h"

/* For a function that loops over a wave's lanes: it is built a second time, for AVX2 and FMA, and
 * the dynamic linker picks. Both give the same results. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define VECTORIZED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define VECTORIZED
#endif

/* A load is slow after smaller stores of its bytes, and memcpy() would make such. These move whole
 * vectors. */
typedef uint32_t four_words __attribute__((vector_size(16), aligned(4)));
typedef uint32_t eight_words __attribute__((vector_size(32), aligned(4)));
typedef int32_t four_ints __attribute__((vector_size(16), aligned(4)));
typedef float four_floats __attribute__((vector_size(16), aligned(4)));
typedef double four_doubles __attribute__((vector_size(32), aligned(8)));

static inline void
copy_32_lanes(uint32_t *to, const uint32_t *from)
{
   for (size_t i = 0; i < 4; i++)
      ((volatile eight_words *)to)[i] = ((const eight_words *)from)[i];
}

/* Gathers that bit of 64 bytes. */
static inline uint64_t
bit_of_each_byte(const uint8_t bytes[64], unsigned bit)
{
   uint64_t mask = 0;

   for (size_t i = 0; i < 64; i += 8) {
      uint64_t eight;

      memcpy(&eight, bytes + i, sizeof(eight));
      mask |= (eight >> bit & 0x0101010101010101ull) * 0x0102040810204080ull >> 56 << i;
   }
   return mask;
}

/* GCC 12 makes two conversions of __builtin_convertvector(), and one of this. */
ALWAYS_INLINE static void
add_weighted(four_doubles *sum, double weight, four_floats v)
{
   *sum += weight * (four_doubles){v[0], v[1], v[2], v[3]};
}

/* memcpy(), without the call for the sizes that texels have. */
static inline void
copy_small(void *to, const void *from, size_t size)
{
   if (size == 4)
      memcpy(to, from, 4);
   else if (size == 8)
      memcpy(to, from, 8);
   else if (size == 1)
      memcpy(to, from, 1);
   else
      memcpy(to, from, size);
}

#endif
