/* SPDX-License-Identifier: MIT */

/* The instruction cache: machine code in GPU memory, decoded once. */

#ifndef SIM_CORE_ICACHE_H
#define SIM_CORE_ICACHE_H

#include "isa/inst.h"

/* The instructions lie above the core, so the decoder is handed in at start-up. */
typedef void icache_decoder(struct inst *inst, const void *code, unsigned size, uint64_t pc,
                            bool wave64);
extern icache_decoder *icache_decode;

extern uint32_t icache_epoch;

struct inst *icache_fetch(uint64_t pc, bool wave64);

/* Code may have changed: each instruction is compared with memory before it next runs. */
static inline void
icache_invalidate(void)
{
   icache_epoch++;
}

/* icache_fetch(), through a pointer that remembers the answer. */
static inline struct inst *
icache_follow(struct inst **link, uint64_t pc, bool wave64)
{
   if (!*link || (*link)->pc != pc || (*link)->epoch != icache_epoch)
      *link = icache_fetch(pc, wave64);
   return *link;
}

/* The size of the program at `entry`: up to the last instruction that its branches reach. */
unsigned icache_program_size(uint64_t entry, bool wave64);

/* Prints the instructions around `pc`. */
void icache_print_around(uint64_t entry, uint64_t pc, bool wave64);

#endif
