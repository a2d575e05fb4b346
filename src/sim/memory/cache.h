/* SPDX-License-Identifier: MIT */

/* The caches between the shaders and L2: a vector and a scalar cache per unit, and on GFX10 to
 * GFX11.5 one more per shader array. None is kept coherent, and a line stays for as long as the
 * hardware could keep it. */

#ifndef SIM_MEMORY_CACHE_H
#define SIM_MEMORY_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CACHE_LINE 64u

enum cache_kind {
   CACHE_VECTOR = 1 << 0,
   CACHE_SCALAR = 1 << 1,
   CACHE_ARRAY = 1 << 2,
   CACHE_ALL = CACHE_VECTOR | CACHE_SCALAR | CACHE_ARRAY,
};

/* Reads through `first` (vector or scalar). The caches in `bypass` drop the line and miss.
 * Returns whether the first cache held all of it. */
bool cache_read(unsigned unit, enum cache_kind first, unsigned bypass, uint64_t va, void *data,
                size_t size);

/* Writes through to L2. Other units' caches keep their old lines. */
void cache_write(unsigned unit, uint64_t va, const void *data, size_t size);

/* For texels, which the caches hold expanded. The first takes the line as L2 would hand it up, or
 * NULL for plain memory. The second lets a write to the line go by, and gives the unit's own copy,
 * if it has one, which the write must reach too. */
const uint8_t *cache_read_line(unsigned unit, unsigned bypass, uint64_t address,
                               const uint8_t *expanded);
uint8_t *cache_pass_write(unsigned unit, uint64_t address);

/* What cache_read_line() would give, if the unit's own cache has it; else NULL. */
const uint8_t *cache_find_line(unsigned unit, unsigned bypass, uint64_t address);

void cache_invalidate_unit(unsigned unit, unsigned kinds);
void cache_invalidate(unsigned kinds);

#endif
