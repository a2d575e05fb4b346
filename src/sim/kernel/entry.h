/* SPDX-License-Identifier: MIT */

/* The way into the simulated kernel, for the library that stands in for libc's system calls. That
 * one is in every process, so it recognises our files by itself and loads the rest only for them.
 */

#ifndef SIM_KERNEL_ENTRY_H
#define SIM_KERNEL_ENTRY_H

#include <sys/types.h>

#include "kernel/file_kind.h"
#include "kernel/sysfs.h"

/* They fail as the system calls do. */
struct kernel_entry {
   const struct kernel_node *(*look_up)(const char *path);
   int (*open)(const struct kernel_node *node, int flags);
   int (*ioctl)(int fd, unsigned long request, void *arg);

   /* Turns a place in the device into one in the file that holds the bytes. */
   int (*resolve_mapping)(int fd, size_t size, off_t *offset);
};

extern const struct kernel_entry pops_sim_kernel;

#endif
