/* SPDX-License-Identifier: MIT */

/* Buffer objects, and their place in the GPU's address space. */

#ifndef SIM_KERNEL_BUFFER_H
#define SIM_KERNEL_BUFFER_H

#include "drm-uapi/amdgpu_drm.h"

#include "kernel/client.h"

/* What every process sees of a buffer, besides its bytes. */
struct buffer_info {
   struct drm_amdgpu_gem_create_in created;
   struct drm_amdgpu_gem_metadata metadata;
};

/* One client's view of a buffer. */
struct buffer {
   uint8_t *host;
   uint64_t size;
   uint64_t offset; /* in the device's file; 0 for the user's own memory */
   struct buffer_info *info, own_info;

   uint64_t last_listed; /* the last submission to name it */

   /* Once exported or imported, the bytes and the information are in a dma-buf. */
   struct dma_buf_trailer *shared;
   int file;
   uint64_t inode;
};

/* NULL if there is no room. */
struct buffer *buffer_create(struct client *client, uint64_t size);

int buffer_resolve_mapping(struct client *client, int fd, size_t size, off_t *offset);

int gem_create(struct client *client, void *arg);
int gem_userptr(struct client *client, void *arg);
int gem_close(struct client *client, void *arg);
int gem_mmap(struct client *client, void *arg);
int gem_va(struct client *client, void *arg);
int gem_metadata(struct client *client, void *arg);
int gem_op(struct client *client, void *arg);

#endif
