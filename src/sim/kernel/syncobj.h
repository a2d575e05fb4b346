/* SPDX-License-Identifier: MIT */

/* Sync objects. They wait for other threads' submissions, which are done when they return. */

#ifndef SIM_KERNEL_SYNCOBJ_H
#define SIM_KERNEL_SYNCOBJ_H

#include "drm-shim/drm_shim.h"
#include "drm-uapi/amdgpu_drm.h"

/* drm-shim's handlers of the ioctls that all drivers have. */
extern ioctl_fn_t core_ioctls[];

/* Replaces drm-shim's handlers, which keep no state. */
void kernel_sync_init(void);

/* Signals what a chunk of a finished submission names, if it is such a chunk. */
void kernel_sync_signal_chunk(const struct drm_amdgpu_cs_chunk *chunk);

#endif
