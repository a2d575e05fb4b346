/* SPDX-License-Identifier: MIT */

#include "race/judge.h"

#include "util/bitscan.h"

#include "race/handover.h"
#include "race/resource.h"

enum order {
   UNORDERED,
   ORDERED_IN_UNIT, /* which sees its own stores */
   ORDERED_IN_FLIGHT,
   ORDERED_BY_WAIT,
};

static bool
is_same_invocation(race_mark first, race_mark second)
{
   const struct race_event *a = race_event_of(first), *b = race_event_of(second);

   if (a->actor != b->actor)
      return false;

   /* Other waves keep in step, and compilers leave out the barriers that this makes needless. Which
    * fragments share a wave is up to the hardware. */
   return race_lane_of(first) == race_lane_of(second) || a->is_scalar || b->is_scalar ||
          (!a->actor->quads && a != b);
}

bool
race_overlap(race_mark first, race_mark second)
{
   const struct race_quad *a = race_quad_of(first), *b = race_quad_of(second);

   return a && b && a->x == b->x && a->y == b->y && first % 4 == second % 4;
}

static bool
exclude_each_other(race_mark first, race_mark second)
{
   const struct race_quad *a = race_quad_of(first), *b = race_quad_of(second);

   return race_overlap(first, second) && a->layer == b->layer &&
          a->excluded[first % 4] & b->excluded[second % 4];
}

/* A pixel's waves are launched in the order of their sections. */
static bool
is_issued_before(race_mark first, race_mark second)
{
   const struct race_event *a = race_event_of(first), *b = race_event_of(second);

   if (a->actor->work != b->actor->work)
      return a->actor->work->serial < b->actor->work->serial;
   if (a->actor != b->actor)
      return a->actor->order < b->actor->order;
   return first / 4 % 16 != second / 4 % 16 && a->actor->quads
             ? race_lane_of(first) < race_lane_of(second)
             : a->time < b->time;
}

static bool
is_ordered_by_sections(race_mark first, race_mark second)
{
   return race_event_of(first)->phase != RACE_AFTER &&
          race_event_of(second)->phase != RACE_BEFORE && exclude_each_other(first, second) &&
          is_issued_before(first, second);
}

static enum order
order_of(race_mark first, race_mark second)
{
   const struct race_event *a = race_event_of(first), *b = race_event_of(second);
   const struct race_actor *x = a->actor, *y = b->actor;

   if (a->source == RACE_PACKET)
      return x->work->serial < y->work->serial ? ORDERED_IN_UNIT : UNORDERED;
   if (x->work->serial <= y->work->known.finished[a->source])
      return ORDERED_BY_WAIT;
   if (is_same_invocation(first, second))
      return a->time <= b->time ? ORDERED_IN_UNIT : UNORDERED;
   if (a->source == RACE_COLOR || b->source == RACE_COLOR)
      return UNORDERED;
   if (x->leader == y->leader && a->barriers < b->barriers)
      return ORDERED_IN_UNIT;

   const bool by_stage = x->work == y->work && a->source == RACE_VERTEX && x->shader != y->shader &&
                         x->order < y->order;

   return is_ordered_by_sections(first, second) || by_stage || race_is_handed_over(a, b)
             ? ORDERED_IN_FLIGHT
             : UNORDERED;
}

bool
race_precedes(race_mark first, race_mark second)
{
   return order_of(first, second) != UNORDERED;
}

static bool
is_same_call(const struct race_event *a, const struct race_event *b)
{
   const struct race_work *x = a->actor->work, *y = b->actor->work;

   return x == y || (x->names && x->names == y->names);
}

static enum race_cause
judge_caches(const struct race_event *a, const struct race_event *b, enum order order)
{
   if (order == ORDERED_IN_UNIT || a->kind == RACE_LOAD)
      return RACE_NONE;

   u_foreach_bit (cache, b->caches) {
      if (a->actor->work->serial > b->actor->work->known.visible[cache][a->source])
         return order == ORDERED_BY_WAIT ? RACE_STALE_AFTER_BARRIER : RACE_STALE;
   }
   return RACE_NONE;
}

