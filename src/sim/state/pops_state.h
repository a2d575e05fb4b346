/* SPDX-License-Identifier: MIT */

/* A draw's POPS registers, decoded and judged. */

#ifndef SIM_STATE_POPS_STATE_H
#define SIM_STATE_POPS_STATE_H

#include <stdbool.h>

struct pops_state {
   bool enabled;
   bool collision_sgpr, intrawave;
   bool drain_on_overlap;
   unsigned samples; /* that are told apart; 1 is per pixel */
};

void pops_decode(struct pops_state *pops, unsigned raster_samples, unsigned depth_samples);

#endif
