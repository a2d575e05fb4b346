/* SPDX-License-Identifier: MIT */

/* The registers that the waves of a batch start with, as far as its stages share them. */

#ifndef SIM_GEOMETRY_WAVE_INPUTS_H
#define SIM_GEOMETRY_WAVE_INPUTS_H

#include "geometry/batch.h"

/* Those of a vertex or an evaluation shader, from VGPR `first` on. */
void inputs_write_vertices(const struct batch *b, struct wave *w, unsigned first);

/* Those of the stage that a geometry shader is merged into, but for SGPR 2. */
void inputs_write_merged(const struct batch *b, const struct stage_state *stage, struct wave *w,
                         unsigned wave_count);

#endif
