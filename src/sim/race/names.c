/* SPDX-License-Identifier: MIT */

#include "race/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

static struct race_names *latest;
static bool suspended;

static bool
starts_with(const char *body, size_t size, const char *prefix)
{
   return size >= strlen(prefix) && !memcmp(body, prefix, strlen(prefix));
}

static struct race_names *
parse(const char *body, size_t size)
{
   struct race_names *names = sim_alloc(sizeof(*names) + size + 1);

   names->references = 1;
   memcpy(names->records, body, size);
   names->call = strtoull(names->records + strlen("names call "), NULL, 10);

   for (char *record = names->records; record < names->records + size;
        record += strlen(record) + 1) {
      struct race_name name = {0};
      int length = 0;

      /* NOLINTNEXTLINE(cert-err34-c): a record that does not scan is left out */
      sscanf(record, "%15s %15s %" SCNx64 " %" SCNx64 " %u%n", name.kind, name.stage, &name.address,
             &name.size, &name.number, &length);
      if (length && record[length] == ' ') {
         name.text = record + length + 1;
         util_dynarray_append(&names->entries, name);
      }
   }
   return names;
}

void
race_names_read(const char *body, size_t size)
{
   if (starts_with(body, size, "names call ")) {
      race_names_unref(latest);
      latest = parse(body, size);
   } else if (starts_with(body, size, "names on") || starts_with(body, size, "names off")) {
      suspended = starts_with(body, size, "names off");
   }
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
      util_dynarray_fini(&names->entries);
      free(names);
   }
}
