/* SPDX-License-Identifier: MIT */

/* What the kernel keeps for each time that the device is opened. */

#ifndef SIM_KERNEL_CLIENT_H
#define SIM_KERNEL_CLIENT_H

#include "util/u_dynarray.h"
#include "util/vma.h"

#include "kernel/descriptor.h"
#include "memory/vm.h"

#define CLIENT_MEMORY_SIZE (4ull << 30)

/* Objects by their handles, of which 0 is none. */
struct handles {
   struct util_dynarray objects;
};

uint32_t handles_add(struct handles *handles, void *object);
void *handles_get(const struct handles *handles, uint32_t handle);
void *handles_take(struct handles *handles, uint32_t handle);
uint32_t handles_find(const struct handles *handles, const void *object);

struct client {
   struct client *next;
   uint64_t inode;

   /* The device's file holds the buffers that are not shared. */
   uint8_t *memory;
   struct util_vma_heap free_memory;

   struct handles buffers, syncobjs;
   struct vm_space space;
};

/* Stops the run if another process has made objects through this descriptor. */
struct client *client_of(int fd);

/* A child process starts with no client. */
void client_forget_all(void);

/* An ioctl's handler returns 0 or an errno value. */
typedef int (*ioctl_handler)(struct client *client, void *arg);

#endif
