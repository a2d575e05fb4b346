/* SPDX-License-Identifier: MIT */

#include "race/resource.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/alloc.h"

static bool
is_of_stage(const struct race_name *name, enum race_source source)
{
   const bool fragment = !strcmp(name->stage, "fragment"),
              compute = !strcmp(name->stage, "compute");

   return source == RACE_COMPUTE  ? compute
          : source == RACE_VERTEX ? !fragment && !compute
                                  : fragment && source != RACE_PACKET;
}

/* How well the instruction suits a resource; 0 for not at all. Within a section, only a texture is
 * read through the caches. */
static unsigned
fitness(const struct race_event *e, uint64_t address, const struct race_name *name)
{
   if (address - name->address >= name->size || e->source == RACE_COLOR ||
       !is_of_stage(name, e->source))
      return 0;

   if (race_name_is(name, "texture")) {
      return e->kind != RACE_LOAD || (e->place && e->place->incoherent)      ? 0
             : e->is_sampled || (e->phase == RACE_INSIDE && !e->is_coherent) ? 3
                                                                             : 1;
   }
   if (race_name_is(name, "uniform"))
      return e->kind != RACE_LOAD || e->is_coherent ? 0 : e->is_scalar ? 3 : 1;
   return e->is_sampled ? 0 : 2;
}

const struct race_name *
race_resource(const struct race_event *e, uint64_t address)
{
   const struct race_name *best = NULL;

   if (!e->actor->work->names)
      return NULL;

   util_dynarray_foreach (&e->actor->work->names->entries, const struct race_name, name) {
      if (fitness(e, address, name) > (best ? fitness(e, address, best) : 0))
         best = name;
   }
   return best;
}

const struct race_name *
race_program(const struct race_event *e, uint64_t address)
{
   const struct race_name *resource = race_resource(e, address);

   if (!e->actor->work->names)
      return NULL;

   util_dynarray_foreach (&e->actor->work->names->entries, const struct race_name, name) {
      if (race_name_is(name, "program") &&
          (resource ? !strcmp(name->stage, resource->stage) : is_of_stage(name, e->source)))
         return name;
   }
   return NULL;
}

bool
race_may_use(const struct race_event *e, uint64_t address, const char *kind)
{
   if (!e->actor->work->names)
      return false;

   util_dynarray_foreach (&e->actor->work->names->entries, const struct race_name, name) {
      if (race_name_is(name, kind) && fitness(e, address, name))
         return true;
   }
   return false;
}

/* A member's name has [0] for an outer array, and nothing for its own. */
static char *
name_within(const struct race_name *resource, const struct race_name *member, uint64_t offset)
{
   unsigned bytes, outer_stride, stride, count;
   int length = 0;

   /* NOLINTNEXTLINE(cert-err34-c): a record that does not scan is left out */
   sscanf(member->text, "%u %u %u %u%n", &bytes, &outer_stride, &stride, &count, &length);
   if (!length || member->text[length] != ' ' || offset < member->number)
      return NULL;

   offset -= member->number;
   const uint64_t outer = outer_stride ? offset / outer_stride : 0;
   offset -= outer * outer_stride;
   const uint64_t index = stride ? offset / stride : 0;

   if (offset - index * stride >= bytes || (count && index >= count))
      return NULL;

   const char *name = member->text + length + 1, *bracket = strstr(name, "[0]");
   const size_t room = strlen(resource->text) + strlen(name) + 64;
   char *text = sim_alloc(room);
   int used = snprintf(text, room, "%s", race_name_is(resource, "counter") ? "" : resource->text);

   if (outer_stride && bracket) {
      used += snprintf(text + used, room - used, "%.*s[%" PRIu64 "]", (int)(bracket - name), name,
                       outer);
      name = bracket + strlen("[0]");
   }
   used += snprintf(text + used, room - used, "%s", name);
   if (stride)
      snprintf(text + used, room - used, "[%" PRIu64 "]", index);
   return text;
}

char *
race_member(const struct race_event *e, uint64_t address)
{
   const struct race_name *resource = race_resource(e, address);
   char *text = NULL;

   if (!resource)
      return NULL;

   /* An outer array seems to have no end, so the last member that fits is the one. */
   const struct race_name *end = util_dynarray_end(&e->actor->work->names->entries), *best = NULL;
   for (const struct race_name *m = resource + 1; m < end && race_name_is(m, "member"); m++) {
      char *name = !best || m->number >= best->number
                      ? name_within(resource, m, address - resource->address)
                      : NULL;

      if (name) {
         free(text);
         text = name;
         best = m;
      }
   }
   return text;
}
