/* SPDX-License-Identifier: MIT */

/* The caches of the colour and depth blocks. They keep their writes from every other unit, and
 * other units' writes from the block, until an event flushes them or they run full.
 *
 * On GFX9 the blocks reach multisampled surfaces and stencil by other channels of L2 than shaders
 * do. That is one more such cache below theirs, which only a flush of all L2 empties. */

#ifndef SIM_MEMORY_TARGET_CACHE_H
#define SIM_MEMORY_TARGET_CACHE_H

#include <stdbool.h>
#include <stdint.h>

#define TARGET_LINE 256u

enum target_cache {
   TARGET_COLOR,
   TARGET_COLOR_METADATA,
   TARGET_DEPTH,
   TARGET_DEPTH_METADATA,
   TARGET_L2,
   TARGET_CACHE_COUNT,
};

struct target_line {
   uint64_t address;
   uint8_t *memory;                  /* NULL if TARGET_L2 lies between */
   uint64_t dirty[TARGET_LINE / 64]; /* a bit for each byte */
   uint8_t data[TARGET_LINE];
};

/* A line stays where it is for as long as this does not change. */
extern uint64_t target_cache_epoch;

/* The line that holds the byte. */
struct target_line *target_cache_line(enum target_cache which, uint64_t va, bool over_l2);

/* Writes back and empties the caches of this set of bits. */
void target_cache_flush(unsigned caches);

#endif
