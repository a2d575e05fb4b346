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

/* For one batch of tests. */
struct depth_ports {
   struct texel_port z, s;
};

#define DEPTH_PORTS ((struct depth_ports){{TEXEL_DEPTH}, {TEXEL_DEPTH}})

/* Tests and updates these samples of a quad's pixels, and leaves those that pass. */
void depth_test(struct depth_ports *ports, const struct draw *draw, const struct gradients *g,
                const struct quad *q, uint8_t samples[4], const struct depth_override exported[4]);
extern uint64_t depth_samples_passed;

static inline bool
depth_has_work(const struct depth_state *d)
{
   return d->test || d->bounds || d->stencil || d->counts;
}

#endif
