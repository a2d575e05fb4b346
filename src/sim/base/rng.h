/* SPDX-License-Identifier: MIT */

/* The seeded source of every choice that the hardware is free to make. */

#ifndef SIM_BASE_RNG_H
#define SIM_BASE_RNG_H

#include <stddef.h>
#include <stdint.h>

extern uint64_t rng_state;

/* SplitMix64. */
static inline uint64_t
rng_next(void)
{
   uint64_t z = rng_state += 0x9e3779b97f4a7c15ull;
   z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ull;
   z = (z ^ (z >> 27)) * 0x94d049bb133111ebull;
   return z ^ (z >> 31);
}

static inline uint32_t
rng_below(uint32_t limit)
{
   return (uint32_t)(((rng_next() >> 32) * limit) >> 32);
}

#endif
