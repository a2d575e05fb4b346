/* SPDX-License-Identifier: MIT */

/* A race in the terms of the program that has it. */

#ifndef SIM_RACE_EXPLAIN_H
#define SIM_RACE_EXPLAIN_H

#include "race/findings.h"

const char *race_kind_name(enum race_cause cause);

/* One sentence, which the caller frees. */
char *race_remedy(const struct race_finding *finding);

#endif
