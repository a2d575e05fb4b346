/* SPDX-License-Identifier: MIT */

#ifndef OIT_RENDER_H
#define OIT_RENDER_H

#include <stdbool.h>
#include <stdint.h>

#include "oit_scene.h"

struct oit_settings {
   unsigned size;
   unsigned samples;
   bool interlock;
   bool wide_section;
   bool timed; /* print the GPU time of the first pass */
};

/* Says why, if the current context cannot render with these settings. */
bool oit_supported(const struct oit_settings *settings);

/* Fills size * size pixels, bottom row first, with red, green, blue and the number of fragments
 * that reached the pixel's list.
 */
bool oit_render(const struct oit_settings *settings, const struct oit_scene *scene,
                uint8_t (*pixels)[4]);

#endif
