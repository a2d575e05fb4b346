/* SPDX-License-Identifier: MIT */

/* The one way in and out of a surface's memory, for every unit that has texels. */

#ifndef SIM_SURFACE_TEXEL_H
#define SIM_SURFACE_TEXEL_H

#include <stdint.h>

enum texel_unit {
   TEXEL_SHADER,
   TEXEL_COLOR,
   TEXEL_DEPTH,
};

/* Who asks. */
struct texel_port {
   enum texel_unit unit;
   unsigned compute_unit, bypass; /* whose caches a shader goes through, and which it passes */
};

void texel_load(const struct texel_port *port, uint64_t address, void *texel, unsigned bytes);
void texel_store(const struct texel_port *port, uint64_t address, const void *texel,
                 unsigned bytes);

#endif
