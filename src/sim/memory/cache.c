/* SPDX-License-Identifier: MIT */

#include "memory/cache.h"

#include <string.h>

#include "util/macros.h"

#include "chip/chip.h"
#include "memory/vm.h"

/* A cache is fully associative and empties when it is full, so that what it keeps does not depend
 * on where the driver happened to place its buffers. */
#define CAPACITY 2048u
#define SLOT_BITS 12
#define SLOTS (1u << SLOT_BITS)

struct line {
   uint64_t address;
   uint32_t epoch; /* the slot is in use if this is the cache's */
   bool valid;
   uint8_t data[CACHE_LINE];
};

struct cache {
   uint32_t epoch;
   unsigned used;
   struct line lines[SLOTS];
};

static struct cache vector_caches[CHIP_UNITS], scalar_caches[CHIP_UNITS];
static struct cache array_caches[CHIP_UNITS / CHIP_UNITS_PER_ARRAY];

static struct cache *
cache_of(unsigned unit, enum cache_kind kind)
{
   if (kind == CACHE_ARRAY)
      return &array_caches[unit / CHIP_UNITS_PER_ARRAY];
   return kind == CACHE_VECTOR ? &vector_caches[unit] : &scalar_caches[unit];
}

static void
clear(struct cache *cache)
{
   cache->epoch++;
   cache->used = 0;
}

static bool
in_use(const struct cache *cache, const struct line *line)
{
   return line->epoch == cache->epoch + 1;
}

/* The line's slot, or the free slot where it would go. */
static struct line *
probe(struct cache *cache, uint64_t address)
{
   unsigned slot = (unsigned)((address * 0x9e3779b97f4a7c15ull) >> (64 - SLOT_BITS));
   while (in_use(cache, &cache->lines[slot]) && cache->lines[slot].address != address)
      slot = (slot + 1) % SLOTS;
   return &cache->lines[slot];
}

static struct line *
find(struct cache *cache, uint64_t address)
{
   if (!cache->used)
      return NULL;
   struct line *line = probe(cache, address);
   return in_use(cache, line) && line->valid ? line : NULL;
}

static void
drop(struct cache *cache, uint64_t address)
{
   struct line *line = find(cache, address);
   if (line)
      line->valid = false;
}

static const uint8_t *
fill(struct cache *cache, uint64_t address, const uint8_t *data)
{
   if (cache->used == CAPACITY)
      clear(cache);

   struct line *line = probe(cache, address);
   cache->used += !in_use(cache, line);
   line->address = address;
   line->epoch = cache->epoch + 1;
   line->valid = true;
   return memcpy(line->data, data, CACHE_LINE);
}

static const uint8_t *
read_array_line(unsigned unit, unsigned bypass, uint64_t address)
{
   struct cache *cache = cache_of(unit, CACHE_ARRAY);

   if (chip.level < GFX10 || chip.level >= GFX12 || (bypass & CACHE_ARRAY)) {
      drop(cache, address);
      return vm_pointer(address);
   }
   const struct line *line = find(cache, address);
   return line ? line->data : fill(cache, address, vm_pointer(address));
}

bool
cache_read(unsigned unit, enum cache_kind first, unsigned bypass, uint64_t va, void *data,
           size_t size)
{
   struct cache *cache = cache_of(unit, first);
   bool hit = true;

   for (size_t done = 0, part; done < size; done += part) {
      const unsigned offset = (va + done) % CACHE_LINE;
      const uint64_t address = (va + done - offset) & VM_ADDRESS_MASK;
      part = MIN2(size - done, CACHE_LINE - offset);

      if (bypass & first)
         drop(cache, address);
      const struct line *line = bypass & first ? NULL : find(cache, address);
      const uint8_t *source = line ? line->data : read_array_line(unit, bypass, address);
      if (!line && !(bypass & first))
         fill(cache, address, source);

      hit &= line != NULL;
      memcpy((uint8_t *)data + done, source + offset, part);
   }
   return hit;
}

void
cache_write(unsigned unit, uint64_t va, const void *data, size_t size)
{
   for (size_t done = 0, part; done < size; done += part) {
      const unsigned offset = (va + done) % CACHE_LINE;
      const uint64_t address = (va + done - offset) & VM_ADDRESS_MASK;
      part = MIN2(size - done, CACHE_LINE - offset);

      memcpy(vm_pointer(address) + offset, (const uint8_t *)data + done, part);
      drop(cache_of(unit, CACHE_ARRAY), address);

      /* The rest of the unit's own line stays as stale as it was. */
      struct line *line = find(cache_of(unit, CACHE_VECTOR), address);
      if (line)
         memcpy(line->data + offset, (const uint8_t *)data + done, part);
   }
}

void
cache_invalidate_unit(unsigned unit, unsigned kinds)
{
   for (unsigned kind = CACHE_VECTOR; kind <= CACHE_ARRAY; kind <<= 1) {
      if (kinds & kind)
         clear(cache_of(unit, kind));
   }
}

void
cache_invalidate(unsigned kinds)
{
   for (unsigned unit = 0; unit < CHIP_UNITS; unit++)
      cache_invalidate_unit(unit, kinds);
}
