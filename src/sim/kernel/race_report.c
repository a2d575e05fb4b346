/* SPDX-License-Identifier: MIT */

#include "kernel/race_report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/status.h"
#include "kernel/race_text.h"
#include "race/explain.h"
#include "race/resource.h"

static char *shared_path;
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

/* Takes one of a place's frames off the text, which starts with the newline before it. */
static json_object *
take_line(const char **frames)
{
   const char *source = *frames + 1, *end = strchrnul(source, '\n');
   const char *number = MIN2(strchrnul(source, '\t'), end);
   const char *text = number < end ? memchr(number + 1, '\t', end - number - 1) : NULL;
   json_object *line = json_object_new_object();

   json_object_object_add(line, "source",
                          *source == '"' && number - source > 1
                             ? json_object_new_string_len(source + 1, number - source - 2)
                             : json_object_new_uint64(strtoul(source, NULL, 10)));
   set_number(line, "number", strtoul(number, NULL, 10));
   json_object_object_add(
      line, "text", json_object_new_string_len(text ? text + 1 : "", text ? end - text - 1 : 0));
   *frames = end;
   return line;
}

static void
describe_place(json_object *access, const struct race_place *place)
{
   const char *frames = place ? place->frames : "";

   if (!*frames)
      return;

   json_object *line = take_line(&frames), *calls = json_object_new_array();
   while (*frames)
      json_object_array_add(calls, take_line(&frames));
   json_object_object_add(line, "calls", calls);
   json_object_object_add(access, "line", line);
}

static void
describe_call(json_object *access, const struct race_names *names)
{
   json_object *groups = json_object_new_array();

   set_number(access, "draw", names->call);
   util_dynarray_foreach (&names->entries, const struct race_name, name) {
      if (race_name_is(name, "frame"))
         set_number(access, "frame", name->number);
      else if (race_name_is(name, "group"))
         json_object_array_add(groups, json_object_new_string(name->text));
   }
   json_object_object_add(access, "groups", groups);
}

static void
describe_element(json_object *access, const struct race_finding *f, const struct race_event *e)
{
   char *member = race_member(e, f->address), texel[64];

   snprintf(texel, sizeof(texel), "texel [%u,%u] of layer %u", f->texel.x, f->texel.y,
            f->texel.layer);
   if (member || f->texel.known)
      set_text(access, "element", member ?: texel);
   free(member);
}

static json_object *
describe_access(const struct race_finding *f, unsigned side)
{
   static const char *const kinds[] = {"load", "store", "atomic"};
   static const char *const units[] = {"vertex shader", "fragment shader", "compute shader",
                                       "colour output", "command processor"};
   const struct race_event *e = race_event_of(f->pair[side]);
   const struct race_name *resource = race_resource(e, f->address);
   const struct race_name *program = race_program(e, f->address);
   json_object *access = json_object_new_object();
   char code[32];

   snprintf(code, sizeof(code), "%016" PRIx64 "+0x%x", e->actor->shader, e->offset);
   set_text(access, "operation", kinds[e->kind]);
   set_text(access, "unit", units[e->source]);
   set_text(access, "instruction", code);

   if (e->actor->work->names)
      describe_call(access, e->actor->work->names);
   if (program)
      set_number(access, "program", program->number);
   if (program && *program->text)
      set_text(access, "label", program->text);
   if (resource) {
      set_text(access, "resource", resource->kind);
      set_text(access, "variable", resource->text);
      set_number(access, "binding", resource->number);
   }
   describe_element(access, f, e);
   describe_place(access, e->place);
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

static bool
have_equal(json_object *a, json_object *b, const char *key)
{
   return json_object_equal(json_object_object_get(a, key), json_object_object_get(b, key));
}

static bool
is_same_pair(json_object *a, json_object *b, unsigned crossed)
{
   for (unsigned side = 0; side < 2; side++) {
      json_object *x = json_object_array_get_idx(json_object_object_get(a, "accesses"), side);
      json_object *y =
         json_object_array_get_idx(json_object_object_get(b, "accesses"), side ^ crossed);

      if (!have_equal(x, y, "line") ||
          !have_equal(x, y, json_object_object_get(x, "line") ? "variable" : "instruction"))
         return false;
   }
   return true;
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

static bool
add_news(json_object *all)
{
   const struct race_finding *f;
   bool changed = false;

   for (unsigned i = 0; (f = race_finding_at(i)); i++) {
      if (i == util_dynarray_num_elements(&counts_added, uint64_t))
         util_dynarray_append(&counts_added, (uint64_t)0);

      uint64_t *added = util_dynarray_element(&counts_added, uint64_t, i);
      if (*added == f->count)
         continue;

      json_object *list =
         json_object_object_get(all, f->cause == RACE_INCOHERENT ? "warnings" : "races");
      json_object *count = json_object_object_get(find_or_add(list, describe(f)), "count");

      json_object_set_uint64(count, json_object_get_uint64(count) + f->count - *added);
      *added = f->count;
      changed = true;
   }
   return changed;
}

static json_object *
read_all(FILE *file)
{
   char *line = NULL;
   size_t room = 0;
   const bool has_first_line = getline(&line, &room, file) > 0;
   const bool has_any = has_first_line && getline(&line, &room, file) > 0;
   json_object *all = json_tokener_parse(has_any ? line : "{\"races\": [], \"warnings\": []}");

   free(line);
   return all;
}

/* The text never gets shorter. */
static void
write_all(FILE *file, json_object *all)
{
   json_object *races = json_object_object_get(all, "races");
   json_object *warnings = json_object_object_get(all, "warnings");

   fseek(file, 0, SEEK_SET);
   fprintf(file, "%zu %zu\n%s\n", json_object_array_length(races),
           json_object_array_length(warnings),
           json_object_to_json_string_ext(all, JSON_C_TO_STRING_PLAIN));
   race_print_all(file, "race", races);
   race_print_all(file, "warning", warnings);
}

static NORETURN void
give_up(void)
{
   fprintf(stderr, "pops-sim: cannot tell pops-run of races: %s\n", strerror(errno));
   _exit(SIM_EXIT_RACE);
}

void
race_report_init(const char *path)
{
   race_checking = path;
   shared_path = path ? strdup(path) : NULL;
}

void
race_report_update(json_object *report)
{
   if (!race_checking || (!report && !race_finding_at(0)))
      return;

   FILE *file = fopen(shared_path, "r+e");
   json_object *all =
      file && !TEMP_FAILURE_RETRY(flock(fileno(file), LOCK_EX)) ? read_all(file) : NULL;

   if (!all)
      give_up();
   if (add_news(all))
      write_all(file, all);
   if (fclose(file))
      give_up();

   json_object_object_foreach(all, key, list)
   {
      if (report)
         json_object_object_add(report, key, json_object_get(list));
   }
   json_object_put(all);
}
