/* SPDX-License-Identifier: MIT */

#include "race/explain.h"

#include <stdio.h>
#include <string.h>

#include "base/stop.h"

const char *
race_kind_name(enum race_cause cause)
{
   static const char *const names[] = {
      [RACE_OTHER_PIXEL] = "different-pixels",   [RACE_OTHER_LAYER] = "different-layers",
      [RACE_NO_SECTION] = "no-interlock",        [RACE_OUTSIDE_SECTION] = "outside-section",
      [RACE_OTHER_SAMPLE] = "different-samples", [RACE_INVOCATIONS] = "different-invocations",
      [RACE_FEEDBACK] = "feedback-loop",         [RACE_STALE] = "stale-read",
      [RACE_NO_BARRIER] = "missing-barrier",     [RACE_STALE_AFTER_BARRIER] = "missing-barrier",
   };
   return names[cause];
}

static bool
is_kind(const struct race_name *name, const char *kind)
{
   return name && !strcmp(name->kind, kind);
}

static bool
is_of_stage(const struct race_name *name, enum race_source source)
{
   const bool fragment = !strcmp(name->stage, "fragment"),
              compute = !strcmp(name->stage, "compute");

   return source == RACE_COMPUTE  ? compute
          : source == RACE_VERTEX ? !fragment && !compute
                                  : fragment && source != RACE_PACKET;
}

/* How well the instruction suits a resource that holds its address; 0 for not at all. Within a
 * section, only a texture is read through the caches. */
static unsigned
fitness(const struct race_event *e, const struct race_name *name)
{
   if (is_kind(name, "texture")) {
      return e->kind != RACE_LOAD                                            ? 0
             : e->is_sampled || (e->phase == RACE_INSIDE && !e->is_coherent) ? 3
                                                                             : 1;
   }
   if (is_kind(name, "uniform"))
      return e->kind != RACE_LOAD || e->is_coherent ? 0 : e->is_scalar ? 3 : 1;
   return e->is_sampled ? 0 : 2;
}

const struct race_name *
race_resource(const struct race_finding *finding, unsigned side)
{
   const struct race_event *e = race_event_of(finding->pair[side]);
   const struct race_names *names = e->actor->work->names;
   const struct race_name *best = NULL;

   if (!names || e->source == RACE_COLOR)
      return NULL;

   util_dynarray_foreach (&names->entries, const struct race_name, name) {
      if (finding->address - name->address < name->size && is_of_stage(name, e->source) &&
          fitness(e, name) > (best ? fitness(e, best) : 0))
         best = name;
   }
   return best;
}

const struct race_name *
race_program(const struct race_finding *finding, unsigned side)
{
   const struct race_event *e = race_event_of(finding->pair[side]);
   const struct race_names *names = e->actor->work->names;
   const struct race_name *resource = race_resource(finding, side);

   if (!names)
      return NULL;

   util_dynarray_foreach (&names->entries, const struct race_name, name) {
      if (is_kind(name, "program") &&
          (resource ? !strcmp(name->stage, resource->stage) : is_of_stage(name, e->source)))
         return name;
   }
   return NULL;
}

static bool
is_texture(const struct race_finding *finding, unsigned side)
{
   return race_event_of(finding->pair[side])->is_sampled ||
          is_kind(race_resource(finding, side), "texture");
}

/* A texel fetch and a load from an image that is not coherent are the same instruction. */
static bool
may_be_texture(const struct race_finding *finding)
{
   const struct race_event *e = race_event_of(finding->pair[1]);

   util_dynarray_foreach (&e->actor->work->names->entries, const struct race_name, name) {
      if (is_kind(name, "texture") && !e->is_coherent && fitness(e, name) &&
          finding->address - name->address < name->size && is_of_stage(name, e->source))
         return true;
   }
   return false;
}

/* A barrier's bit names the way in which the memory is used after it. */
static const char *
needed_barrier(const struct race_finding *finding)
{
   const struct race_event *first = race_event_of(finding->pair[0]);
   const struct race_event *e = race_event_of(finding->pair[1]);
   const struct race_name *resource = race_resource(finding, 1);

   if (first->source == RACE_COLOR || (e->source == RACE_COLOR && is_texture(finding, 0)))
      return "glTextureBarrier()";
   if (e->source == RACE_COLOR)
      return "glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT)";
   if (e->source == RACE_PACKET)
      return "glMemoryBarrier() with the bit for that use, which is GL_COMMAND_BARRIER_BIT, "
             "GL_ELEMENT_ARRAY_BARRIER_BIT or GL_BUFFER_UPDATE_BARRIER_BIT,";
   if (is_texture(finding, 1))
      return "glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT)";
   if (is_kind(resource, "uniform"))
      return "glMemoryBarrier(GL_UNIFORM_BARRIER_BIT)";
   if (is_kind(resource, "counter"))
      return "glMemoryBarrier(GL_ATOMIC_COUNTER_BARRIER_BIT)";
   if (is_kind(resource, "image") && may_be_texture(finding))
      return "glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT)";
   if (is_kind(resource, "image") || (!resource && e->is_image))
      return "glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT)";
   if (!resource && e->source == RACE_VERTEX && e->kind == RACE_LOAD && e->actor->work->names)
      return "glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT)";
   return "glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT)";
}

/* One that is early is at fault only as the second, and one that is late only as the first. */
static const char *
move_into_section(const struct race_finding *finding)
{
   const struct race_event *a = race_event_of(finding->pair[0]);
   const struct race_event *b = race_event_of(finding->pair[1]);
   const struct race_event *outside = b->phase == RACE_BEFORE || a->phase == RACE_INSIDE ? b : a;

   if (outside->phase == RACE_BEFORE) {
      return outside->kind == RACE_LOAD ? "Move the load below beginInvocationInterlockARB()"
                                        : "Move the write below beginInvocationInterlockARB()";
   }
   return outside->kind == RACE_LOAD ? "Move the load above endInvocationInterlockARB()"
                                     : "Move the write above endInvocationInterlockARB()";
}

static const char *
remedy_within_call(const struct race_finding *finding)
{
   switch (finding->cause) {
   case RACE_OTHER_PIXEL:
      return "Interlock orders only the fragments of one pixel, so give each pixel data of its "
             "own, or use atomics";
   case RACE_OTHER_LAYER:
      return "Interlock orders only the fragments of one layer, so give each layer data of its own";
   case RACE_NO_SECTION:
      return "Put both accesses between beginInvocationInterlockARB() and "
             "endInvocationInterlockARB()";
   case RACE_OUTSIDE_SECTION:
      return move_into_section(finding);
   case RACE_OTHER_SAMPLE:
      return "Fragments that cover different samples share this data, so declare "
             "layout(pixel_interlock_ordered)";
   case RACE_FEEDBACK:
      return "The draw reads what it renders to, so use a copy, or draw one layer at a time with "
             "glTextureBarrier() in between";
   case RACE_STALE:
      return is_texture(finding, 1)
                ? "A sampler is not coherent with image stores, so read with imageLoad()"
                : "Declare the resource coherent";
   default:
      return "Use atomics, or give each invocation data of its own, or within a workgroup put "
             "memoryBarrier() and barrier() in between";
   }
}

char *
race_remedy(const struct race_finding *finding)
{
   char *text;
   const int length = finding->cause >= RACE_NO_BARRIER
                         ? asprintf(&text, "Call %s between the two.", needed_barrier(finding))
                         : asprintf(&text, "%s.", remedy_within_call(finding));

   if (length < 0)
      stop_unsupported("a run that needs more memory than the host has");
   return text;
}
