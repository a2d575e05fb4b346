/* SPDX-License-Identifier: MIT */

#include "kernel/race_text.h"

#include <string.h>

#include "util/macros.h"

static const char *
text_of(json_object *object, const char *key)
{
   return json_object_get_string(json_object_object_get(object, key));
}

/* As JSON, which quotes the user's text. */
static void
print_field(FILE *file, json_object *object, const char *before, const char *key)
{
   json_object *value = json_object_object_get(object, key);

   if (value) {
      fprintf(file, "%s%s", before,
              json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE));
   }
}

static void
print_line(FILE *file, const char *before, json_object *line)
{
   fputs(before, file);
   print_field(file, line, "", "source");
   print_field(file, line, ":", "number");
   print_field(file, line, " ", "text");
}

static void
print_access(FILE *file, json_object *access)
{
   static const char *const places[] = {"instance", "primitive", "pixel",
                                        "sample",   "workgroup", "invocation"};
   const char *section = text_of(access, "section");
   json_object *line = json_object_object_get(access, "line");
   json_object *calls = json_object_object_get(line, "calls");
   json_object *groups = json_object_object_get(access, "groups");

   fprintf(file, "  %s", text_of(access, "operation"));
   if (text_of(access, "resource"))
      fprintf(file, " of %s", text_of(access, "resource"));
   print_field(file, access, " ", "variable");
   print_field(file, access, " at binding ", "binding");
   print_field(file, access, ", element ", "element");
   if (section && !strcmp(section, "none"))
      fputs(", in no section", file);
   else if (section)
      fprintf(file, ", %s the section", section);

   if (line)
      print_line(file, "\n    at ", line);
   for (size_t i = 0; calls && i < json_object_array_length(calls); i++)
      print_line(file, "\n    called at ", json_object_array_get_idx(calls, i));

   fprintf(file, "\n    by the %s", text_of(access, "unit"));
   print_field(file, access, " of program ", "program");
   print_field(file, access, " ", "label");

   fprintf(file, "\n    in draw %s", text_of(access, "draw") ?: "of the driver's own");
   print_field(file, access, " of frame ", "frame");
   if (groups && json_object_array_length(groups))
      print_field(file, access, ", groups ", "groups");
   for (unsigned i = 0; i < ARRAY_SIZE(places); i++) {
      if (json_object_object_get(access, places[i]))
         fprintf(file, ", %s", places[i]);
      print_field(file, access, " ", places[i]);
   }
   fputc('\n', file);
}

void
race_print_all(FILE *file, const char *title, json_object *races)
{
   for (size_t i = 0; i < json_object_array_length(races); i++) {
      json_object *race = json_object_array_get_idx(races, i);
      const char *count = text_of(race, "count");

      fprintf(file, "pops-sim: %s: %s, %s time%s\n", title, text_of(race, "kind"), count,
              strcmp(count, "1") ? "s" : "");
      for (unsigned side = 0; side < 2; side++)
         print_access(file,
                      json_object_array_get_idx(json_object_object_get(race, "accesses"), side));
      fprintf(file, "  remedy: %s\n", text_of(race, "remedy"));
   }
}
