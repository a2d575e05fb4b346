/* SPDX-License-Identifier: MIT */

/* The hull shader, whose groups run one at a time, and the tessellator. That is Mesa's copy of the
 * reference which the hardware has to match. */

#ifndef SIM_GEOMETRY_TESSELLATION_H
#define SIM_GEOMETRY_TESSELLATION_H

#include "state/draw.h"

/* Takes as many indices as a patch has control points. */
void tessellation_add(struct draw *draw, const uint32_t *indices, uint32_t instance, uint32_t id);
void tessellation_close_group(void);

#endif
