/* SPDX-License-Identifier: MIT */

/* When an instruction issues: once its operands are ready and its SIMD is free. */

#ifndef SIM_CORE_ISSUE_H
#define SIM_CORE_ISSUE_H

#include "core/wave.h"

/* The end of the ALU work that a wave of each priority has to queue behind. */
struct simd_queue {
   uint64_t busy_until[WAVE_PRIORITIES];
};

static inline uint64_t *
issue_ready_times(struct wave *w, const struct operand *op)
{
   return op->kind == OPERAND_VGPR   ? &w->vgpr_ready_at[op->reg]
          : op->kind == OPERAND_SGPR ? &w->sgpr_ready_at[op->reg]
                                     : NULL;
}

static inline void
issue_await_operands(struct wave *w, const struct inst *inst)
{
   for (unsigned i = 0; i < inst->operand_count; i++) {
      const uint64_t *ready = issue_ready_times(w, &inst->operands[i]);

      for (unsigned reg = 0; ready && reg < inst->operands[i].count; reg++)
         w->clock = MAX2(w->clock, ready[reg]);
   }
   for (unsigned i = 0; i < inst->address_count; i++)
      w->clock = MAX2(w->clock, w->vgpr_ready_at[inst->address[i]]);
}

static inline void
issue_delay_results(struct wave *w, const struct inst *inst)
{
   for (unsigned i = 0; i < inst->result_count; i++) {
      uint64_t *ready = issue_ready_times(w, &inst->operands[i]);

      for (unsigned reg = 0; ready && reg < inst->operands[i].count; reg++)
         ready[reg] = w->clock + inst->result_delay;
   }
   w->all_ready_at = MAX2(w->all_ready_at, w->clock + inst->result_delay);
}

/* Advances the wave's clock to the end of the instruction's issue. */
static inline void
issue(struct wave *w, const struct inst *inst, struct simd_queue *simd, uint64_t now)
{
   for (const struct inst *half = inst; half && w->clock < w->all_ready_at; half = half->second)
      issue_await_operands(w, half);

   w->clock += inst->cycles;
   if (inst->uses_simd) {
      for (unsigned priority = 0; priority <= w->priority; priority++)
         simd->busy_until[priority] = MAX2(simd->busy_until[priority], now) + inst->cycles;
      w->clock = MAX2(w->clock, simd->busy_until[w->priority]);
   }

   for (const struct inst *half = inst; half && half->result_delay; half = half->second)
      issue_delay_results(w, half);
}

#endif
