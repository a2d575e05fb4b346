/* SPDX-License-Identifier: MIT */

/* What a pixel wave starts with: its parameters and input registers. */

#ifndef SIM_PIXEL_INPUTS_H
#define SIM_PIXEL_INPUTS_H

#include "pixel/pixel_wave.h"
#include "pixel/primitive.h"

void pixel_store_parameters(const struct primitive *p, primitive_parameters parameters);
void pixel_write_inputs(struct pixel_wave *pixels, struct wave *w);

#endif
