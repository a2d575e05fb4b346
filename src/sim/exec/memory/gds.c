/* SPDX-License-Identifier: MIT */

/* What is left of the global data share on GFX11: the counters of transform feedback. */

#include "base/numeric.h"
#include "base/stop.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "core/in_flight.h"
#include "exec/memory/families.h"
#include "memory/atomic.h"
#include "memory/ordered_id.h"

#define ORDERED_RELEASE (1 << 8)
#define ORDERED_DONE (1 << 9)
#define COUNTERS 4

static void
return_value(struct wave *w, const struct inst *inst, uint32_t value)
{
   struct access *a = access_create(ACCESS_LOAD, COUNTER_LDS, wave_exec(w));

   u_foreach_bit64 (lane, a->lanes)
      a->data[lane][0] = value;
   a->performed = true;
   a->destination = inst->operands[0].reg;
   a->dmask = 1;
   access_issue(w, a, timing.memory_cycles);
}

static uint32_t
first_lane_data(const struct wave *w, const struct inst *inst)
{
   return wave_exec(w) ? w->vgprs[inst->operands[1].reg][first_one(wave_exec(w))] : 0;
}

static void
ordered_count(struct wave *w, const struct inst *inst)
{
   if (first_lane_data(w, inst))
      stop_unsupported("ds_ordered_count as a counter");

   if ((w->sgprs[SGPR_M0] & ORDERED_ID_MASK) != ordered_ids.served) {
      w->clock += CYCLES_SLEEP_UNIT;
      wave_retry(w, inst);
      return;
   }
   if (inst->mem.offset & ORDERED_RELEASE)
      ordered_ids.served = (ordered_ids.served + 1) & ORDERED_ID_MASK;
   return_value(w, inst, 0);
}

static void
add_to_counter(struct wave *w, const struct inst *inst)
{
   uint32_t *counter = REG_ARRAY(GDS_STRMOUT_DWORDS_WRITTEN_0) + inst->mem.offset / 4;

   return_value(w, inst, *counter);
   *counter +=
      inst->mem.atomic == ATOMIC_SUB ? -first_lane_data(w, inst) : first_lane_data(w, inst);
}

bool
gds_bind(struct inst *inst, struct isa_fields *f)
{
   if (chip.level < GFX11 ||
       !isa_names_hold("ds_ordered_count ds_add_gs_reg_rtn ds_sub_gs_reg_rtn", f->name))
      return false;

   const bool ordered = strstr(f->name, "ordered");

   inst->operands[inst->operand_count++] = isa_take_operand(f, F_dst, 1);
   inst->operands[inst->operand_count++] = isa_take_operand(f, ordered ? F_addr : F_data, 1);
   inst->mem.offset = isa_take(f, F_offset);
   f->illegal |= !isa_take(f, F_gds);
   if (ordered) {
      inst->execute = ordered_count;
      return !(inst->mem.offset & ~(ORDERED_RELEASE | ORDERED_DONE));
   }

   inst->mem.atomic = strstr(f->name, "sub") ? ATOMIC_SUB : ATOMIC_ADD;
   inst->execute = add_to_counter;
   return inst->mem.offset < 4 * COUNTERS;
}
