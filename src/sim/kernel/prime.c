/* SPDX-License-Identifier: MIT */

#include "kernel/prime.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/stop.h"

struct dma_buf_trailer {
   uint64_t magic;
   pthread_mutex_t reservation; /* held for the length of a submission */
   struct buffer_info info;
};
static_assert(sizeof(struct dma_buf_trailer) <= KERNEL_TRAILER_SIZE, "the trailer must fit");

static void
attach(struct buffer *b, int file)
{
   b->host = descriptor_map(file, 0, b->size + KERNEL_TRAILER_SIZE, NULL);
   b->shared = (struct dma_buf_trailer *)(b->host + b->size);
   b->info = &b->shared->info;
   b->file = file;
   b->inode = descriptor_identify(file).inode;
}

/* The program may have mapped the buffer already, and only the host's kernel knows where. */
static void
move_cpu_mappings(const struct client *client, const struct buffer *b)
{
   FILE *maps = fopen("/proc/self/maps", "re");
   char *line = NULL;
   size_t room = 0;

   if (!maps)
      stop_unsupported("exporting a buffer without /proc/self/maps");

   while (getline(&line, &room, maps) > 0) {
      uint64_t start, end, offset, inode;

      /* NOLINTNEXTLINE(cert-err34-c): the kernel wrote these numbers */
      if (sscanf(line, "%" SCNx64 "-%" SCNx64 " %*s %" SCNx64 " %*s %" SCNu64, &start, &end,
                 &offset, &inode) != 4 ||
          inode != client->inode || !strstr(line, "pops-sim device") ||
          user_pointer(start) == client->memory)
         continue;

      /* Mappings of neighbouring buffers can have merged. */
      const uint64_t first = MAX2(offset, b->offset);
      const uint64_t last = MIN2(offset + end - start, b->offset + b->size);
      if (first < last)
         descriptor_map(b->file, first - b->offset, last - first,
                        user_pointer(start + first - offset));
   }
   free(line);
   fclose(maps);
}

static bool
move_to_own_file(struct client *client, struct buffer *b)
{
   const int file = descriptor_create(KERNEL_DMA_BUF, b->size, true);
   uint8_t *old = b->host;

   if (file < 0)
      return false;

   attach(b, file);
   memcpy(b->host, old, b->size);
   *b->info = b->own_info;

   /* A process may die in its submission. */
   pthread_mutexattr_t attributes;
   pthread_mutexattr_init(&attributes);
   pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
   pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
   pthread_mutex_init(&b->shared->reservation, &attributes);

   vm_move_host(&client->space, old, b->size, b->host);
   move_cpu_mappings(client, b);
   madvise(old, b->size, MADV_REMOVE);
   return true;
}

int
prime_export(struct client *client, void *arg)
{
   struct drm_prime_handle *args = arg;
   struct buffer *b = handles_get(&client->buffers, args->handle);

   if (args->flags & ~(DRM_CLOEXEC | DRM_RDWR))
      return EINVAL;
   if (!b)
      return ENOENT;
   if (!b->offset || b->info->created.domain_flags & AMDGPU_GEM_CREATE_VM_ALWAYS_VALID)
      return EPERM;
   if (!b->shared && !move_to_own_file(client, b))
      return errno;

   args->fd = fcntl(b->file, args->flags & DRM_CLOEXEC ? F_DUPFD_CLOEXEC : F_DUPFD, 0);
   return args->fd < 0 ? errno : 0;
}

int
prime_import(struct client *client, void *arg)
{
   struct drm_prime_handle *args = arg;
   const struct descriptor source = descriptor_identify(args->fd);

   if (source.is_real_dma_buf)
      stop_unsupported("importing a buffer of another device");
   if (source.kind != KERNEL_DMA_BUF)
      return fcntl(args->fd, F_GETFD) < 0 ? EBADF : EINVAL;

   /* A client has one handle for a buffer, however often it imports it. */
   util_dynarray_foreach (&client->buffers.objects, struct buffer *, slot) {
      if (*slot && (*slot)->shared && (*slot)->inode == source.inode) {
         args->handle = handles_find(&client->buffers, *slot);
         return 0;
      }
   }

   const int file = fcntl(args->fd, F_DUPFD_CLOEXEC, 0);
   if (file < 0)
      return errno;

   struct buffer *b = buffer_create(client, source.size);
   if (!b) {
      close(file);
      return ENOMEM;
   }
   attach(b, file);
   args->handle = handles_add(&client->buffers, b);
   return 0;
}

static void
lock_reservation(struct dma_buf_trailer *shared)
{
   if (pthread_mutex_lock(&shared->reservation) == EOWNERDEAD)
      pthread_mutex_consistent(&shared->reservation);
}

static int
compare_inodes(const void *a, const void *b)
{
   const uint64_t x = (*(struct buffer *const *)a)->inode, y = (*(struct buffer *const *)b)->inode;

   return (x > y) - (x < y);
}

void
prime_reserve(struct util_dynarray *buffers)
{
   const struct buffer *previous = NULL;

   /* All processes lock in one order. */
   if (buffers->size)
      qsort(buffers->data, util_dynarray_num_elements(buffers, struct buffer *),
            sizeof(struct buffer *), compare_inodes);

   util_dynarray_foreach (buffers, struct buffer *, b) {
      if (*b != previous)
         lock_reservation((*b)->shared);
      previous = *b;
   }
}

void
prime_release(const struct util_dynarray *buffers)
{
   const struct buffer *previous = NULL;

   util_dynarray_foreach (buffers, struct buffer *, b) {
      if (*b != previous)
         pthread_mutex_unlock(&(*b)->shared->reservation);
      previous = *b;
   }
}

void
prime_wait_idle(int dma_buf)
{
   struct dma_buf_trailer *shared =
      descriptor_map(dma_buf, descriptor_identify(dma_buf).size, KERNEL_TRAILER_SIZE, NULL);

   lock_reservation(shared);
   pthread_mutex_unlock(&shared->reservation);
   munmap(shared, KERNEL_TRAILER_SIZE);
}
