/* SPDX-License-Identifier: MIT */

/* The latency table, in shader clocks. It is the same for every driver and ranks code; it is not
 * hardware time. "ACO" is the cost model in Mesa's src/amd/compiler/aco_statistics.cpp. */

#ifndef SIM_BASE_TIMING_H
#define SIM_BASE_TIMING_H

#include <stdbool.h>

enum {
   /* Issue. A 16-lane GCN SIMD takes 4 clocks per wave64 instruction, and issues a scalar one at
    * the same pace; a 32-lane RDNA SIMD takes 1 per 32 lanes (ACO). */
   CYCLES_ISSUE_GCN = 4,
   CYCLES_ISSUE_RDNA = 1,
   /* Multiples of the issue time (ACO). */
   RATE_QUARTER = 4,
   RATE_DOUBLE = 16,

   /* On RDNA, from the end of an ALU instruction's issue to the issue of one that uses its result.
    * ACO has latencies of 5, 8 and 22 for the three rates, and of 2 for scalars; AMD's RDNA
    * presentation gives the 5 too. On GCN the issue itself lasts long enough. */
   CYCLES_VALU_RESULT = 4,
   CYCLES_DOUBLE_RESULT = 6,
   CYCLES_SALU_RESULT = 1,

   /* From issue to result (ACO). */
   CYCLES_BRANCH = 8,
   CYCLES_VMEM = 320,
   CYCLES_SMEM_HIT = 30,
   CYCLES_SMEM_MISS = 200,
   CYCLES_LDS = 20,
   CYCLES_EXPORT = 16,

   /* One unit of s_sleep (the ISA manuals). */
   CYCLES_SLEEP_UNIT = 64,

   /* Our assumptions; no source gives these. */
   CYCLES_WAKE_UP = 16, /* from a release to the next instruction of a waiting wave */
   CYCLES_LAUNCH = 4,   /* between two wave launches */
};

/* The hostile schedule. */
enum {
   START_DELAY = 512,       /* a wave starts up to this late, */
   START_DELAY_LONG = 4096, /* and one in START_DELAY_ODDS up to this late */
   START_DELAY_ODDS = 8,
   LINGER = 2048, /* an access that nothing waits for completes up to this late */
};

extern struct timing {
   unsigned memory_cycles; /* in place of CYCLES_VMEM */
   bool steady;            /* without the delays of the hostile schedule */
} timing;

#endif
