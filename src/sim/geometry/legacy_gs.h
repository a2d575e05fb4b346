/* SPDX-License-Identifier: MIT */

/* A geometry shader without NGG. It writes its vertices to a ring and announces each by a message,
 * and the hardware vertex shader copies them from there. Its subgroups run one at a time. */

#ifndef SIM_GEOMETRY_LEGACY_GS_H
#define SIM_GEOMETRY_LEGACY_GS_H

#include "geometry/batch.h"

/* Both pass straight on to the pipeline if the draw has no such shader. */
void legacy_gs_add(struct draw *draw, const struct input_primitive *p);
void legacy_gs_close_batch(void);

#endif
