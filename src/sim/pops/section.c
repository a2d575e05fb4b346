/* SPDX-License-Identifier: MIT */

#include "pops/section.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/rng.h"
#include "base/stop.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "core/counters.h"
#include "core/in_flight.h"
#include "core/scheduler.h"
#include "pops/paths.h"

#define WAVE_IDS 1024u
#define MAX_POLLS_AWAKE 64

static struct order {
   uint64_t exiting; /* the oldest wave that has not left */
   uint64_t advanced_at;
   bool exited[WAVE_IDS];
   struct list_head sleepers;
} orders[CHIP_MAX_PACKERS];

static struct order *
order_of(const struct pops_wave *pops)
{
   struct order *order = &orders[pops->packer];
   if (!order->exiting) {
      order->exiting = pops_first_id(pops->packer);
      list_inithead(&order->sleepers);
   }
   return order;
}

bool
pops_must_wait(const struct pops_wave *pops)
{
   return pops->overlapped && order_of(pops)->exiting <= pops->newest_overlapped;
}

static uint32_t
collision_word(const struct pops_wave *pops)
{
   const uint32_t id = pops->id % WAVE_IDS;
   uint32_t newest = pops->overlapped ? pops->newest_overlapped % WAVE_IDS : rng_below(WAVE_IDS);

   /* ENTER-8: across the wrap, GFX9 reports one too few. */
   if (chip.level < GFX10 && newest > id + 1)
      newest--;
   return (uint32_t)pops->overlapped << 31 | pops->packer << 28 | newest << 16 | id;
}

static void
enter(struct wave *w)
{
   struct pops_wave *pops = w->order;
   if (pops->entered)
      return;

   pops->entered = true;
   pops->entered_at = w->clock;
   pops->instructions_before = w->instructions;
   pops->waits_before = w->memory_waits;
}

static void
sleep_until_exit(struct wave *w)
{
   w->state = WAVE_AWAITS_POPS;
   list_addtail(&w->link, &order_of(w->order)->sleepers);
}

static void
wake_sleepers(struct order *order)
{
   /* Mesa's macro would make a misaligned wave of the list's head. */
   for (struct list_head *link = order->sleepers.next; link != &order->sleepers;) {
      struct wave *w = list_entry(link, struct wave, link);
      link = link->next;

      uint64_t time = order->advanced_at + CYCLES_WAKE_UP;
      if (chip.level >= GFX11 && pops_must_wait(w->order))
         continue;

      /* Nothing wakes a GFX9 wave: it notices at the end of one of its sleeps. */
      const unsigned period = w->order->sleep_cycles + CYCLES_WAKE_UP;
      if (chip.level < GFX10)
         time = w->clock + period * (1 + (MAX2(order->advanced_at, w->clock) - w->clock) / period);

      list_del(&w->link);
      sched_wake(w, time);
   }
}

static void
leave(struct wave *w)
{
   struct pops_wave *pops = w->order;
   struct order *order = order_of(w->order);

   if (pops->polled && !pops->entered)
      stop_fault("ENTER-7", "the wave stopped waiting before the overlapped waves had left");
   if (pops->entered && pops->overlapped) {
      w->stats->ordered_cycles += w->clock - pops->entered_at;
      w->stats->section_instructions += w->instructions - pops->instructions_before;
      w->stats->section_memory_waits += w->memory_waits - pops->waits_before;
   }

   pops->exited = true;
   order->exited[pops->id % WAVE_IDS] = true;
   if (order->exiting != pops->id)
      return;

   for (; order->exited[order->exiting % WAVE_IDS]; order->exiting++)
      order->exited[order->exiting % WAVE_IDS] = false;
   order->advanced_at = MAX2(order->advanced_at, w->clock);
   wake_sleepers(order);
}

static const char *
packer_rule(void)
{
   return chip.level < GFX10 ? "ENTER-5" : "ENTER-6";
}

static void
set_packer(struct wave *w, bool enabled, unsigned packer)
{
   struct pops_wave *pops = w->order;

   if (pops->exited)
      stop_fault("ENTER-13", "the wave sets its packer after leaving its section");
   if (!enabled || packer != w->order->packer)
      stop_fault(packer_rule(), "the wave of packer %u writes another value to its packer register",
                 w->order->packer);
   pops->packer_set = true;
}

static uint32_t
read_exiting_id(struct wave *w)
{
   struct pops_wave *pops = w->order;
   const struct order *order = order_of(w->order);

   if (chip.level >= GFX11)
      stop_fault("ENTER-11", "this chip has no exiting wave id to poll");
   if (!pops->overlapped)
      stop_fault("ENTER-4", "the wave polls although it overlaps nothing, which hangs");
   if (!pops->packer_set)
      stop_fault(packer_rule(), "the wave polls before setting its packer");
   if (pops->exited)
      stop_fault("ENTER-13", "the wave polls after leaving its section");

   if (!pops_must_wait(w->order))
      enter(w);
   else if (++pops->polls_awake > MAX_POLLS_AWAKE)
      stop_fault("ENTER-10", "the wave polls without sleeping, and may starve the one it awaits");

   pops->polled = true;
   pops->polled_value = order->exiting;
   return order->exiting % WAVE_IDS;
}

