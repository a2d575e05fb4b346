/* SPDX-License-Identifier: MIT */

/* Waits: for counters, for the other waves of a group, for time, and for the turn of a POPS wave.
 */

#include "base/numeric.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "core/in_flight.h"
#include "core/scheduler.h"
#include "exec/control/families.h"

static void
nothing(struct wave *w, const struct inst *inst)
{
}

enum {
   WAIT_COMBINED = COUNTER_COUNT,
   WAIT_LOAD_LDS,
   WAIT_STORE_LDS,
   WAIT_ALL
};

static void
set_limits(uint8_t limits[COUNTER_COUNT], unsigned which, unsigned imm)
{
   memset(limits, which == WAIT_ALL ? 0 : WAIT_NONE, COUNTER_COUNT);
   if (which < COUNTER_COUNT) {
      limits[which] = imm & 63;
   } else if (which == WAIT_LOAD_LDS || which == WAIT_STORE_LDS) {
      limits[which == WAIT_LOAD_LDS ? COUNTER_LOAD : COUNTER_STORE] = imm >> 8 & 63;
      limits[COUNTER_LDS] = imm & 63;
   } else if (which == WAIT_COMBINED && chip.level >= GFX11) {
      limits[COUNTER_LOAD] = imm >> 10;
      limits[COUNTER_LDS] = imm >> 4 & 63;
   } else if (which == WAIT_COMBINED) {
      const unsigned lds_max = chip.level >= GFX10 ? 63 : 15, lds = imm >> 8 & lds_max;
      limits[COUNTER_LOAD] = (imm & 15) | (imm >> 14) << 4;
      limits[COUNTER_LDS] = lds == lds_max ? WAIT_NONE : lds;
   }
}

static void
wait_counters(struct wave *w, const struct inst *inst)
{
   if (!access_wait(w, inst->limits))
      wave_retry(w, inst);
}

static void
sleep_wave(struct wave *w, const struct inst *inst)
{
   if (!w->order_ops->sleep(w, (inst->immediate & 127) * CYCLES_SLEEP_UNIT))
      w->clock += U64(inst->immediate & 127) * CYCLES_SLEEP_UNIT;
   w->yield = true;
}

static void
set_priority(struct wave *w, const struct inst *inst)
{
   w->priority = inst->immediate % WAVE_PRIORITIES;
}

static void
wait_event(struct wave *w, const struct inst *inst)
{
   if (inst->step == STEP_AWAIT_EVENT && !w->order_ops->await_event(w))
      wave_retry(w, inst);
}

enum {
   BARRIER_SIGNAL = 1,
   BARRIER_WAIT = 2
};

static void
barrier(struct wave *w, const struct inst *inst)
{
   access_publish(w);
   if (inst->variant & BARRIER_SIGNAL)
      sched_barrier_signal(w);
   if (inst->variant & BARRIER_WAIT)
      sched_barrier_wait(w);
}

static const struct isa_plain_op ops[] = {
   /* Hints, and waits for hazards that an in-order model does not have. */
   {"s_nop v_nop s_clause s_delay_alu s_inst_prefetch s_waitcnt_depctr s_waitcnt_expcnt "
    "s_wait_expcnt s_wait_bvhcnt",
    nothing},
   {"s_waitcnt", wait_counters, WAIT_COMBINED},
   {"s_waitcnt_vmcnt s_wait_loadcnt", wait_counters, COUNTER_LOAD},
   {"s_waitcnt_vscnt s_wait_storecnt", wait_counters, COUNTER_STORE},
   {"s_waitcnt_lgkmcnt s_wait_dscnt", wait_counters, COUNTER_LDS},
   {"s_wait_samplecnt", wait_counters, COUNTER_SAMPLE},
   {"s_wait_kmcnt", wait_counters, COUNTER_SCALAR},
   {"s_wait_loadcnt_dscnt", wait_counters, WAIT_LOAD_LDS},
   {"s_wait_storecnt_dscnt", wait_counters, WAIT_STORE_LDS},
   {"s_wait_idle", wait_counters, WAIT_ALL},
   {"s_sleep", sleep_wave},
   {"s_setprio", set_priority},
   {"s_wait_event", wait_event},
   {"s_barrier", barrier, BARRIER_SIGNAL | BARRIER_WAIT},
   {"s_barrier_signal", barrier, BARRIER_SIGNAL},
   {"s_barrier_wait", barrier, BARRIER_WAIT},
   {0},
};

bool
wait_bind(struct inst *inst, struct isa_fields *f)
{
   if (!isa_bind_plain(ops, inst, f->name))
      return false;

   /* GFX11's bit 0 means "do not wait", and GFX12's bit 1 means "wait". */
   if (inst->execute == wait_event &&
       (chip.level >= GFX12 ? inst->immediate & 2 : !(inst->immediate & 1)))
      inst->step = STEP_AWAIT_EVENT;
   if (!strcmp(f->name, "s_nop"))
      inst->step = STEP_NOP;
   if (inst->execute != wait_counters)
      return true;

   inst->step = STEP_WAIT;
   set_limits(inst->limits, inst->variant, inst->immediate);
   /* A wait would add this register to its count. */
   return inst->operands[0].kind != OPERAND_SGPR;
}
