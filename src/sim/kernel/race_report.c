/* SPDX-License-Identifier: MIT */

#include "kernel/race_report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/status.h"
#include "race/explain.h"

static char *tally;
static unsigned printed;
static struct util_dynarray counts_added;

static void
set_text(json_object *object, const char *key, const char *text)
{
   json_object_object_add(object, key, json_object_new_string(text));
}

static void
set_number(json_object *object, const char *key, uint64_t number)
{
   if (number != RACE_UNKNOWN)
      json_object_object_add(object, key, json_object_new_uint64(number));
}

static void
set_numbers(json_object *object, const char *key, const uint32_t *numbers, unsigned count)
{
   json_object *array = json_object_new_array();

   for (unsigned i = 0; i < count; i++)
      json_object_array_add(array, json_object_new_uint64(numbers[i]));
   json_object_object_add(object, key, array);
}

static void
describe_invocation(json_object *access, race_mark mark)
{
   static const char *const phases[] = {"before", "inside", "after"};
   const struct race_event *e = race_event_of(mark);
   const struct race_quad *q = race_quad_of(mark);
   const unsigned lane = race_lane_of(mark);

   if (q) {
      set_number(access, "instance", q->instance);
      set_number(access, "primitive", q->primitive);
      set_numbers(access, "pixel", (uint32_t[]){q->x + lane % 2, q->y + lane / 2 % 2}, 2);
      set_number(access, "sample", __builtin_ctz(q->covered[lane % 4]));
   } else if (e->source == RACE_COMPUTE) {
      set_numbers(access, "workgroup", e->actor->workgroup, 3);
      set_number(access, "invocation", e->actor->first_lane + lane);
   }
   if (e->source == RACE_PIXEL)
      set_text(access, "section", e->actor->has_section ? phases[e->phase] : "none");
}

static json_object *
describe_access(const struct race_finding *f, unsigned side)
{
   static const char *const kinds[] = {"load", "store", "atomic"};
   static const char *const units[] = {"vertex shader", "fragment shader", "compute shader",
                                       "colour output", "command processor"};
   const struct race_event *e = race_event_of(f->pair[side]);
   const struct race_name *resource = race_resource(f, side), *program = race_program(f, side);
   json_object *access = json_object_new_object();
   char code[32];

   snprintf(code, sizeof(code), "%016" PRIx64 "+0x%x", e->actor->shader, e->offset);
   set_text(access, "operation", kinds[e->kind]);
   set_text(access, "unit", units[e->source]);
   set_text(access, "instruction", code);

   if (e->actor->work->names)
      set_number(access, "draw", e->actor->work->names->call);
   if (program)
      set_number(access, "program", program->number);
   if (program && *program->text)
      set_text(access, "label", program->text);
   if (resource) {
      set_text(access, "resource", resource->kind);
      set_text(access, "variable", resource->text);
      set_number(access, "binding", resource->number);
   }
   describe_invocation(access, f->pair[side]);
   return access;
}

static json_object *
describe(const struct race_finding *f)
{
   json_object *race = json_object_new_object(), *accesses = json_object_new_array();
   char *remedy = race_remedy(f);

   for (unsigned side = 0; side < 2; side++)
      json_object_array_add(accesses, describe_access(f, side));

   set_text(race, "kind", race_kind_name(f->cause));
   json_object_object_add(race, "count", json_object_new_uint64(0));
   json_object_object_add(race, "accesses", accesses);
   set_text(race, "remedy", remedy);
   free(remedy);
   return race;
}

static const char *
text_of(json_object *object, const char *key)
{
   return json_object_get_string(json_object_object_get(object, key));
}

/* As JSON, which quotes the user's text. */
static void
print_field(json_object *object, const char *before, const char *key)
{
   json_object *value = json_object_object_get(object, key);

   if (value) {
      fprintf(stderr, "%s%s", before,
              json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE));
   }
}

