/* SPDX-License-Identifier: MIT */

/* Sync objects. A fence is only ever put into one when its work has ended, so all that a wait can
 * wait for is another thread's or process's submission.
 */

#ifndef SIM_KERNEL_SYNCOBJ_H
#define SIM_KERNEL_SYNCOBJ_H

#include "drm-uapi/amdgpu_drm.h"

#include "kernel/client.h"

bool syncobj_takes_ioctl(unsigned long request);

/* These return 0 or an errno value. */
int syncobj_ioctl(struct client *client, unsigned long request, void *arg);

/* For each chunk of a submission, before and after it has run. Other chunks are left alone. */
int syncobj_await_chunk(struct client *client, const struct drm_amdgpu_cs_chunk *chunk);
void syncobj_signal_chunk(struct client *client, const struct drm_amdgpu_cs_chunk *chunk);

void syncobj_after_fork(void);

#endif
