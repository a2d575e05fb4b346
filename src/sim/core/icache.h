/* SPDX-License-Identifier: MIT */

/* The instruction cache: machine code in GPU memory, decoded once. */

#ifndef SIM_CODE_H
#define SIM_CODE_H

#include "isa.h"

extern uint32_t code_epoch;

struct inst *code_fetch(uint64_t pc, bool wave64);

/* Code may have changed: each instruction is compared with memory before it next runs. */
static inline void
code_invalidate(void)
{
   code_epoch++;
}

/* code_fetch(), through a pointer that remembers the answer. */
static inline struct inst *
code_follow(struct inst **link, uint64_t pc, bool wave64)
{
   if (!*link || (*link)->pc != pc || (*link)->epoch != code_epoch)
      *link = code_fetch(pc, wave64);
   return *link;
}

/* The size of the program at `entry`: up to the last instruction that its branches reach. */
unsigned code_size(uint64_t entry, bool wave64);

/* Prints the instructions around `pc`. */
void code_print_around(uint64_t entry, uint64_t pc, bool wave64);

#endif
