/* SPDX-License-Identifier: MIT */

#include "report.h"

#include <inttypes.h>

#include "chip.h"
#include "code.h"
#include "scheduler.h"
#include "stop.h"

#define FNV_BASIS 0xcbf29ce484222325ull

static struct shader_stats **shaders;
static unsigned shader_count;
static uint64_t stream_hash = FNV_BASIS;

static uint64_t
hash_dword(uint64_t hash, uint32_t dword)
{
   return (hash ^ dword) * 0x100000001b3ull;
}

void
report_commands(const uint32_t *dwords, unsigned count)
{
   for (unsigned i = 0; i < count; i++)
      stream_hash = hash_dword(stream_hash, dwords[i]);
}

const char *
report_stage_name(enum stage stage)
{
   return (const char *[]){"vertex", "pixel", "compute"}[stage];
}

static struct shader_stats *
stats_by_code(enum stage stage, uint64_t entry, bool wave64)
{
   uint64_t hash = FNV_BASIS;
   for (unsigned at = 0, size = code_size(entry, wave64); at < size; at += 4)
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
report_shader(enum stage stage, uint64_t entry, bool wave64)
{
   static struct recent {
      uint64_t entry;
      uint32_t epoch;
      struct shader_stats *stats;
   } recent[64];
   struct recent *r = &recent[entry / 256 % ARRAY_SIZE(recent)];

   if (r->epoch != code_epoch || r->entry != entry || r->stats->stage != stage)
      *r = (struct recent){entry, code_epoch, stats_by_code(stage, entry, wave64)};
   return r->stats;
}

static void
write_figures(FILE *file, const struct shader_stats *s)
{
   fprintf(file,
           "\"cycles\": %" PRIu64 ", \"ordered_cycles\": %" PRIu64 ", \"waves\": %" PRIu64
           ", \"overlapped_waves\": %" PRIu64 ", \"section_instructions\": %" PRIu64
           ", \"section_memory_waits\": %" PRIu64,
           s->cycles, s->ordered_cycles, s->waves, s->overlapped_waves, s->section_instructions,
           s->section_memory_waits);
}

void
report_write(FILE *file, uint64_t seed)
{
   struct shader_stats total = {.cycles = sched_now()};

   fprintf(file,
           "{\n  \"simulated\": true, \"gpu\": \"%s\", \"seed\": %" PRIu64 ",\n  \"shaders\": [",
           chip.name, seed);
   for (unsigned i = 0; i < shader_count; i++) {
      const struct shader_stats *s = shaders[i];
      fprintf(file, "%s\n    {\"stage\": \"%s\", \"hash\": \"%016" PRIx64 "\", ", i ? "," : "",
              report_stage_name(s->stage), s->hash);
      write_figures(file, s);
      fputc('}', file);

      total.hash += s->hash;
      total.waves += s->waves;
      total.overlapped_waves += s->overlapped_waves;
      total.ordered_cycles += s->ordered_cycles;
      total.section_instructions += s->section_instructions;
      total.section_memory_waits += s->section_memory_waits;
   }

   fputs("\n  ],\n  ", file);
   write_figures(file, &total);
   fprintf(file, ",\n  \"stream_hash\": \"%016" PRIx64 "\", \"code_hash\": \"%016" PRIx64 "\"\n}\n",
           stream_hash, total.hash);
}
