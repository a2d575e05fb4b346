/* SPDX-License-Identifier: MIT */

/* The depth block: depth, depth bounds and stencil tests, and occlusion counts. */

#ifndef SIM_BACKEND_DEPTH_H
#define SIM_BACKEND_DEPTH_H

#include "backend/fragments.h"

/* What the shader exported for one pixel, in place of the interpolated values. */
struct depth_override {
   float z;
   uint8_t stencil;
};

/* Tests and updates a pixel's samples. Returns those that pass. */
unsigned depth_test(const struct draw *draw, const struct gradients *g, const struct quad *q,
                    unsigned pixel, unsigned samples, const struct depth_override *exported);
extern uint64_t depth_samples_passed;

#endif
