/* SPDX-License-Identifier: MIT */

/* The kernel's timeout, in units of simulated work: about one per instruction, vertex or packet. */

#ifndef SIM_BASE_BUDGET_H
#define SIM_BASE_BUDGET_H

#include <stdint.h>

extern uint64_t budget_limit; /* for one submission */

/* Stops the run when the submission has used its budget up. */
void budget_spend(uint64_t units);
void budget_renew(void);

#endif
