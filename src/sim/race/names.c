/* SPDX-License-Identifier: MIT */

#include "race/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/hash_table.h"

#include "base/alloc.h"
#include "memory/vm.h"

#define MAX_BYTES (64 << 20)

struct line {
   uint64_t address, size;
   const struct race_place *place;
};

static struct race_names *latest;
static bool suspended;

static bool
starts_with(const char *body, size_t size, const char *prefix)
{
   return size >= strlen(prefix) && !memcmp(body, prefix, strlen(prefix));
}

static char *
copy_of(const char *text, size_t size)
{
   return memcpy(sim_alloc(size + 1), text, size);
}

static bool
has_word(const char *words, const char *word)
{
   const char *found = strstr(words, word);

   return found && found < strchrnul(words, '\n');
}

static const struct race_place *
intern_place(const char *text)
{
   static struct hash_table *places;

   places = places ?: _mesa_string_hash_table_create(NULL);

   const struct hash_entry *known = _mesa_hash_table_search(places, text);
   if (known)
      return known->data;

   struct race_place *place = sim_alloc(sizeof(*place));
   text = copy_of(text, strlen(text));
   *place = (struct race_place){has_word(text, " after"), has_word(text, " incoherent"),
                                has_word(text, " intel"), strchrnul(text, '\n')};
   _mesa_hash_table_insert(places, text, place);
   return place;
}

static void
add_record(struct race_names *names, const char *record)
{
   struct race_name name = {0};
   int length = 0;

   /* NOLINTNEXTLINE(cert-err34-c): a record that does not scan is left out */
   sscanf(record, "%15s %15s %" SCNx64 " %" SCNx64 " %u%n", name.kind, name.stage, &name.address,
          &name.size, &name.number, &length);
   if (!length || record[length++] != ' ')
      return;

   if (race_name_is(&name, "line")) {
      const struct line line = {name.address, name.size, intern_place(record + length)};

      util_dynarray_append(&names->lines, line);
      return;
   }

   if (race_name_is(&name, "barrier"))
      names->before_all_barriers = MIN2(names->before_all_barriers, name.number);
   name.text = copy_of(record + length, strlen(record + length));
   util_dynarray_append(&names->entries, name);
}

static void
add_records(struct race_names *names, const char *where)
{
   char *rest;
   const uint64_t address = strtoull(where, &rest, 16),
                  size = MIN2(strtoull(rest, NULL, 16), MAX_BYTES);
   char *records = sim_alloc(size + 1);

   vm_read(address, records, size);
   for (size_t at = 0; at < size; at += strlen(records + at) + 1)
      add_record(names, records + at);
   free(records);
}

void
race_names_read(const char *body, size_t size)
{
   if (!starts_with(body, size, "names "))
      return;

   char *text = copy_of(body, size);

   if (starts_with(body, size, "names call ")) {
      race_names_unref(latest);
      latest = sim_alloc(sizeof(*latest));
      *latest =
         (struct race_names){1, strtoull(text + strlen("names call "), NULL, 10), UINT64_MAX};
   } else if (starts_with(body, size, "names on") || starts_with(body, size, "names off")) {
      suspended = starts_with(body, size, "names off");
   }

   if (latest && strstr(text, " at "))
      add_records(latest, strstr(text, " at ") + strlen(" at "));
   free(text);
}

struct race_names *
race_names_get(void)
{
   if (!latest || suspended)
      return NULL;

   latest->references++;
   return latest;
}

void
race_names_unref(struct race_names *names)
{
   if (names && --names->references == 0) {
      util_dynarray_foreach (&names->entries, struct race_name, name)
         free((char *)name->text);
      util_dynarray_fini(&names->entries);
      util_dynarray_fini(&names->lines);
      free(names);
   }
}

const struct race_place *
race_place_at(const struct race_names *names, uint64_t address)
{
   if (!names)
      return NULL;

   util_dynarray_foreach (&names->lines, const struct line, line) {
      if (address - line->address < line->size)
         return line->place;
   }
   return NULL;
}
