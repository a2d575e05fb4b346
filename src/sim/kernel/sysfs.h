/* SPDX-License-Identifier: MIT */

/* The files of /dev and /sys by which libdrm finds the GPU. */

#ifndef SIM_KERNEL_SYSFS_H
#define SIM_KERNEL_SYSFS_H

#include <sys/types.h>

/* A file of /dev or /sys. */
struct kernel_node {
   mode_t type;
   const char *text; /* a file's contents, a link's target, or the one entry of a folder */
};

void sysfs_init(void);

/* They fail as the system calls do. */
const struct kernel_node *sysfs_look_up(const char *path);
int sysfs_open(const struct kernel_node *node, int flags);

#endif
