/* SPDX-License-Identifier: MIT */

/* The rules of entering and leaving, on every path through a shader's code. */

#ifndef SIM_POPS_PATHS_H
#define SIM_POPS_PATHS_H

#include <stdbool.h>
#include <stdint.h>

/* Stops the run at a path that breaks one. A jump to a computed address ends a path. */
void pops_check_paths(uint64_t entry, bool wave64);

#endif
