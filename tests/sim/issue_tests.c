/* SPDX-License-Identifier: MIT */

/* When instructions issue: the latency of results, and priority. */

#include "unit.h"

#include "core/issue.h"

static struct simd_queue simd;

/* The cycles that the wave spends on the instruction. */
static unsigned
cycles(struct wave *w, const char *text)
{
   const struct inst *inst = unit_assemble(w, text);
   const uint64_t start = w->clock;

   issue(w, inst, &simd, start);
   inst->execute(w, inst);
   return w->clock - start;
}

static void
rdna_latency(void)
{
   struct wave *w = unit_wave(32, 0);

   cycles(w, "v_add_f32_e32 v0, v1, v2");
   CHECK(cycles(w, "v_add_f32_e32 v3, v1, v2") == 1, "an independent instruction waits");
   CHECK(cycles(w, "v_add_f32_e32 v4, v3, v2") == 5, "a dependent one does not");
   cycles(w, "s_add_u32 s0, s1, s2");
   CHECK(cycles(w, "s_add_u32 s3, s0, s2") == 2, "a dependent scalar one does not");
}

static void
gcn_latency(void)
{
   struct wave *w = unit_wave(64, 0);

   cycles(w, "v_add_f32_e32 v0, v1, v2");
   CHECK(cycles(w, "v_add_f32_e32 v3, v0, v2") == 4, "the result is late");
}

static void
priority(void)
{
   struct wave *first = unit_wave(64, 0), *second = unit_wave(64, 1), *urgent = unit_wave(64, 2);

   unit_execute(urgent, "s_setprio 3");
   cycles(first, "v_add_f32_e32 v0, v1, v2");
   CHECK(cycles(urgent, "v_add_f32_e32 v0, v1, v2") == 4, "it queues behind a lower priority");
   CHECK(cycles(second, "v_add_f32_e32 v0, v1, v2") == 12, "it does not queue behind both");
}

const struct unit_test issue_tests[] = {
   {"issue/rdna-latency", "navi21", rdna_latency},
   {"issue/gcn-latency", "vega10", gcn_latency},
   {"issue/priority", "vega10", priority},
   {0},
};
