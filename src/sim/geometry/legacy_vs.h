/* SPDX-License-Identifier: MIT */

/* The waves of a hardware vertex shader, up to GFX10.3. */

#ifndef SIM_GEOMETRY_LEGACY_VS_H
#define SIM_GEOMETRY_LEGACY_VS_H

#include "geometry/batch.h"

/* Must be called in the order of the batches, which take their places in the feedback buffers. */
void legacy_launch(struct batch *b);

/* Where each feedback buffer goes on, in dwords. */
extern uint32_t legacy_feedback_offsets[MAX_FEEDBACK_BUFFERS];

#endif
