/* SPDX-License-Identifier: MIT */

/* Buffers that are shared as dma-bufs, and the implicit order of the work on them. */

#ifndef SIM_KERNEL_PRIME_H
#define SIM_KERNEL_PRIME_H

#include "kernel/buffer.h"

int prime_export(struct client *client, void *arg);
int prime_import(struct client *client, void *arg);

/* Waits until no other process has a submission running that uses one of these shared buffers, and
 * keeps them waiting in turn. This may reorder the list.
 */
void prime_reserve(struct util_dynarray *buffers);
void prime_release(const struct util_dynarray *buffers);

/* Returns once the submissions that use a dma-buf have ended. */
void prime_wait_idle(int dma_buf);

#endif
