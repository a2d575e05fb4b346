/* SPDX-License-Identifier: MIT */

/* Sync objects. They wait for other threads' submissions, which are done when they return. */

#ifndef SIM_KERNEL_SYNC_H
#define SIM_KERNEL_SYNC_H

#include "drm-uapi/amdgpu_drm.h"

/* Replaces drm-shim's handlers, which keep no state. */
void kernel_sync_init(void);

/* Signals what a chunk of a finished submission names, if it is such a chunk. */
void kernel_sync_signal_chunk(const struct drm_amdgpu_cs_chunk *chunk);

#endif
