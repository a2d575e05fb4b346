/* SPDX-License-Identifier: MIT */

/* Captures every frame of the desktop, and keeps the last that has a window on it. */

#ifndef POPS_DESKTOP_CAMERA_H
#define POPS_DESKTOP_CAMERA_H

#include <poll.h>
#include <stdbool.h>

#define CAMERA_EVENTS 2

struct camera;

/* NULL if the compositor cannot be captured. */
struct camera *camera_connect(const char *socket);

/* Poll these, and pass on the result. Dispatching returns false once capturing has failed. */
void camera_get_events(const struct camera *camera, struct pollfd events[CAMERA_EVENTS]);
bool camera_dispatch(struct camera *camera, const struct pollfd events[CAMERA_EVENTS]);

/* Whether the empty desktop has appeared, against which windows are told. */
bool camera_is_ready(const struct camera *camera);
bool camera_saw_window(const struct camera *camera);

/* Returns NULL, or what went wrong. */
const char *camera_save(const struct camera *camera, const char *path);

#endif
