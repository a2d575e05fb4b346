/* SPDX-License-Identifier: MIT */

/* Tells the simulated kernel's descriptors from all other files. */

#ifndef SIM_KERNEL_FILE_KIND_H
#define SIM_KERNEL_FILE_KIND_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <unistd.h>

#define KERNEL_DRM_MAJOR 226
#define KERNEL_RENDER_MINOR 128

/* Each of our descriptors is a real file that says what it is, so it may be duplicated, inherited
 * or sent over a socket, and nothing need track its number. All but a sync file are unnamed files
 * of whole pages, followed by a trailer that starts with KERNEL_MAGIC plus the kind.
 */
enum kernel_file_kind {
   KERNEL_NOT_OURS,
   KERNEL_DEVICE,
   KERNEL_DMA_BUF,
   KERNEL_SYNCOBJ,
   KERNEL_SYNC_FILE, /* a timer that has expired, with an interval of KERNEL_SYNC_FILE_SECONDS */
};

#define KERNEL_MAGIC 0x6d69732d73706f00ull
#define KERNEL_TRAILER_SIZE 1021
#define KERNEL_SYNC_FILE_SECONDS 0x706f7073

static inline enum kernel_file_kind
kernel_kind_of_file(int fd, const struct stat *st)
{
   uint64_t magic;

   if (!S_ISREG(st->st_mode) || st->st_nlink || st->st_size % 4096 != KERNEL_TRAILER_SIZE ||
       pread(fd, &magic, sizeof(magic), st->st_size - KERNEL_TRAILER_SIZE) != sizeof(magic))
      return KERNEL_NOT_OURS;
   return magic - KERNEL_MAGIC <= KERNEL_SYNCOBJ ? magic - KERNEL_MAGIC : KERNEL_NOT_OURS;
}

static inline bool
kernel_is_sync_file(int fd)
{
   struct itimerspec timer;

   return !timerfd_gettime(fd, &timer) && timer.it_interval.tv_sec == KERNEL_SYNC_FILE_SECONDS;
}

#endif
