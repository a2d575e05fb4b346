/* SPDX-License-Identifier: MIT */

#include "memory/target_cache.h"

#include <string.h>

#include "util/bitscan.h"

#include "chip/chip.h"
#include "memory/vm.h"

#define SLOT_BITS 12
#define SLOTS (1u << SLOT_BITS)

/* Like the shaders' caches, one is fully associative and empties when it is full. */
static struct cache {
   unsigned used, last;   /* the line last asked for */
   uint16_t slots[SLOTS]; /* the line's index + 1 */
   struct target_line lines[CHIP_MAX_TARGET_LINES];
} all_caches[TARGET_CACHE_COUNT];

uint64_t target_cache_epoch;

static void
write_back(const struct target_line *line)
{
   struct target_line *l2 =
      line->memory ? NULL : target_cache_line(TARGET_L2, line->address, false);

   for (size_t part = 0; part < ARRAY_SIZE(line->dirty); part++) {
      uint8_t *memory = (l2 ? l2->data : line->memory) + 64 * part;
      const uint8_t *data = line->data + 64 * part;

      if (l2)
         l2->dirty[part] |= line->dirty[part];
      if (line->dirty[part] == UINT64_MAX) {
         memcpy(memory, data, 64);
      } else {
         u_foreach_bit64 (i, line->dirty[part])
            memory[i] = data[i];
      }
   }
}

void
target_cache_flush(unsigned caches)
{
   u_foreach_bit (i, caches) {
      struct cache *cache = &all_caches[i];

      for (unsigned n = 0; n < cache->used; n++)
         write_back(&cache->lines[n]);
      if (cache->used)
         memset(cache->slots, 0, sizeof(cache->slots));
      cache->used = 0;
      target_cache_epoch++;
   }
}

static uint16_t *
probe(struct cache *cache, uint64_t address)
{
   unsigned slot = (unsigned)((address * 0x9e3779b97f4a7c15ull) >> (64 - SLOT_BITS));

   while (cache->slots[slot] && cache->lines[cache->slots[slot] - 1].address != address)
      slot = (slot + 1) % SLOTS;
   return &cache->slots[slot];
}

struct target_line *
target_cache_line(enum target_cache which, uint64_t va, bool over_l2)
{
   const uint64_t address = va - va % TARGET_LINE;
   struct cache *cache = &all_caches[which];

   if (cache->last < cache->used && cache->lines[cache->last].address == address)
      return &cache->lines[cache->last];

   uint16_t *slot = probe(cache, address);
   if (!*slot && cache->used == (which == TARGET_L2 ? CHIP_MAX_TARGET_LINES : chip.target_lines)) {
      target_cache_flush(BITFIELD_BIT(which));
      slot = probe(cache, address);
   }
   if (!*slot) {
      struct target_line *line = &cache->lines[cache->used];

      line->address = address;
      line->memory = over_l2 ? NULL : vm_pointer(address);
      memset(line->dirty, 0, sizeof(line->dirty));
      memcpy(line->data, line->memory ?: target_cache_line(TARGET_L2, address, false)->data,
             TARGET_LINE);
      *slot = ++cache->used;
   }
   cache->last = *slot - 1;
   return &cache->lines[cache->last];
}
