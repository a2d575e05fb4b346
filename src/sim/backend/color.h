/* SPDX-License-Identifier: MIT */

/* The colour block: export formats, blending, logic operations and write masks. */

#ifndef SIM_BACKEND_COLOR_H
#define SIM_BACKEND_COLOR_H

#include "backend/fragments.h"

/* Expands one lane of a colour export to RGBA. */
void color_unpack_export(unsigned format, const uint32_t export[4][MAX_LANES], unsigned lane,
                         uint32_t rgba[4]);
void color_write(const struct fragments *p, const uint8_t samples[MAX_LANES]);

#endif
