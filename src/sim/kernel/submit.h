/* SPDX-License-Identifier: MIT */

/* Contexts and submissions. A submission has run to its end when its ioctl returns. */

#ifndef SIM_KERNEL_SUBMIT_H
#define SIM_KERNEL_SUBMIT_H

#include "kernel/client.h"

int submit_context(struct client *client, void *arg);

/* Needs no lock, and must hold none: it waits for other threads' submissions. */
int submit_await_dependencies(struct client *client, void *arg);
int submit_run(struct client *client, void *arg);

int submit_wait_for_buffer(struct client *client, void *arg);
int submit_wait_for_submission(struct client *client, void *arg);
int submit_wait_for_fences(struct client *client, void *arg);
int submit_fence_to_handle(struct client *client, void *arg);

#endif
