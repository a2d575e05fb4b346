/* SPDX-License-Identifier: MIT */

#include "core/observe.h"

#include "chip/chip.h"
#include "core/counters.h"
#include "race/handover.h"
#include "race/shadow.h"

void
observe_launch(struct race_work *work, struct wave **waves, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      struct wave *w = waves[i];

      w->actor = race_actor_create(work, (enum race_source)w->stage, i ? waves[0]->actor : NULL);
      w->actor->shader = w->stats->hash;
      w->actor->first_lane = i * w->lanes;
      w->observed_lanes = UINT64_MAX;
   }
}

void
observe_release(struct wave *w)
{
   if (w->group->occupied == 1)
      race_forget_acquired(w->actor->leader);
   race_actor_unref(w->actor);
}

static bool
is_in_ring(const struct race_work *work, const struct access *a)
{
   for (unsigned i = 0; i < ARRAY_SIZE(work->rings); i++) {
      if (a->low < work->rings[i].end && a->high > work->rings[i].start)
         return true;
   }
   return false;
}

static unsigned
caches_in_the_way(const struct wave *w, const struct access *a)
{
   const bool has_array_cache = chip.level >= GFX10 && chip.level < GFX12;
   const unsigned caches =
      (a->scalar ? CACHE_SCALAR : CACHE_VECTOR) | (has_array_cache ? CACHE_ARRAY : 0);

   return caches & ~(a->policy.bypass | w->actor->invalidated);
}

static uint64_t
oldest_unfinished_write(const struct wave *w, uint64_t otherwise)
{
   list_for_each_entry (struct access, a, &w->pending, link) {
      if (a->event && a->kind != ACCESS_LOAD)
         return a->event->time;
   }
   return otherwise;
}

void
observe_issue(struct wave *w, struct access *a)
{
   struct race_actor *actor = w->actor;

   /* What helpers read has no effect. */
   a->observed_lanes = a->scalar ? a->lanes : a->lanes & w->observed_lanes;
   if (a->is_private || !a->observed_lanes || is_in_ring(actor->work, a))
      return;

   struct race_event *e = a->event = race_event_create(actor, (enum race_kind)a->kind);

   e->offset = w->inst->pc - w->entry;
   e->barriers = w->group->barriers_passed;
   e->place = race_place_at(actor->work->names, w->inst->pc & VM_ADDRESS_MASK);

   /* The hardware's section may last longer than the program's. */
   e->phase = w->order ? w->order_ops->phase(w) : RACE_BEFORE;
   if (e->place && e->place->after_section && actor->has_section)
      e->phase = RACE_AFTER;
   e->is_scalar = a->scalar;
   e->is_image = a->is_image;
   e->is_sampled = a->is_sampled;

   if (a->kind == ACCESS_LOAD) {
      e->caches = caches_in_the_way(w, a);
      e->is_coherent = a->policy.bypass & CACHE_VECTOR;
   } else {
      e->complete_before = oldest_unfinished_write(w, e->time);
      e->is_signal = a->kind == ACCESS_ATOMIC ||
                     (actor->has_written && e->complete_before == e->time && !actor->has_section);
      actor->has_written |= a->kind == ACCESS_STORE;
   }
   if (a->kind == ACCESS_STORE || e->is_coherent)
      actor->leader->last_data = e->time;
}

void
observe_lanes(const struct wave *w, const struct access *a)
{
   const unsigned first = __builtin_ctzll(w->observed_lanes);

   u_foreach_bit64 (lane, a->observed_lanes) {
      const struct texel_place *p = a->is_image ? &a->places[lane] : NULL;
      const struct race_texel texel =
         p ? (struct race_texel){true, p->x, p->y, p->slice} : (struct race_texel){0};
      const unsigned piece = a->dword_stride ? 4 : a->bytes[lane];

      /* The lanes of a scalar load are its dwords. */
      for (unsigned done = 0; done < a->bytes[lane]; done += piece) {
         race_touch(a->event, a->scalar ? first : lane,
                    a->address[lane] + (uint64_t)(done / 4) * a->dword_stride, piece,
                    a->kind == ACCESS_STORE ? &a->data[lane][done / 4] : NULL, texel);
      }
   }
}
