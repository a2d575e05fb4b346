/* SPDX-License-Identifier: MIT */

#include "core/counters.h"

#include "util/u_dynarray.h"

#include "base/alloc.h"
#include "core/icache.h"

#define FNV_BASIS 0xcbf29ce484222325ull

static struct shader_stats **shaders;
static unsigned shader_count;
static struct util_dynarray frames;
static uint64_t stream_hash = FNV_BASIS;

uint64_t counters_ordered_draws;

static uint64_t
hash_dword(uint64_t hash, uint32_t dword)
{
   return (hash ^ dword) * 0x100000001b3ull;
}

void
counters_hash_commands(const uint32_t *dwords, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      stream_hash = hash_dword(stream_hash, dwords[i]);
}

const char *
stage_name(enum stage stage)
{
   return (const char *[]){"vertex", "pixel", "compute"}[stage];
}

static struct shader_stats *
stats_by_code(enum stage stage, uint64_t entry, bool wave64)
{
   uint64_t hash = FNV_BASIS;
   for (unsigned at = 0, size = icache_program_size(entry, wave64); at < size; at += 4)
      hash = hash_dword(hash, vm_read32(entry + at));

   for (unsigned i = 0; i < shader_count; i++) {
      if (shaders[i]->hash == hash && shaders[i]->stage == stage)
         return shaders[i];
   }

   struct shader_stats *stats = sim_alloc(sizeof(*stats));
   *stats = (struct shader_stats){.stage = stage, .hash = hash};
   shaders = sim_realloc(shaders, (shader_count + 1) * sizeof(struct shader_stats *));
   return shaders[shader_count++] = stats;
}

struct shader_stats *
counters_of_shader(enum stage stage, uint64_t entry, bool wave64)
{
   static struct recent {
      uint64_t entry;
      uint32_t epoch;
      struct shader_stats *stats;
   } recent[64];
   struct recent *r = &recent[entry / 256 % ARRAY_SIZE(recent)];

   if (r->epoch != icache_epoch || r->entry != entry || r->stats->stage != stage)
      *r = (struct recent){entry, icache_epoch, stats_by_code(stage, entry, wave64)};
   return r->stats;
}

uint64_t
counters_stream_hash(void)
{
   return stream_hash;
}

const struct shader_stats *
counters_shader_at(unsigned index)
{
   return index < shader_count ? shaders[index] : NULL;
}

void
counters_end_frame(uint64_t now)
{
   static struct frame_counts before;
   const struct frame_counts frame = {now - before.cycles,
                                      counters_ordered_draws - before.ordered_draws};

   util_dynarray_append(&frames, frame);
   before = (struct frame_counts){now, counters_ordered_draws};
}

const struct frame_counts *
counters_frame_at(unsigned index)
{
   return index < util_dynarray_num_elements(&frames, struct frame_counts)
             ? util_dynarray_element(&frames, struct frame_counts, index)
             : NULL;
}
