/* SPDX-License-Identifier: MIT */

/* Compute dispatches. */

#ifndef SIM_CP_DISPATCH_H
#define SIM_CP_DISPATCH_H

#include <stdint.h>

/* `end` is the packet's three dimensions, and `initiator` its COMPUTE_DISPATCH_INITIATOR. */
void compute_dispatch(const uint32_t end[3], uint32_t initiator);
void compute_finish_all(void);

#endif
