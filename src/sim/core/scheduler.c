/* SPDX-License-Identifier: MIT */

#include "core/scheduler.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "util/bitset.h"

#include "base/alloc.h"
#include "base/budget.h"
#include "base/rng.h"
#include "base/stop.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "core/counters.h"
#include "core/icache.h"
#include "core/in_flight.h"
#include "core/issue.h"
#include "core/observe.h"
#include "core/trace.h"
#include "core/unordered.h"

#define MAX_WAVES 320
#define QUANTUM 256          /* clocks that a wave runs ahead of the others */
#define MAX_LDS (128u << 10) /* per unit */

struct simd {
   unsigned waves, vgprs;
   struct simd_queue queue;
};

static struct unit {
   struct simd simds[CHIP_SIMDS_PER_UNIT];
   unsigned lds;
} units[CHIP_UNITS];

static struct wave *all_waves[MAX_WAVES];
static struct wave *free_waves[MAX_WAVES];
static unsigned wave_count, free_count;
static unsigned stage_waves[STAGE_COMPUTE + 1];
static BITSET_DECLARE(scratch_slots, MAX_WAVES);

/* The runnable waves, as a binary heap by clock. */
static struct event {
   uint64_t time;
   struct wave *wave;
   uint16_t lanes, registers; /* that it is likely to touch */
} heap[MAX_WAVES];
static unsigned heap_size;

static uint64_t now, launched, since_progress;
static struct wave *current;

static const struct stage_ops no_stage_ops;

uint64_t sched_watchdog = 1u << 28;

uint64_t
sched_now(void)
{
   return now;
}

bool
sched_stage_busy(enum stage stage)
{
   return stage_waves[stage] != 0;
}

static void
push(struct wave *w)
{
   unsigned i = heap_size++;
   for (; i && heap[(i - 1) / 2].time > w->clock; i = (i - 1) / 2)
      heap[i] = heap[(i - 1) / 2];
   heap[i] =
      (struct event){w->clock, w, w->lanes, w->state == WAVE_ENDED ? 0 : MIN2(w->vgpr_count, 24)};
}

static struct wave *
pop(void)
{
   struct wave *first = heap[0].wave;
   const struct event last = heap[--heap_size];
   unsigned i = 0;

   for (unsigned child; (child = 2 * i + 1) < heap_size; i = child) {
      child += child + 1 < heap_size && heap[child + 1].time < heap[child].time;
      if (heap[child].time >= last.time)
         break;
      heap[i] = heap[child];
   }
   heap[i] = last;
   return first;
}

void
sched_wake(struct wave *w, uint64_t time)
{
   w->state = WAVE_RUNNING;
   w->clock = MAX2(w->clock, time);
   push(w);
}

static void
describe_wave(void)
{
   const struct wave *w = current;

   fprintf(stderr,
           "  in %s wave %" PRIu64 " (wave%u, unit %u), shader 0x%" PRIx64 ", EXEC 0x%" PRIx64 "\n",
           stage_name(w->stage), w->number, w->lanes, w->unit, w->entry, wave_exec(w));
   if (w->order)
      w->order_ops->describe(w);
   icache_print_around(w->entry, w->inst ? w->inst->pc : w->pc, w->lanes == 64);
}

static void
pass_barrier_if_complete(struct wave_group *group, uint64_t time)
{
   if (!group->arrived || group->arrived < group->alive)
      return;

   group->arrived = 0;
   group->barriers_passed++;
   for (unsigned i = 0; i < wave_count; i++) {
      if (all_waves[i]->state == WAVE_AT_BARRIER && all_waves[i]->group == group)
         sched_wake(all_waves[i], time);
   }
}

void
sched_barrier_signal(struct wave *w)
{
   w->barriers_signalled = w->group->barriers_passed + 1;
   w->group->arrived++;
   pass_barrier_if_complete(w->group, w->clock);
}

void
sched_barrier_wait(struct wave *w)
{
   if (w->group->barriers_passed < w->barriers_signalled)
      w->state = WAVE_AT_BARRIER;
}

static void
release(struct wave *w)
{
   struct simd *simd = &units[w->unit].simds[w->simd];
   struct wave_group *group = w->group;

   access_drain(w);
   if (w->actor)
      observe_release(w);
   simd->waves--;
   simd->vgprs -= w->vgprs_held;
   if (w->scratch_slot >= 0)
      BITSET_CLEAR(scratch_slots, w->scratch_slot);
   stage_waves[w->stage]--;
   w->state = WAVE_FREE;
   free_waves[free_count++] = w;
   since_progress = 0;

   if (--group->occupied == 0) {
      units[w->unit].lds -= group->lds_size;
      free(group->lds);
      group->lds = NULL;
      if (group->finished)
         group->finished(group);
   }
}

