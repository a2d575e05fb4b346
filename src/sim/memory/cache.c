/* SPDX-License-Identifier: MIT */

#include "memory/cache.h"

#include <string.h>

#include "util/macros.h"

#include "base/speed.h"
#include "chip/chip.h"
#include "memory/vm.h"

/* A cache is fully associative and empties when it is full, so that what it keeps does not depend
 * on where the driver happened to place its buffers. */
#define CAPACITY 2048u
#define SLOT_BITS 12
#define SLOTS (1u << SLOT_BITS)

/* The tags lie apart from the lines, so that a search touches little of the host's memory. */
struct cache {
   unsigned used;
   uint64_t tags[SLOTS];    /* a line's address with TAG_USED, and with TAG_DROPPED if it is gone */
   uint16_t indices[SLOTS]; /* into lines */
   _Alignas(CACHE_LINE) uint8_t lines[CAPACITY][CACHE_LINE];
};

enum {
   TAG_USED = 1,
   TAG_DROPPED = 2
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
   if (cache->used)
      memset(cache->tags, 0, sizeof(cache->tags));
   cache->used = 0;
}

/* The line's slot, or the free slot where it would go. Neighbours get neighbouring slots. */
static inline unsigned
probe(const struct cache *cache, uint64_t address)
{
   const uint64_t line = address / CACHE_LINE;
   unsigned slot = (unsigned)((line / 4 * 0x9e3779b97f4a7c15ull >> (64 - SLOT_BITS)) ^ line % 4);

   while (cache->tags[slot] && cache->tags[slot] / CACHE_LINE != line)
      slot = (slot + 5) % SLOTS;
   return slot;
}

static inline uint8_t *
find(struct cache *cache, uint64_t address)
{
   const unsigned slot = probe(cache, address);
   return cache->tags[slot] == (address | TAG_USED) ? cache->lines[cache->indices[slot]] : NULL;
}

static inline void
drop(struct cache *cache, uint64_t address)
{
   uint64_t *tag = cache->used ? &cache->tags[probe(cache, address)] : NULL;

   if (tag && *tag)
      *tag |= TAG_DROPPED;
}

static const uint8_t *
fill(struct cache *cache, uint64_t address, const uint8_t *data)
{
   if (cache->used == CAPACITY)
      clear(cache);

   const unsigned slot = probe(cache, address);
   if (!cache->tags[slot])
      cache->indices[slot] = cache->used++;
   cache->tags[slot] = address | TAG_USED;
   return memcpy(cache->lines[cache->indices[slot]], data, CACHE_LINE);
}

static const uint8_t *
read_array_line(unsigned unit, unsigned bypass, uint64_t address, const uint8_t *expanded)
{
   struct cache *cache = cache_of(unit, CACHE_ARRAY);

   if (chip.level < GFX10 || chip.level >= GFX12 || (bypass & CACHE_ARRAY)) {
      drop(cache, address);
      return expanded ?: vm_pointer(address);
   }

   const uint8_t *line = find(cache, address);
   return line ?: fill(cache, address, expanded ?: vm_pointer(address));
}

static inline const uint8_t *
read_line(unsigned unit, enum cache_kind first, unsigned bypass, uint64_t address,
          const uint8_t *expanded, bool *hit)
{
   struct cache *cache = cache_of(unit, first);

   if (bypass & first) {
      drop(cache, address);
      *hit = false;
      return read_array_line(unit, bypass, address, expanded);
   }

   const uint8_t *line = find(cache, address);
   *hit &= line != NULL;
   return line ?: fill(cache, address, read_array_line(unit, bypass, address, expanded));
}

const uint8_t *
cache_find_line(unsigned unit, unsigned bypass, uint64_t address)
{
   return bypass & CACHE_VECTOR ? NULL : find(&vector_caches[unit], address & VM_ADDRESS_MASK);
}

const uint8_t *
cache_read_line(unsigned unit, unsigned bypass, uint64_t address, const uint8_t *expanded)
{
   return read_line(unit, CACHE_VECTOR, bypass, address & VM_ADDRESS_MASK, expanded, &(bool){true});
}

bool
cache_read(unsigned unit, enum cache_kind first, unsigned bypass, uint64_t va, void *data,
           size_t size)
{
   bool hit = true;

   for (size_t done = 0, part; done < size; done += part) {
      const unsigned offset = (va + done) % CACHE_LINE;
      const uint64_t address = (va + done - offset) & VM_ADDRESS_MASK;

      part = MIN2(size - done, CACHE_LINE - offset);
      copy_small((uint8_t *)data + done,
                 read_line(unit, first, bypass, address, NULL, &hit) + offset, part);
   }
   return hit;
}

uint8_t *
cache_pass_write(unsigned unit, uint64_t address)
{
   drop(cache_of(unit, CACHE_ARRAY), address & VM_ADDRESS_MASK);
   return find(cache_of(unit, CACHE_VECTOR), address & VM_ADDRESS_MASK);
}

void
cache_write(unsigned unit, uint64_t va, const void *data, size_t size)
{
   for (size_t done = 0, part; done < size; done += part) {
      const unsigned offset = (va + done) % CACHE_LINE;
      uint8_t *own = cache_pass_write(unit, va + done - offset);

      part = MIN2(size - done, CACHE_LINE - offset);
      copy_small(vm_pointer(va + done), (const uint8_t *)data + done, part);

      /* The rest of the unit's own line stays as stale as it was. */
      if (own)
         copy_small(own + offset, (const uint8_t *)data + done, part);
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