static bool
sleep_in_loop(struct wave *w, unsigned cycles)
{
   if (!w->order->polled || w->order->exited)
      return false;

   /* Until the id changes, polling again would give the same answer. */
   struct pops_wave *pops = w->order;
   pops->polls_awake = 0;
   pops->sleep_cycles = cycles;
   if (order_of(w->order)->exiting != pops->polled_value)
      return chip.level >= GFX10;
   sleep_until_exit(w);
   return true;
}

/* The hardware would not notice, and whether a later wave does is a matter of luck. A wave that
 * overlaps nothing has no wait before GFX11, and is in its section from its start. */
static void
check_release(const struct wave *w)
{
   const struct pops_wave *pops = w->order;
   const bool in_section = pops->entered || (chip.level < GFX11 && !pops->overlapped);

   if (chip.strict && in_section && access_has_writes_since(w, pops->instructions_before))
      stop_fault("MEM-2", "the wave leaves its section with a store in flight");
}

static void
message_done(struct wave *w)
{
   if (w->order->exited)
      stop_fault("EXIT-2", "the wave sends ORDERED_PS_DONE twice");
   check_release(w);
   leave(w);
}

static bool
await_turn(struct wave *w)
{
   if (chip.level < GFX11 || !pops_must_wait(w->order))
      return true;

   sleep_until_exit(w);
   return false;
}

static bool
await_event(struct wave *w)
{
   if (w->order->exited)
      stop_fault("EXIT-4", "the wave waits for its turn after its final export");
   if (!await_turn(w))
      return false;

   enter(w);
   return true;
}

void
pops_export_done(struct wave *w)
{
   if (chip.level >= GFX11) {
      check_release(w);
      leave(w);
   }
}

static void
note_write(struct wave *w)
{
   if (w->order->polled && !w->order->entered)
      stop_fault("ENTER-7", "the wave writes memory before the overlapped waves have left");
}

void
pops_wave_end(struct wave *w, bool exported_done)
{
   const struct pops_wave *pops = w->order;
   if (pops->packer_set && !pops->exited)
      stop_fault("EXIT-1", "the wave ends without ORDERED_PS_DONE after setting its packer");
   if (!exported_done)
      stop_fault("EXPORT-1", "a POPS wave ends without a final export");
   if (!pops->exited)
      leave(w);
}

static void
describe(const struct wave *w)
{
   const struct pops_wave *pops = w->order;
   fprintf(stderr, "  POPS: packer %u, wave id %" PRIu64 ", exiting id %" PRIu64, pops->packer,
           pops->id % WAVE_IDS, order_of(pops)->exiting % WAVE_IDS);
   if (pops->overlapped)
      fprintf(stderr, ", newest overlapped id %" PRIu64, pops->newest_overlapped % WAVE_IDS);
   fputc('\n', stderr);
}

static enum race_phase
phase(const struct wave *w)
{
   return w->order->exited ? RACE_AFTER : w->order->entered ? RACE_INSIDE : RACE_BEFORE;
}

static const struct order_ops ordered_ops = {
   .set_packer = set_packer,
   .read_exiting_id = read_exiting_id,
   .sleep = sleep_in_loop,
   .message_done = message_done,
   .await_turn = await_turn,
   .await_event = await_event,
   .note_write = note_write,
   .describe = describe,
   .phase = phase,
};

unsigned
pops_launch(struct wave *w, struct pops_wave *pops, uint32_t *sgprs)
{
   unsigned count = 0;

   if (!w->stats->paths_checked)
      pops_check_paths(w->entry, w->lanes == 64);
   w->stats->paths_checked = true;

   w->order = pops;
   w->order_ops = &ordered_ops;

   /* The flag also stands for collisions inside the wave. There is then nothing to wait for, so
    * name the wave that left last. The race checker has every wave wait so, to see where its
    * section begins. */
   w->stats->overlapped_waves += pops->overlapped || pops->layer_starts;
   if ((pops->layer_starts || w->actor) && !pops->overlapped) {
      pops->overlapped = true;
      pops->newest_overlapped = order_of(pops)->exiting - 1;
   }

   if (pops->draw->pops.collision_sgpr)
      sgprs[count++] = collision_word(pops);
   if (pops->draw->pops.intrawave) {
      const uint32_t marks = pops->layer_starts >> chip.other_reading[READING_MASK_ENDS_LAYERS];

      sgprs[count++] = marks | (uint32_t)rng_next() << w->lanes / 4;
   }
   return count;
}