/* Such a pair is itself the means by which invocations agree. */
static bool
observes_signal(const struct race_event *signal, const struct race_event *other)
{
   return signal->is_signal && (other->kind == RACE_ATOMIC || other->is_coherent);
}

static enum race_cause
find_cause(race_mark first, race_mark second)
{
   const struct race_event *a = race_event_of(first), *b = race_event_of(second);
   const bool sections = a->actor->has_section && b->actor->has_section;
   const bool color = a->source == RACE_COLOR || b->source == RACE_COLOR;

   if (!color && (observes_signal(a, b) || observes_signal(b, a)))
      return RACE_NONE;
   if (!is_same_call(a, b) && (color || !sections || !race_overlap(first, second)))
      return RACE_NO_BARRIER;
   if (color)
      return RACE_FEEDBACK;
   if (a->source != RACE_PIXEL || b->source != RACE_PIXEL)
      return RACE_INVOCATIONS;
   if (!race_overlap(first, second))
      return RACE_OTHER_PIXEL;
   if (race_quad_of(first)->layer != race_quad_of(second)->layer)
      return RACE_OTHER_LAYER;
   if (!sections)
      return RACE_NO_SECTION;
   return a->phase != RACE_INSIDE || b->phase != RACE_INSIDE ? RACE_OUTSIDE_SECTION
                                                             : RACE_OTHER_SAMPLE;
}

/* The last call before a barrier with the bit for this access, or UINT64_MAX if no bit is known. */
static uint64_t
last_call_behind_barrier(const struct race_event *e, uint64_t address)
{
   uint64_t last = UINT64_MAX;

   util_dynarray_foreach (&e->actor->work->names->entries, const struct race_name, barrier) {
      if (race_name_is(barrier, "barrier") &&
          (e->source == RACE_COLOR ? !strcmp(barrier->text, "color")
                                   : race_may_use(e, address, barrier->text)))
         last = last == UINT64_MAX ? barrier->number : MAX2(last, barrier->number);
   }
   return last;
}

static bool
lacks_barrier_bit(const struct race_event *a, const struct race_event *b, uint64_t address)
{
   const struct race_names *earlier = a->actor->work->names, *later = b->actor->work->names;
   static uint64_t known_event, known_call;

   if (!earlier || !later || earlier == later || earlier->call <= later->before_all_barriers)
      return false;

   /* The lanes of an instruction use one kind of resource. */
   if (known_event != b->time) {
      known_event = b->time;
      known_call = last_call_behind_barrier(b, address);
   }
   return earlier->call > known_call && race_resource(a, address);
}

/* Of two that the hardware has ordered. */
static enum race_cause
judge_by_opengl(race_mark first, race_mark second, uint64_t address)
{
   const struct race_event *a = race_event_of(first), *b = race_event_of(second);
   const bool incoherent = (a->place && a->place->incoherent) || (b->place && b->place->incoherent);

   if (a->kind == RACE_LOAD || (is_same_call(a, b) && !incoherent) ||
       is_same_invocation(first, second))
      return RACE_NONE;

   if (a->source == RACE_PIXEL && b->source == RACE_PIXEL && is_ordered_by_sections(first, second))
      return incoherent && (is_same_call(a, b) || lacks_barrier_bit(a, b, address))
                ? RACE_INCOHERENT
                : RACE_NONE;
   return lacks_barrier_bit(a, b, address) && !observes_signal(a, b) && !race_is_handed_over(a, b)
             ? RACE_WRONG_BIT
             : RACE_NONE;
}

enum race_cause
race_judge(race_mark pair[2], uint64_t address)
{
   enum order order = order_of(pair[0], pair[1]);

   if (order == UNORDERED) {
      const enum order reverse = order_of(pair[1], pair[0]);

      if (reverse != UNORDERED || is_issued_before(pair[1], pair[0])) {
         SWAP(pair[0], pair[1]);
         order = reverse;
      }
   }

   if (order == UNORDERED)
      return find_cause(pair[0], pair[1]);
   return judge_caches(race_event_of(pair[0]), race_event_of(pair[1]), order)
             ?: judge_by_opengl(pair[0], pair[1], address);
}
