/* SPDX-License-Identifier: MIT */

/* prelude.glsl in C. */

#ifndef SHADER_TWINS_H
#define SHADER_TWINS_H

#include <string.h>

#include "cases/framework/grid.h"

#define SHADE_ROUNDS 6
#define PAINT_SIZE 16
#define PAINT_LEVELS 3

struct invocation {
   struct test *t;
   const void *data;
   int x, y;
   uint32_t id, coverage;
   unsigned z; /* in 256ths */
};

static inline uint32_t *
cell(const struct grid *grid, const struct invocation *in, unsigned layer)
{
   return &grid->expected[(layer * grid->size + in->y) * grid->size + in->x];
}

static inline uint32_t
hash(uint32_t x)
{
   x = (x ^ x >> 15) * 0x2c1b3c6du;
   return x ^ x >> 13;
}

static inline uint32_t
noise(const struct invocation *in, uint32_t salt)
{
   return hash(in->id * 0x9e3779b1u + (in->y << 12 | in->x) * 0x01000193u + salt * 0x632be5abu);
}

static inline uint32_t
fold(uint32_t sum, uint32_t value)
{
   return (sum << 7 | sum >> 25) * 5 + value;
}

/* Returns the old value. */
static inline uint32_t
fold_into(uint32_t *sum, uint32_t value)
{
   const uint32_t old = *sum;

   *sum = fold(old, value);
   return old;
}

static inline uint32_t
shade(uint32_t value)
{
   for (uint32_t i = 0; i < SHADE_ROUNDS; i++)
      value = hash(hash(value + i) + 0x68bc21ebu);
   return value;
}

static inline uint32_t
paint(const struct invocation *in, unsigned level)
{
   const unsigned size = PAINT_SIZE >> level;

   return hash(hash(level << 16 | in->y % size << 8 | in->x % size) + 1);
}

static inline uint32_t
float_bits(float value)
{
   uint32_t bits;

   memcpy(&bits, &value, sizeof(bits));
   return bits;
}

static inline float
bits_float(uint32_t bits)
{
   float value;

   memcpy(&value, &bits, sizeof(value));
   return value;
}

#endif
