/* SPDX-License-Identifier: MIT */

/* When an instruction issues: once its operands are ready and its SIMD is free. */

#ifndef SIM_CORE_ISSUE_H
#define SIM_CORE_ISSUE_H

#include "core/wave.h"

/* The end of the ALU work that a wave of each priority has to queue behind. */
struct simd_queue {
   uint64_t busy_until[WAVE_PRIORITIES];
};

/* Advances the wave's clock to the end of the instruction's issue. */
static inline void
issue(struct wave *w, const struct inst *inst, struct simd_queue *simd, uint64_t now)
{
   uint64_t clock = w->clock;

   for (size_t i = 0; clock < w->all_ready_at && i < inst->register_count; i++)
      clock = MAX2(clock, w->ready_at[inst->registers[i]]);

   clock += inst->cycles;
   if (inst->uses_simd) {
      for (unsigned priority = 0; priority <= w->priority; priority++)
         simd->busy_until[priority] = MAX2(simd->busy_until[priority], now) + inst->cycles;
      clock = MAX2(clock, simd->busy_until[w->priority]);
   }
   w->clock = clock;

   if (inst->result_delay) {
      for (size_t i = 0; i < inst->result_registers; i++)
         w->ready_at[inst->registers[i]] = clock + inst->result_delay;
      w->all_ready_at = MAX2(w->all_ready_at, clock + inst->result_delay);
   }
}

#endif