static void
end(struct wave *w)
{
   if (w->stage_ops->end)
      w->stage_ops->end(w);
   w->stats->cycles += w->clock - w->launched_at;
   w->group->alive--;
   pass_barrier_if_complete(w->group, w->clock);
   w->clock = access_latest(w);
   push(w);
}

/* Lanes n and n + 32 of a shared VGPR are the same storage, and the upper half writes last. */
static void
share_halves(struct wave *w, const struct inst *inst)
{
   const struct operand *dst = &inst->operands[0];

   for (unsigned reg = MAX2(dst->reg, w->vgpr_count);
        dst->kind == OPERAND_VGPR && reg < dst->reg + dst->count; reg++) {
      for (unsigned lane = 0; lane < 32; lane++) {
         const unsigned written = lane + 32 * (wave_exec(w) >> (lane + 32) & 1);
         w->vgprs[reg][written ^ 32] = w->vgprs[reg][written];
      }
   }
}

static void
run(struct wave *w)
{
   struct simd *simd = &units[w->unit].simds[w->simd];
   const bool wave64 = w->lanes == 64, traced = w->number == trace_wave;
   const uint64_t limit = w->clock + QUANTUM, first = w->instructions;

   access_expire(w);
   w->yield = false;

   while (w->state == WAVE_RUNNING && !w->yield && w->clock < limit) {
      struct inst *last = w->inst, *entry = NULL;
      struct inst **link = !last                            ? &entry
                           : w->pc == last->pc + last->size ? &last->next
                                                            : &last->jumped;
      const struct inst *inst = w->inst = icache_follow(link, w->pc, wave64);

      if (unlikely(inst->vgpr_end > w->vgpr_count + w->shared_vgprs))
         stop_fault("BAD-VGPR", "the wave has only %u VGPRs", w->vgpr_count + w->shared_vgprs);

      issue(w, inst, &simd->queue, now);
      w->pc += inst->size;
      w->instructions++;
      (unlikely(traced) ? trace_execute : inst->execute)(w, inst);
      if (unlikely(inst->vgpr_end > w->vgpr_count && w->shared_vgprs && inst->uses_simd))
         share_halves(w, inst);
   }

   budget_spend(w->instructions - first + 1);
   since_progress += w->instructions - first + 1;
   if (since_progress > sched_watchdog)
      stop_fault("HANG", "no wave has ended in %" PRIu64 " instructions", sched_watchdog);

   if (w->state == WAVE_RUNNING)
      push(w);
   else if (w->state == WAVE_ENDED)
      end(w);
}

static NORETURN void
report_deadlock(void)
{
   current = NULL;
   for (unsigned i = 0; i < wave_count; i++) {
      if (all_waves[i]->state != WAVE_FREE && (!current || all_waves[i]->number < current->number))
         current = all_waves[i];
   }
   if (!current)
      stop_fault("DEADLOCK", "the work does not fit on an idle chip (VGPRs, LDS or scratch waves)");

   stop_describe = describe_wave;
   stop_fault("DEADLOCK", "every wave is waiting; the oldest waits %s",
              current->state == WAVE_AT_BARRIER ? "at a barrier"
                                                : "for an overlapped wave to leave");
}

/* The waves together are larger than the host's caches. */
static void
prefetch(const struct event *next)
{
   const struct wave *w = next->wave;
   const size_t line = 64;

   for (size_t offset = offsetof(struct wave, scc); offset < sizeof(*w); offset += line)
      __builtin_prefetch((const char *)w + offset);
   for (size_t i = 0; i < next->registers; i++) {
      for (size_t lane = 0; lane < next->lanes; lane += line / sizeof(uint32_t))
         __builtin_prefetch(&w->vgprs[i][lane]);
   }
   for (size_t i = 0; i < 32; i += line / sizeof(uint64_t)) {
      __builtin_prefetch(&w->ready_at[i]);
      __builtin_prefetch(&w->ready_at[FIRST_VGPR_NUMBER + i]);
      __builtin_prefetch(&w->sgprs[4 * i]);
   }
}

void
sched_step(void)
{
   if (!heap_size)
      report_deadlock();

   void (*const outer)(void) = stop_describe;
   stop_describe = describe_wave;
   current = pop();
   if (heap_size)
      prefetch(&heap[0]);
   now = MAX2(now, current->clock);

   if (current->state == WAVE_ENDED)
      release(current);
   else
      run(current);
   stop_describe = outer;
}

static unsigned
vgpr_footprint(const struct shader_setup *setup)
{
   return setup->vgprs * (setup->lanes / 32) + setup->shared_vgprs;
}

static unsigned
simd_room(const struct simd *simd, const struct shader_setup *setup)
{
   return MIN2(chip.waves_per_simd - simd->waves,
               (chip.vgprs_per_simd - simd->vgprs) / vgpr_footprint(setup));
}

