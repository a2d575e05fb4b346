/* SPDX-License-Identifier: MIT */

#ifndef OIT_WINDOW_H
#define OIT_WINDOW_H

#include "oit_render.h"

/* Shows the scene until the user closes the window, or for that many frames unless it is 0. */
bool oit_run_window(const struct oit_settings *settings, const struct oit_scene *scene,
                    unsigned frames);

#endif
