/* SPDX-License-Identifier: MIT */

#include "race/explain.h"

#include <stdio.h>
#include <string.h>

#include "base/stop.h"
#include "race/resource.h"

#define INTERLOCK                                                                                             \
   "interlock: add \"#extension GL_ARB_fragment_shader_interlock : require\", and put both accesses between " \
   "beginInvocationInterlockARB() and endInvocationInterlockARB()"

const char *
race_kind_name(enum race_cause cause)
{
   static const char *const names[] = {
      [RACE_OTHER_PIXEL] = "different-pixels",   [RACE_OTHER_LAYER] = "different-layers",
      [RACE_NO_SECTION] = "no-interlock",        [RACE_OUTSIDE_SECTION] = "outside-section",
      [RACE_OTHER_SAMPLE] = "different-samples", [RACE_INVOCATIONS] = "different-invocations",
      [RACE_FEEDBACK] = "feedback-loop",         [RACE_STALE] = "stale-read",
      [RACE_NO_BARRIER] = "missing-barrier",     [RACE_STALE_AFTER_BARRIER] = "missing-barrier",
      [RACE_WRONG_BIT] = "missing-barrier",      [RACE_INCOHERENT] = "missing-coherent",
   };
   return names[cause];
}

static bool
is_texture(const struct race_finding *finding, unsigned side)
{
   const struct race_event *e = race_event_of(finding->pair[side]);

   return e->is_sampled || race_name_is(race_resource(e, finding->address), "texture");
}

/* A barrier's bit names the way in which the memory is used after it. */
static const char *
needed_barrier(const struct race_finding *finding)
{
   const struct race_event *first = race_event_of(finding->pair[0]);
   const struct race_event *e = race_event_of(finding->pair[1]);
   const struct race_name *resource = race_resource(e, finding->address);

   if (first->source == RACE_COLOR || (e->source == RACE_COLOR && is_texture(finding, 0)))
      return "glTextureBarrier()";
   if (e->source == RACE_COLOR)
      return "glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT)";
   if (e->source == RACE_PACKET)
      return "glMemoryBarrier() with the bit for that use, which is GL_COMMAND_BARRIER_BIT, "
             "GL_ELEMENT_ARRAY_BARRIER_BIT or GL_BUFFER_UPDATE_BARRIER_BIT,";
   if (is_texture(finding, 1))
      return "glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT)";
   if (race_name_is(resource, "uniform"))
      return "glMemoryBarrier(GL_UNIFORM_BARRIER_BIT)";
   if (race_name_is(resource, "counter"))
      return "glMemoryBarrier(GL_ATOMIC_COUNTER_BARRIER_BIT)";

   /* A texel fetch and a load from an image that is not coherent are the same instruction. */
   if (race_name_is(resource, "image") && !e->is_coherent &&
       race_may_use(e, finding->address, "texture"))
      return "glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT)";
   if (race_name_is(resource, "image") || (!resource && e->is_image))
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

   if (outside->place && outside->place->intel)
      return "Call beginFragmentShaderOrderingINTEL() ahead of both";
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
   const bool has_section = race_event_of(finding->pair[0])->actor->has_section;

   switch (finding->cause) {
   case RACE_OTHER_PIXEL:
      if (!has_section) {
         return "Give each pixel data of its own, or use atomics. Fragments that overlap then need " INTERLOCK;
      }
      return "Interlock orders only the fragments of one pixel, so give each pixel data of its "
             "own, or use atomics";
   case RACE_OTHER_LAYER:
      return "Interlock orders only the fragments of one layer, so give each layer data of its own";
   case RACE_NO_SECTION:
      return "Fragments that overlap need " INTERLOCK;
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
   case RACE_INCOHERENT:
      return "Declare the resource coherent, or another driver may read it from a cache";
   default:
      return "Use atomics, or give each invocation data of its own, or within a workgroup put "
             "memoryBarrier() and barrier() in between";
   }
}

char *
race_remedy(const struct race_finding *finding)
{
   char *text;
   int length;

   if (finding->cause < RACE_NO_BARRIER || finding->cause == RACE_INCOHERENT) {
      length = asprintf(&text, "%s.", remedy_within_call(finding));
   } else {
      const bool in_shaders = race_event_of(finding->pair[0])->source == RACE_PIXEL &&
                              race_event_of(finding->pair[1])->source == RACE_PIXEL &&
                              race_overlap(finding->pair[0], finding->pair[1]) &&
                              !is_texture(finding, 1);

      length = asprintf(&text, "Call %s between the two.%s", needed_barrier(finding),
                        finding->cause == RACE_WRONG_BIT
                           ? " This driver orders them without it, and others need not."
                        : in_shaders ? " Or use " INTERLOCK "."
                                     : "");
   }

   if (length < 0)
      stop_unsupported("a run that needs more memory than the host has");
   return text;
}
