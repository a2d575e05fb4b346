/* SPDX-License-Identifier: MIT */

#include "kernel/buffer.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "util/u_math.h"

#include "base/alloc.h"
#include "base/stop.h"

/* The host refuses such an offset, so a program that maps a shared buffer without libc gets an
 * error and not the wrong bytes.
 */
#define SHARED_OFFSET (1ull << 63)

static struct buffer *
new_buffer(uint8_t *host, uint64_t size, uint64_t offset)
{
   struct buffer *b = sim_alloc(sizeof(*b));

   *b = (struct buffer){host, size, offset, &b->own_info};
   return b;
}

struct buffer *
buffer_create(struct client *client, uint64_t size)
{
   if (size >= CLIENT_MEMORY_SIZE)
      return NULL;

   size = align64(size, VM_PAGE_SIZE);
   const uint64_t offset = util_vma_heap_alloc(&client->free_memory, size, VM_PAGE_SIZE);
   return offset ? new_buffer(client->memory + offset, size, offset) : NULL;
}

int
gem_create(struct client *client, void *arg)
{
   union drm_amdgpu_gem_create *args = arg;
   struct buffer *b = args->in.bo_size ? buffer_create(client, args->in.bo_size) : NULL;

   if (!b)
      return args->in.bo_size ? ENOMEM : EINVAL;

   b->info->created = args->in;
   b->info->created.bo_size = b->size;
   args->out.handle = handles_add(&client->buffers, b);
   return 0;
}

int
gem_userptr(struct client *client, void *arg)
{
   struct drm_amdgpu_gem_userptr *args = arg;

   if (!args->size || (args->addr | args->size) % VM_PAGE_SIZE)
      return EINVAL;
   args->handle =
      handles_add(&client->buffers, new_buffer(user_pointer(args->addr), args->size, 0));
   return 0;
}

int
gem_close(struct client *client, void *arg)
{
   const struct drm_gem_close *args = arg;
   struct buffer *b = handles_take(&client->buffers, args->handle);

   if (!b)
      return EINVAL;

   vm_unmap_host(&client->space, b->host, b->size);
   if (b->shared) {
      munmap(b->host, b->size + KERNEL_TRAILER_SIZE);
      close(b->file);
   }
   if (b->offset) {
      madvise(client->memory + b->offset, b->size, MADV_REMOVE);
      util_vma_heap_free(&client->free_memory, b->offset, b->size);
   }
   free(b);
   return 0;
}

int
gem_mmap(struct client *client, void *arg)
{
   union drm_amdgpu_gem_mmap *args = arg;
   const struct buffer *b = handles_get(&client->buffers, args->in.handle);

   if (!b)
      return ENOENT;
   if (!b->offset || b->info->created.domain_flags & AMDGPU_GEM_CREATE_NO_CPU_ACCESS)
      return EPERM;
   args->out.addr_ptr = b->offset | (b->shared ? SHARED_OFFSET : 0);
   return 0;
}

int
buffer_resolve_mapping(struct client *client, int fd, size_t size, off_t *offset)
{
   const uint64_t start = *offset & ~SHARED_OFFSET;

   util_dynarray_foreach (&client->buffers.objects, struct buffer *, slot) {
      const struct buffer *b = *slot;

      if (b && b->offset && b->offset == start && size <= b->size) {
         *offset = b->shared ? 0 : (off_t)start;
         return b->shared ? b->file : fd;
      }
   }
   errno = EINVAL;
   return -1;
}

int
gem_va(struct client *client, void *arg)
{
   const struct drm_amdgpu_gem_va *args = arg;

   if (args->flags & AMDGPU_VM_PAGE_PRT)
      stop_unsupported("sparse resources");
   if ((args->va_address | args->offset_in_bo | args->map_size) % VM_PAGE_SIZE)
      return EINVAL;
   if (args->operation == AMDGPU_VA_OP_UNMAP || args->operation == AMDGPU_VA_OP_CLEAR) {
      vm_unmap(&client->space, args->va_address, args->map_size);
      return 0;
   }

   const struct buffer *b = handles_get(&client->buffers, args->handle);
   if (!b || args->offset_in_bo > b->size || args->map_size > b->size - args->offset_in_bo)
      return b ? EINVAL : ENOENT;
   const uint64_t flags = b->info->created.domain_flags;
   vm_map(&client->space, args->va_address, args->map_size, b->host + args->offset_in_bo,
          flags & AMDGPU_GEM_CREATE_VM_ALWAYS_VALID ? NULL : &b->last_listed,
          flags & AMDGPU_GEM_CREATE_GFX12_DCC);
   return 0;
}

int
gem_metadata(struct client *client, void *arg)
{
   struct drm_amdgpu_gem_metadata *args = arg;
   struct buffer *b = handles_get(&client->buffers, args->handle);

   if (!b)
      return ENOENT;

   if (args->op != AMDGPU_GEM_METADATA_OP_SET_METADATA)
      args->data = b->info->metadata.data;
   else if (args->data.data_size_bytes <= sizeof(args->data.data))
      b->info->metadata.data = args->data;
   else
      return EINVAL;
   return 0;
}

int
gem_op(struct client *client, void *arg)
{
   const struct drm_amdgpu_gem_op *args = arg;
   const struct buffer *b = handles_get(&client->buffers, args->handle);

   if (b && args->op == AMDGPU_GEM_OP_GET_GEM_CREATE_INFO)
      memcpy(user_pointer(args->value), &b->info->created, sizeof(b->info->created));
   return b ? 0 : ENOENT;
}
