/* SPDX-License-Identifier: MIT */

/* The colour block: export formats, blending, logic operations and write masks. */

#ifndef SIM_BACKEND_COLOR_H
#define SIM_BACKEND_COLOR_H

#include "backend/fragments.h"

/* Expands a colour export to RGBA. */
void color_unpack_export(unsigned format, const uint32_t export[4][MAX_LANES], unsigned lanes,
                         format_rows rgba);

void color_write(const struct fragments *p, const uint8_t samples[MAX_LANES]);

#endif
