/* SPDX-License-Identifier: MIT */

#include "kernel/report.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <json.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/u_dynarray.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "core/counters.h"
#include "core/scheduler.h"
#include "kernel/race_report.h"

static char *path, *stops_path;
static uint64_t seed;
static bool joined;

/* A pipe cannot be rewritten, so each process writes its own report there as it exits. */
static bool is_stream;

/* What the file already holds of this process. */
static struct {
   bool process;
   unsigned frames;
   uint64_t cycles, ordered_draws, stream_hash;
   struct util_dynarray shaders;
} told;

static void
add_number(json_object *object, const char *key, uint64_t more)
{
   const uint64_t sum = json_object_get_uint64(json_object_object_get(object, key)) + more;

   json_object_object_add(object, key, json_object_new_uint64(sum));
}

static uint64_t
get_hash(json_object *object, const char *key)
{
   return strtoull(json_object_get_string(json_object_object_get(object, key)) ?: "", NULL, 16);
}

static void
add_hash(json_object *object, const char *key, uint64_t more)
{
   char text[17];

   snprintf(text, sizeof(text), "%016" PRIx64, get_hash(object, key) + more);
   json_object_object_add(object, key, json_object_new_string(text));
}

static void
add_figures(json_object *object, const struct shader_stats *now, const struct shader_stats *before)
{
#define ADD(figure) add_number(object, #figure, now->figure - before->figure)
   ADD(ordered_cycles);
   ADD(waves);
   ADD(overlapped_waves);
   ADD(section_instructions);
   ADD(section_memory_waits);
}

static json_object *
find_shader(json_object *report, const struct shader_stats *s)
{
   json_object *shaders = json_object_object_get(report, "shaders");
   json_object *stage = json_object_new_string(stage_name(s->stage));

   for (size_t i = 0; i < json_object_array_length(shaders); i++) {
      json_object *shader = json_object_array_get_idx(shaders, i);

      if (get_hash(shader, "hash") == s->hash &&
          json_object_equal(json_object_object_get(shader, "stage"), stage)) {
         json_object_put(stage);
         return shader;
      }
   }

   json_object *shader = json_object_new_object();
   json_object_object_add(shader, "stage", stage);
   add_hash(shader, "hash", s->hash);
   json_object_array_add(shaders, shader);
   add_hash(report, "code_hash", s->hash);
   return shader;
}

static void
add_frames(json_object *report)
{
   const struct frame_counts *counts;

   for (; (counts = counters_frame_at(told.frames)); told.frames++) {
      json_object *frame = json_object_new_object();

      json_object_object_add(frame, "program",
                             json_object_new_string(program_invocation_short_name));
      add_number(frame, "cycles", counts->cycles);
      add_number(frame, "ordered_draws", counts->ordered_draws);
      json_object_array_add(json_object_object_get(report, "frames"), frame);
   }
}

static void
add_news(json_object *report)
{
   const struct shader_stats *s;

   add_number(report, "processes", !told.process);
   add_number(report, "cycles", sched_now() - told.cycles);
   add_number(report, "ordered_draws", counters_ordered_draws - told.ordered_draws);
   add_hash(report, "stream_hash", counters_stream_hash() - told.stream_hash);
   told.process = true;
   told.cycles = sched_now();
   told.ordered_draws = counters_ordered_draws;
   told.stream_hash = counters_stream_hash();

   for (unsigned i = 0; (s = counters_shader_at(i)); i++) {
      if (i == util_dynarray_num_elements(&told.shaders, struct shader_stats))
         util_dynarray_append(&told.shaders, (struct shader_stats){0});

      struct shader_stats *before = util_dynarray_element(&told.shaders, struct shader_stats, i);
      if (before->hash == s->hash && before->waves == s->waves)
         continue;

      json_object *shader = find_shader(report, s);
      add_number(shader, "cycles", s->cycles - before->cycles);
      add_figures(shader, s, before);
      add_figures(report, s, before);
      *before = *s;
   }
   add_frames(report);
   race_report_update(report);
}

static json_object *
new_report(void)
{
   json_object *report = json_object_new_object();

   json_object_object_add(report, "simulated", json_object_new_boolean(true));
   json_object_object_add(report, "gpu", json_object_new_string(chip.name));
   json_object_object_add(report, "seed", json_object_new_uint64(seed));
   json_object_object_add(report, "shaders", json_object_new_array());
   json_object_object_add(report, "frames", json_object_new_array());
   add_figures(report, &(struct shader_stats){0}, &(struct shader_stats){0});
   add_hash(report, "code_hash", 0);
   return report;
}

static NORETURN void
give_up(const char *cause)
{
   fprintf(stderr, "pops-sim: cannot write the report %s: %s\n", path, cause);
   _exit(EXIT_FAILURE);
}

static int
open_locked(void)
{
   const int fd = open(path, (is_stream ? O_WRONLY : O_RDWR) | O_CREAT | O_CLOEXEC, 0666);

   if (fd >= 0)
      (void)TEMP_FAILURE_RETRY(flock(fd, LOCK_EX));
   return fd;
}

static void
write_report(int status)
{
   const int fd = open_locked();
   struct stat st;

   if (fd < 0 || fstat(fd, &st))
      give_up(strerror(errno));

   json_object *report = st.st_size && !is_stream ? json_object_from_fd(fd) : new_report();
   if (!json_object_is_type(json_object_object_get(report, "shaders"), json_type_array) ||
       !json_object_is_type(json_object_object_get(report, "frames"), json_type_array))
      give_up("something else has written to it");

   /* The text never gets shorter. */
   add_news(report);
   if (status && !json_object_object_get(report, "stopped"))
      add_number(report, "stopped", status);
   lseek(fd, 0, SEEK_SET);
   if (json_object_to_fd(fd, report, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED))
      give_up(strerror(errno));
   json_object_put(report);
   close(fd);
}

static bool
is_same_file(const struct stat *st, int fd)
{
   struct stat other;

   return !fstat(fd, &other) && other.st_dev == st->st_dev && other.st_ino == st->st_ino;
}

/* pops-run ends with the first status there, whichever process has stopped. */
static void
report_stop(int status)
{
   const int fd = stops_path ? open(stops_path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;

   if (fd >= 0)
      dprintf(fd, "%c", status);
   if (path)
      write_report(status);
   else
      race_report_update(NULL);
}

void
report_init(const char *report_path, const char *stops, uint64_t run_seed)
{
   struct stat st;

   stops_path = stops ? strdup(stops) : NULL;
   stop_clean_up = report_stop;
   if (!report_path)
      return;

   path = strdup(report_path);
   seed = run_seed;
   is_stream = !stat(path, &st) && (!S_ISREG(st.st_mode) || is_same_file(&st, STDOUT_FILENO) ||
                                    is_same_file(&st, STDERR_FILENO));
}

void
report_join(void)
{
   if (!joined) {
      joined = true;
      report_update();
   }
}

void
report_update(void)
{
   if (path && !is_stream)
      write_report(0);
   else
      race_report_update(NULL);
}

void
report_finish(void)
{
   if (path && is_stream && joined)
      write_report(0);
}

void
report_after_fork(void)
{
   joined = told.process = false;
}
