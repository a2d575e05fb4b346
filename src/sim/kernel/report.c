/* SPDX-License-Identifier: MIT */

#include "kernel/report.h"

#include <inttypes.h>
#include <json.h>
#include <stdio.h>

#include "chip/chip.h"
#include "core/counters.h"
#include "core/scheduler.h"

static void
add_hash(json_object *object, const char *key, uint64_t hash)
{
   char text[17];

   snprintf(text, sizeof(text), "%016" PRIx64, hash);
   json_object_object_add(object, key, json_object_new_string(text));
}

static void
add_figures(json_object *object, const struct shader_stats *s)
{
#define ADD(figure) json_object_object_add(object, #figure, json_object_new_uint64(s->figure))
   ADD(cycles);
   ADD(ordered_cycles);
   ADD(waves);
   ADD(overlapped_waves);
   ADD(section_instructions);
   ADD(section_memory_waits);
}

bool
report_write(const char *path, uint64_t seed)
{
   json_object *report = json_object_new_object(), *shaders = json_object_new_array();
   struct shader_stats total = {.cycles = sched_now()};
   const struct shader_stats *s;

   json_object_object_add(report, "simulated", json_object_new_boolean(true));
   json_object_object_add(report, "gpu", json_object_new_string(chip.name));
   json_object_object_add(report, "seed", json_object_new_uint64(seed));
   json_object_object_add(report, "shaders", shaders);

   for (unsigned i = 0; (s = counters_shader_at(i)); i++) {
      json_object *shader = json_object_new_object();

      json_object_object_add(shader, "stage", json_object_new_string(stage_name(s->stage)));
      add_hash(shader, "hash", s->hash);
      add_figures(shader, s);
      json_object_array_add(shaders, shader);

      total.hash += s->hash;
      total.waves += s->waves;
      total.overlapped_waves += s->overlapped_waves;
      total.ordered_cycles += s->ordered_cycles;
      total.section_instructions += s->section_instructions;
      total.section_memory_waits += s->section_memory_waits;
   }

   add_figures(report, &total);
   add_hash(report, "stream_hash", counters_stream_hash());
   add_hash(report, "code_hash", total.hash);

   const int error =
      json_object_to_file_ext(path, report, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
   json_object_put(report);
   return !error;
}
