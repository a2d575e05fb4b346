/* SPDX-License-Identifier: MIT */

/* Making and recognising the descriptors that entry.h describes. */

#ifndef SIM_KERNEL_DESCRIPTOR_H
#define SIM_KERNEL_DESCRIPTOR_H

#include "kernel/file_kind.h"

struct descriptor {
   enum kernel_file_kind kind;
   uint64_t inode;
   uint64_t size; /* without the trailer */
   bool is_real_gpu, is_real_dma_buf;
};

struct descriptor descriptor_identify(int fd);

/* These return a descriptor, or -1 with errno set. */
int descriptor_create(enum kernel_file_kind kind, uint64_t size, bool close_on_exec);
int descriptor_create_sync_file(void);

/* Stops the run if the host has no room. */
void *descriptor_map(int fd, uint64_t offset, uint64_t size, void *place);

static inline void *
user_pointer(uint64_t value)
{
   return (void *)(uintptr_t)value;
}

#endif
