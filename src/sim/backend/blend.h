/* SPDX-License-Identifier: MIT */

/* Blending, for lanes `first` up to `end` of a wave. */

#ifndef SIM_BACKEND_BLEND_H
#define SIM_BACKEND_BLEND_H

#include "state/color_state.h"

/* Each is RGBA. */
struct blend_inputs {
   format_rows source, second, stored;
   float constant[4];
};

/* Clamps the sources and the constant, if the target asks for that. */
void blend_prepare(const struct color_target *t, struct blend_inputs *in, unsigned end);

void blend_lanes(const struct color_target *t, const struct blend_inputs *in, unsigned first,
                 unsigned end, format_rows result);

#endif
