/* SPDX-License-Identifier: MIT */

/* The waves of an NGG subgroup. */

#ifndef SIM_GEOMETRY_NGG_H
#define SIM_GEOMETRY_NGG_H

#include "geometry/batch.h"

void ngg_start_wave(const struct batch *b, struct wave *w, unsigned wave_count);

#endif
