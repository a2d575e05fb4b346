/* SPDX-License-Identifier: MIT */

/* The waves of a hardware vertex shader, up to GFX10.3. */

#ifndef SIM_GEOMETRY_LEGACY_VS_H
#define SIM_GEOMETRY_LEGACY_VS_H

#include "geometry/batch.h"

void legacy_start_wave(const struct batch *b, struct wave *w);

#endif