static int
find_unit(const struct shader_setup *setup, unsigned count, unsigned first)
{
   if (setup->scratch && BITSET_COUNT(scratch_slots) + count > setup->scratch_waves)
      return -1;

   for (unsigned i = 0; i < CHIP_UNITS; i++) {
      const struct unit *unit = &units[(first + i) % CHIP_UNITS];
      unsigned room = 0;
      for (unsigned s = 0; s < CHIP_SIMDS_PER_UNIT; s++)
         room += simd_room(&unit->simds[s], setup);
      if (room >= count && unit->lds + setup->lds_size <= MAX_LDS)
         return (int)((first + i) % CHIP_UNITS);
   }
   return -1;
}

static struct wave *
take_wave(void)
{
   if (free_count)
      return free_waves[--free_count];

   return all_waves[wave_count++] = sim_alloc_lasting(sizeof(struct wave));
}

static struct wave *
start_wave(const struct shader_setup *setup, unsigned unit, unsigned first_user_sgpr)
{
   struct wave *w = take_wave();

   /* VGPRs keep what the last wave left. */
   memset(&w->scc, 0, sizeof(*w) - offsetof(struct wave, scc));
   const uint32_t junk = (uint32_t)rng_next();
   for (unsigned i = 0; i < ARRAY_SIZE(w->sgprs); i++)
      w->sgprs[i] = junk * (2 * i + 1);
   memcpy(&w->sgprs[first_user_sgpr], setup->user_data, setup->user_count * sizeof(uint32_t));

   w->entry = w->pc = setup->entry;
   w->lanes = setup->lanes;
   w->vgpr_count = setup->vgprs;
   w->shared_vgprs = setup->shared_vgprs;
   w->vgprs_held = vgpr_footprint(setup);
   w->stage = setup->stage;
   w->stage_ops = &no_stage_ops;
   w->order_ops = &unordered_ops;
   w->mode = setup->float_mode;
   w->border_table = setup->border_table;
   w->stats = setup->stats;
   w->number = launched++;
   w->launched_at = now;
   w->sgprs[SGPR_EXEC + 1] = 0;
   wave_set_mask(w, SGPR_EXEC, wave_all_lanes(w));
   list_inithead(&w->pending);

   w->unit = unit;
   struct simd *simds = units[unit].simds;
   for (unsigned s = 1; s < CHIP_SIMDS_PER_UNIT; s++) {
      if (simd_room(&simds[s], setup) > simd_room(&simds[w->simd], setup))
         w->simd = s;
   }
   simds[w->simd].waves++;
   simds[w->simd].vgprs += w->vgprs_held;
   stage_waves[w->stage]++;
   w->stats->waves++;

   w->scratch_slot = -1;
   if (setup->scratch) {
      for (w->scratch_slot = 0; BITSET_TEST(scratch_slots, w->scratch_slot);)
         w->scratch_slot++;
      BITSET_SET(scratch_slots, w->scratch_slot);
   }
   if (setup->scratch && chip.level >= GFX11) {
      const uint64_t base = setup->scratch_base + sched_scratch_offset(w, setup);
      w->sgprs[SGPR_FLAT_SCRATCH] = (uint32_t)base;
      w->sgprs[SGPR_FLAT_SCRATCH + 1] = base >> 32;
   }
   return w;
}

uint32_t
sched_scratch_offset(const struct wave *w, const struct shader_setup *setup)
{
   return MAX2(w->scratch_slot, 0) * setup->scratch_size;
}

void
sched_launch(const struct shader_setup *setup, struct wave_group *group, unsigned first_user_sgpr,
             unsigned count, struct wave **waves)
{
   const uint64_t time = now + CYCLES_LAUNCH;
   while (heap_size && heap[0].time < time)
      sched_step();
   now = MAX2(now, time);

   const unsigned first_unit = rng_below(CHIP_UNITS);
   int unit = find_unit(setup, count, first_unit);
   while (unit < 0) {
      const unsigned free_before = free_count;
      sched_step();
      if (free_count != free_before)
         unit = find_unit(setup, count, first_unit);
   }

   group->lds_size = setup->lds_size;
   group->lds = setup->lds_size ? sim_alloc(setup->lds_size) : NULL;
   group->alive = group->occupied = count;
   group->arrived = group->barriers_passed = 0;
   units[unit].lds += setup->lds_size;

   for (unsigned i = 0; i < count; i++) {
      waves[i] = start_wave(setup, unit, first_user_sgpr);
      waves[i]->group = group;
      waves[i]->index_in_group = i;
      const unsigned delay =
         rng_below(rng_below(START_DELAY_ODDS) ? START_DELAY : START_DELAY_LONG);
      sched_wake(waves[i], timing.steady ? now : now + delay);
   }
   if (setup->work)
      observe_launch(setup->work, waves, count);
}
