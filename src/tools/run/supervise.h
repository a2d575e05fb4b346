/* SPDX-License-Identifier: MIT */

/* On a simulated GPU pops-run stays, to end with what any of the program's processes met. */

#ifndef POPS_RUN_SUPERVISE_H
#define POPS_RUN_SUPERVISE_H

#include <stdbool.h>

/* Returns in a child, which is to become the program. */
void run_supervise(bool check_races);

#endif
