/* SPDX-License-Identifier: MIT */

/* Each image descriptor of a submission is decoded once. */

#ifndef SIM_SURFACE_TEXTURE_TABLE_H
#define SIM_SURFACE_TEXTURE_TABLE_H

#include "surface/texture.h"

/* It holds until the next texture_table_clear(). `linear` reads sRGB texels as they are stored. */
struct texture *texture_table_get(const uint32_t desc[8], bool linear);

/* No access may be in flight. */
void texture_table_clear(void);

#endif
