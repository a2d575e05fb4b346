/* SPDX-License-Identifier: MIT */

#include "kernel/fence_file.h"

#include <errno.h>
#include <sys/ioctl.h>

#include "drm-uapi/dma-buf.h"
#include "drm-uapi/sync_file.h"

#include "kernel/prime.h"

int
dma_buf_ioctl(int fd, unsigned long request, void *arg)
{
   struct dma_buf_export_sync_file *file = arg;

   switch (request) {
   case DMA_BUF_IOCTL_SYNC:
      prime_wait_idle(fd);
      return 0;
   case DMA_BUF_IOCTL_EXPORT_SYNC_FILE:
      prime_wait_idle(fd);
      return (file->fd = descriptor_create_sync_file()) < 0 ? errno : 0;
   case DMA_BUF_IOCTL_IMPORT_SYNC_FILE:
      return kernel_is_sync_file(file->fd) ? 0 : EINVAL;
   case DMA_BUF_SET_NAME_A:
   case DMA_BUF_SET_NAME_B:
      return 0;
   default:
      return -1;
   }
}

int
sync_file_ioctl(unsigned long request, void *arg)
{
   struct sync_merge_data *merge = arg;
   struct sync_file_info *info = arg;

   switch (request) {
   case SYNC_IOC_MERGE:
      if (!kernel_is_sync_file(merge->fd2))
         return ENOENT;
      return (merge->fence = descriptor_create_sync_file()) < 0 ? errno : 0;
   case SYNC_IOC_FILE_INFO:
      if (info->num_fences) {
         *(struct sync_fence_info *)user_pointer(info->sync_fence_info) =
            (struct sync_fence_info){"gfx", "amdgpu", .status = 1};
      }
      info->name[0] = '\0';
      info->status = 1;
      info->num_fences = 1;
      return 0;
   default:
      return -1;
   }
}
