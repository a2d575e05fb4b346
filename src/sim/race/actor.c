/* SPDX-License-Identifier: MIT */

#include "race/actor.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/stop.h"

#define MAX_EVENTS (1u << (32 - RACE_LANE_BITS))

struct race_event **race_events;

static uint32_t event_count = 1, event_room;
static struct util_dynarray spare_events;

uint64_t
race_tick(void)
{
   static uint64_t now;
   return ++now;
}

struct race_actor *
race_actor_create(struct race_work *work, enum race_source source, struct race_actor *leader)
{
   struct race_actor *actor = sim_alloc(sizeof(*actor));

   actor->references = 1;
   actor->source = source;
   actor->work = work;
   actor->order = race_tick();
   actor->leader = leader ?: actor;
   work->references++;
   if (leader)
      leader->references++;
   return actor;
}

void
race_actor_unref(struct race_actor *actor)
{
   while (actor && --actor->references == 0) {
      struct race_actor *leader = actor->leader == actor ? NULL : actor->leader;

      race_work_unref(actor->work);
      util_dynarray_fini(&actor->released);
      free(actor->quads);
      free(actor);
      actor = leader;
   }
}

static struct race_event *
take_event(void)
{
   if (spare_events.size)
      return util_dynarray_pop(&spare_events, struct race_event *);

   if (event_count == MAX_EVENTS)
      stop_unsupported("checking races among more than %u accesses of one submission", MAX_EVENTS);
   if (event_count >= event_room) {
      event_room = MAX2(2 * event_room, 1024);
      race_events = sim_realloc(race_events, event_room * sizeof(struct race_event *));
   }

   struct race_event *event = sim_alloc(sizeof(*event));
   event->index = event_count++;
   return race_events[event->index] = event;
}

struct race_event *
race_event_create(struct race_actor *actor, enum race_kind kind)
{
   struct race_event *event = take_event();

   *event = (struct race_event){
      1, event->index, actor, race_tick(), .source = actor->source, .kind = kind};
   actor->references++;
   return event;
}

void
race_event_free(struct race_event *event)
{
   race_actor_unref(event->actor);
   util_dynarray_append(&spare_events, event);
}
