/* SPDX-License-Identifier: MIT */

#include "kernel/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>

#include "base/stop.h"

struct descriptor
descriptor_identify(int fd)
{
   struct statfs fs;
   struct stat st;

   /* fstat() would give the disguise. */
   if (fd < 0 || fstatat(fd, "", &st, AT_EMPTY_PATH))
      return (struct descriptor){KERNEL_NOT_OURS};

   const enum kernel_file_kind kind = kernel_kind_of_file(fd, &st);
   if (kind)
      return (struct descriptor){kind, st.st_ino, st.st_size - KERNEL_TRAILER_SIZE};

   return (struct descriptor){
      .kind = kernel_is_sync_file(fd) ? KERNEL_SYNC_FILE : KERNEL_NOT_OURS,
      .is_real_gpu = S_ISCHR(st.st_mode) && major(st.st_rdev) == KERNEL_DRM_MAJOR,
      .is_real_dma_buf = !fstatfs(fd, &fs) && fs.f_type == DMA_BUF_MAGIC,
   };
}

int
descriptor_create(enum kernel_file_kind kind, uint64_t size, bool close_on_exec)
{
   const int fd = memfd_create(kind == KERNEL_DEVICE ? "pops-sim device" : "pops-sim shared",
                               MFD_ALLOW_SEALING | (close_on_exec ? MFD_CLOEXEC : 0));
   const uint64_t magic = KERNEL_MAGIC + kind;

   if (fd >= 0 && (ftruncate(fd, (off_t)size + KERNEL_TRAILER_SIZE) ||
                   pwrite(fd, &magic, sizeof(magic), (off_t)size) < 0 ||
                   fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL))) {
      close(fd);
      return -1;
   }
   return fd;
}

/* A sync file stands for submitted work, which has ended. So it is always readable. */
int
descriptor_create_sync_file(void)
{
   const struct itimerspec timer = {.it_interval = {KERNEL_SYNC_FILE_SECONDS}, .it_value = {0, 1}};
   const int fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);

   if (fd >= 0) {
      timerfd_settime(fd, 0, &timer, NULL);
      (void)TEMP_FAILURE_RETRY(poll(&(struct pollfd){fd, POLLIN}, 1, -1));
   }
   return fd;
}

void *
descriptor_map(int fd, uint64_t offset, uint64_t size, void *place)
{
   /* mmap() would lead back here. */
   void *memory = user_pointer(syscall(SYS_mmap, place, size, PROT_READ | PROT_WRITE,
                                       MAP_SHARED | (place ? MAP_FIXED : 0), fd, offset));

   if (memory == MAP_FAILED)
      stop_unsupported("GPU memory that the host cannot map (%s)", strerror(errno));
   return memory;
}
