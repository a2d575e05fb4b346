/* SPDX-License-Identifier: MIT */

/* Who accesses memory: a wave or a packet, and one instruction of it. Both are kept for as long as
 * the shadow memory refers to them. */

#ifndef SIM_RACE_ACTOR_H
#define SIM_RACE_ACTOR_H

#include "race/work.h"

#define RACE_UNKNOWN UINT32_MAX

struct race_quad {
   uint16_t x, y;
   uint8_t covered[4];  /* each pixel's samples */
   uint8_t excluded[4]; /* those for which it keeps other sections out */
   uint16_t layer;
   uint32_t primitive, instance; /* or RACE_UNKNOWN */
};

struct race_actor {
   unsigned references;
   enum race_source source;
   struct race_work *work;
   uint64_t shader; /* the hash of its code */
   uint64_t order;  /* of its launch */

   struct race_actor *leader; /* its workgroup's first wave, which may be itself */
   uint32_t workgroup[3], first_lane;
   uint8_t invalidated; /* the caches that it has emptied itself */
   bool has_written;

   /* Of a leader; see handover.h. */
   uint64_t last_data;
   struct hash_table_u64 *acquired;
   struct util_dynarray released;

   bool has_section;
   struct race_quad *quads; /* of a pixel wave */
};

enum race_kind {
   RACE_LOAD,
   RACE_STORE,
   RACE_ATOMIC,
};

enum race_phase {
   RACE_BEFORE,
   RACE_INSIDE,
   RACE_AFTER,
};

struct race_event {
   unsigned references;
   uint32_t index;
   struct race_actor *actor;
   uint64_t time;
   uint64_t complete_before;       /* the wave's writes up to this time had been waited for */
   const struct race_place *place; /* in the source, or NULL */
   uint32_t offset;                /* of the instruction in its shader */
   uint32_t barriers;              /* that its workgroup had passed */
   uint8_t source, kind, phase;
   uint8_t caches; /* that could give a load old data */
   bool is_scalar, is_image, is_sampled;
   bool is_coherent; /* a load that passes the first cache */
   bool is_signal;   /* an atomic, or a store that has waited for earlier ones */
};

struct race_texel {
   bool known;
   uint32_t x, y, layer;
};

/* One lane of an event, in 32 bits; 0 is none. */
typedef uint32_t race_mark;

#define RACE_LANE_BITS 6

extern struct race_event **race_events;

static inline race_mark
race_mark_of(const struct race_event *e, unsigned lane)
{
   return e->index << RACE_LANE_BITS | lane;
}

static inline struct race_event *
race_event_of(race_mark mark)
{
   return race_events[mark >> RACE_LANE_BITS];
}

static inline unsigned
race_lane_of(race_mark mark)
{
   return mark & BITFIELD_MASK(RACE_LANE_BITS);
}

static inline const struct race_quad *
race_quad_of(race_mark mark)
{
   const struct race_quad *quads = race_event_of(mark)->actor->quads;
   return quads ? &quads[race_lane_of(mark) / 4] : NULL;
}

/* A new value of the clock that orders events and hand-overs. */
uint64_t race_tick(void);

/* Each comes with one reference. Without a leader, the actor is its own. */
struct race_actor *race_actor_create(struct race_work *work, enum race_source source,
                                     struct race_actor *leader);
struct race_event *race_event_create(struct race_actor *actor, enum race_kind kind);

void race_actor_unref(struct race_actor *actor);
void race_event_free(struct race_event *event);

static inline void
race_event_unref(struct race_event *event)
{
   if (--event->references == 0)
      race_event_free(event);
}

#endif
