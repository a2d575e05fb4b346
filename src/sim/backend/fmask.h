/* SPDX-License-Identifier: MIT */

/* FMASK says which of a pixel's fragments each of its samples has. A pixel of one colour keeps it
 * in its first fragment alone; any other has one for each sample. */

#ifndef SIM_BACKEND_FMASK_H
#define SIM_BACKEND_FMASK_H

#include "state/color_state.h"

/* Readies a pixel for a write to these samples, and returns the fragments to write instead. */
unsigned fmask_prepare_write(struct texel_port *color_port, struct texel_port *fmask_port,
                             const struct color_target *t, uint32_t x, uint32_t y, uint32_t slice,
                             unsigned samples);

#endif
