/* SPDX-License-Identifier: MIT */

/* Where no source settles a rule, the simulator follows the reading that the driver is written for.
 * These are the others, which show that pops-check's probes would notice them.
 */

#ifndef SIM_CHIP_READINGS_H
#define SIM_CHIP_READINGS_H

#include <stddef.h>

enum reading {
   READING_HELPERS_OVERLAP,         /* overlap is found by whole quads */
   READING_PIXEL_OWNS_ALL,          /* a pixel owns every coverage bit, whatever the seed */
   READING_ANY_OREO_MODE,           /* the scoreboard's fault spares POPS */
   READING_POPS_KEEPS_ORDER,        /* POPS turns out-of-order rasterization off */
   READING_NO_OVERLAP_OUT_OF_ORDER, /* or that turns the search for overlaps off */
   READING_MASK_ENDS_LAYERS,        /* the intrawave mask marks each layer's last quad */
   READING_ATOMICS_IGNORE_DCC,      /* they take a block's bytes as they lie */
   NUM_READINGS,
};

static const char *const reading_rules[NUM_READINGS + 1] = {
   "HELP-1", "STATE-9", "STATE-11", "OOO-1", "OOO-2", "WAVE-2", "MEM-8", NULL,
};

#endif
