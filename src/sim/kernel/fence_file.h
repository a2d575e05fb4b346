/* SPDX-License-Identifier: MIT */

/* The ioctls of dma-bufs and sync files, which need no device. */

#ifndef SIM_KERNEL_FENCE_FILE_H
#define SIM_KERNEL_FENCE_FILE_H

/* They return 0 or an errno value, and -1 for a request that is not modelled. */
int dma_buf_ioctl(int fd, unsigned long request, void *arg);
int sync_file_ioctl(unsigned long request, void *arg);

#endif