static void
print_access(json_object *access)
{
   static const char *const places[] = {"instance", "primitive", "pixel",
                                        "sample",   "workgroup", "invocation"};
   const char *section = text_of(access, "section");

   fprintf(stderr, "  %s", text_of(access, "operation"));
   if (text_of(access, "resource"))
      fprintf(stderr, " of %s", text_of(access, "resource"));
   print_field(access, " ", "variable");
   print_field(access, " at binding ", "binding");
   if (section && !strcmp(section, "none"))
      fputs(", in no section", stderr);
   else if (section)
      fprintf(stderr, ", %s the section", section);

   fprintf(stderr, "\n    by the %s", text_of(access, "unit"));
   print_field(access, " of program ", "program");
   print_field(access, " ", "label");

   fprintf(stderr, "\n    in draw %s", text_of(access, "draw") ?: "of the driver's own");
   for (unsigned i = 0; i < ARRAY_SIZE(places); i++) {
      if (json_object_object_get(access, places[i]))
         fprintf(stderr, ", %s", places[i]);
      print_field(access, " ", places[i]);
   }
   fputc('\n', stderr);
}

static void
add_to_tally(void)
{
   FILE *file = fopen(tally, "ae");

   if (!file || fputc('.', file) < 0 || fclose(file)) {
      fprintf(stderr, "pops-sim: cannot tell pops-run of the race: %s\n", strerror(errno));
      _exit(SIM_EXIT_RACE);
   }
}

void
race_report_init(const char *tally_path)
{
   race_checking = tally_path;
   tally = tally_path ? strdup(tally_path) : NULL;
}

void
race_report_print(void)
{
   for (const struct race_finding *f; (f = race_finding_at(printed)); printed++) {
      json_object *race = describe(f);

      flockfile(stderr);
      fprintf(stderr, "pops-sim: race: %s, %" PRIu64 " time%s so far\n", text_of(race, "kind"),
              f->count, f->count == 1 ? "" : "s");
      for (unsigned side = 0; side < 2; side++)
         print_access(json_object_array_get_idx(json_object_object_get(race, "accesses"), side));
      fprintf(stderr, "  remedy: %s\n", text_of(race, "remedy"));
      funlockfile(stderr);

      json_object_put(race);
      add_to_tally();
   }
}

static const char *
instruction_of(json_object *race, unsigned side)
{
   json_object *accesses = json_object_object_get(race, "accesses");

   return text_of(json_object_array_get_idx(accesses, side), "instruction") ?: "";
}

static bool
is_same_pair(json_object *a, json_object *b, unsigned crossed)
{
   return !strcmp(instruction_of(a, 0), instruction_of(b, crossed)) &&
          !strcmp(instruction_of(a, 1), instruction_of(b, !crossed));
}

/* Takes the reference. Another process may have found the same. */
static json_object *
find_or_add(json_object *races, json_object *race)
{
   for (size_t i = 0; i < json_object_array_length(races); i++) {
      json_object *known = json_object_array_get_idx(races, i);

      if (is_same_pair(known, race, 0) || is_same_pair(known, race, 1)) {
         json_object_put(race);
         return known;
      }
   }
   json_object_array_add(races, race);
   return race;
}

void
race_report_add(json_object *report)
{
   const struct race_finding *f;

   if (race_checking && !json_object_object_get(report, "races"))
      json_object_object_add(report, "races", json_object_new_array());

   for (unsigned i = 0; (f = race_finding_at(i)); i++) {
      if (i == util_dynarray_num_elements(&counts_added, uint64_t))
         util_dynarray_append(&counts_added, (uint64_t)0);

      uint64_t *added = util_dynarray_element(&counts_added, uint64_t, i);
      if (*added == f->count)
         continue;

      json_object *race = find_or_add(json_object_object_get(report, "races"), describe(f));
      json_object *count = json_object_object_get(race, "count");

      json_object_set_uint64(count, json_object_get_uint64(count) + f->count - *added);
      *added = f->count;
   }
}
