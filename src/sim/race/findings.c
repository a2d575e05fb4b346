/* SPDX-License-Identifier: MIT */

#include "race/findings.h"

#include "util/hash_table.h"

#include "base/alloc.h"

static struct hash_table_u64 *by_origins;
static struct util_dynarray findings;
static uint64_t current_access;
static struct race_texel current_texel;

void
race_begin_access(struct race_texel texel)
{
   current_texel = texel;
   current_access++;
}

static uint64_t
origin_hash(race_mark mark)
{
   const struct race_event *e = race_event_of(mark);
   const uint64_t sum =
      e->place ? (uintptr_t)e->place
               : e->actor->shader + ((uint64_t)e->offset << 8 | e->source << 4 | e->kind);
   const uint64_t spread = sum * 0x9e3779b97f4a7c15ull;

   return (spread ^ spread >> 29) * 0xbf58476d1ce4e5b9ull;
}

static void
keep_example(struct race_finding *f, const race_mark pair[2], enum race_cause cause,
             uint64_t address)
{
   for (unsigned i = 0; i < 2; i++) {
      race_event_of(pair[i])->references++;
      if (f->pair[i])
         race_event_unref(race_event_of(f->pair[i]));
      f->pair[i] = pair[i];
   }
   f->cause = cause;
   f->address = address;
   f->texel = current_texel;
}

void
race_add_finding(const race_mark pair[2], enum race_cause cause, uint64_t address)
{
   const uint64_t key = origin_hash(pair[0]) + origin_hash(pair[1]) + (cause == RACE_INCOHERENT);

   if (!by_origins)
      by_origins = _mesa_hash_table_u64_create(NULL);

   struct race_finding *f = _mesa_hash_table_u64_search(by_origins, key);
   if (!f) {
      f = sim_alloc(sizeof(*f));
      _mesa_hash_table_u64_insert(by_origins, key, f);
      util_dynarray_append(&findings, f);
   }

   if (!f->cause || cause < f->cause)
      keep_example(f, pair, cause, address);
   f->count += f->last_access != current_access;
   f->last_access = current_access;
}

const struct race_finding *
race_finding_at(unsigned index)
{
   return index < util_dynarray_num_elements(&findings, struct race_finding *)
             ? *util_dynarray_element(&findings, struct race_finding *, index)
             : NULL;
}
