/* SPDX-License-Identifier: MIT */

/* NGG subgroups are numbered, so that they can take their places in the feedback buffers in turn.
 */

#ifndef SIM_MEMORY_ORDERED_ID_H
#define SIM_MEMORY_ORDERED_ID_H

#include <stdint.h>

#define ORDERED_ID_MASK 0xfff

/* GFX11 counts in the global data share. GFX12 leaves that to a register and an atomic. */
extern struct ordered_ids {
   uint32_t given, served; /* the next of each */
} ordered_ids;

#endif
