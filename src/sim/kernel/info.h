/* SPDX-License-Identifier: MIT */

/* What the kernel says about itself, and about the chip from Mesa's tables of real devices. */

#ifndef SIM_KERNEL_INFO_H
#define SIM_KERNEL_INFO_H

#include "kernel/client.h"

int info_version(struct client *client, void *arg);
int info_capability(struct client *client, void *arg);
int info_query(struct client *client, void *arg);

#endif
