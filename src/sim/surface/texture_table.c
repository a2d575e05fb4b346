/* SPDX-License-Identifier: MIT */

#include "surface/texture_table.h"

#include <stdlib.h>
#include <string.h>

#include "util/hash_table.h"

#include "base/alloc.h"

#define KEY_DWORDS 9

struct entry {
   uint32_t key[KEY_DWORDS];
   struct texture texture;
};

static struct hash_table *table;

static uint32_t
hash_key(const void *key)
{
   return _mesa_hash_data(key, KEY_DWORDS * sizeof(uint32_t));
}

static bool
keys_equal(const void *a, const void *b)
{
   return !memcmp(a, b, KEY_DWORDS * sizeof(uint32_t));
}

struct texture *
texture_table_get(const uint32_t desc[8], bool linear)
{
   uint32_t key[KEY_DWORDS] = {[8] = linear};

   memcpy(key, desc, 8 * sizeof(*desc));
   if (!table)
      table = _mesa_hash_table_create(NULL, hash_key, keys_equal);

   const struct hash_entry *found = _mesa_hash_table_search(table, key);
   struct entry *e = found ? found->data : sim_realloc(NULL, sizeof(*e));

   if (!found) {
      memcpy(e->key, key, sizeof(key));
      texture_decode(&e->texture, desc);
      if (linear && e->texture.format.type == TYPE_SRGB)
         e->texture.format.type = TYPE_UNORM;
      _mesa_hash_table_insert(table, e->key, e);
   }
   return &e->texture;
}

static void
free_entry(struct hash_entry *entry)
{
   free(entry->data);
}

void
texture_table_clear(void)
{
   if (table)
      _mesa_hash_table_clear(table, free_entry);
}
