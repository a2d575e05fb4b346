/* SPDX-License-Identifier: MIT */

/* The races of a run: one for each pair of places in the source, or else of instructions, with an
 * example and a count. */

#ifndef SIM_RACE_FINDINGS_H
#define SIM_RACE_FINDINGS_H

#include "race/judge.h"

struct race_finding {
   enum race_cause cause;
   race_mark pair[2]; /* which stay valid */
   uint64_t address;
   struct race_texel texel;
   uint64_t count;
   uint64_t last_access;
};

/* What follows belongs to one access of one lane, which counts once for each finding. */
void race_begin_access(struct race_texel texel);
void race_add_finding(const race_mark pair[2], enum race_cause cause, uint64_t address);

/* In the order in which they were found; NULL after the last. */
const struct race_finding *race_finding_at(unsigned index);

#endif
