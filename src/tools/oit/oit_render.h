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

struct oit_renderer {
   struct oit_settings settings; /* `interlock` may change between frames */
   unsigned num_triangles;
   unsigned gather[2], resolve;     /* programs */
   unsigned gather_target, picture; /* framebuffers */
};

bool oit_prepare(struct oit_renderer *renderer, const struct oit_settings *settings,
                 const struct oit_scene *scene);

/* Draws the scene, turned about the vertical, into `picture` and leaves that bound. Alpha is the
 * number of fragments that reached the pixel's list.
 */
bool oit_draw(struct oit_renderer *renderer, float angle);

#endif
