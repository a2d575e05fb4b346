/* SPDX-License-Identifier: MIT */

#include "kernel/submit.h"

#include <errno.h>

#include "base/stop.h"
#include "chip/regs.h"
#include "cp/cp.h"
#include "kernel/prime.h"
#include "kernel/report.h"
#include "kernel/syncobj.h"

static uint64_t submissions;

#define FOREACH_CHUNK(chunk, args)                                                                 \
   for (const struct drm_amdgpu_cs_chunk *const *next = user_pointer((args)->chunks),              \
                                                *const *end = next + (args)->num_chunks, *(chunk); \
        next < end && ((chunk) = *next); next++)

int
submit_context(struct client *client, void *arg)
{
   static uint32_t contexts;
   union drm_amdgpu_ctx *args = arg;
   const bool allocates = args->in.op == AMDGPU_CTX_OP_ALLOC_CTX;

   memset(&args->out, 0, sizeof(args->out));
   if (allocates)
      args->out.alloc.ctx_id = ++contexts;
   return 0;
}

int
submit_await_dependencies(struct client *client, void *arg)
{
   const union drm_amdgpu_cs *args = arg;
   int error = 0;

   FOREACH_CHUNK(chunk, &args->in)
   error = error ? error : syncobj_await_chunk(client, chunk);
   return error;
}

/* Lets the coming submission use these buffers, and gathers those that other processes use too. */
static int
read_buffer_list(struct client *client, const struct drm_amdgpu_bo_list_in *list,
                 struct util_dynarray *shared)
{
   for (uint64_t i = 0; i < list->bo_number; i++) {
      const struct drm_amdgpu_bo_list_entry *entry =
         user_pointer(list->bo_info_ptr + i * list->bo_info_size);
      struct buffer *b = handles_get(&client->buffers, entry->bo_handle);

      if (!b)
         return ENOENT;

      b->last_listed = submissions + 1;
      if (b->shared && !(b->info->created.domain_flags & AMDGPU_GEM_CREATE_EXPLICIT_SYNC))
         util_dynarray_append(shared, b);
   }
   return 0;
}

static int
parse_chunks(struct client *client, const struct drm_amdgpu_cs_in *args,
             struct util_dynarray *shared, uint8_t **fence)
{
   FOREACH_CHUNK(chunk, args)
   {
      const void *data = user_pointer(chunk->chunk_data);

      if (chunk->chunk_id == AMDGPU_CHUNK_ID_BO_HANDLES) {
         if (read_buffer_list(client, data, shared))
            return ENOENT;
      } else if (chunk->chunk_id == AMDGPU_CHUNK_ID_FENCE) {
         const struct drm_amdgpu_cs_chunk_fence *place = data;
         const struct buffer *b = handles_get(&client->buffers, place->handle);
         if (!b || place->offset > b->size - sizeof(submissions))
            return EINVAL;
         *fence = b->host + place->offset;
      } else if (chunk->chunk_id == AMDGPU_CHUNK_ID_CP_GFX_SHADOW) {
         stop_unsupported("register shadowing by the firmware");
      }
   }
   return 0;
}

static void
run_chunk(const struct drm_amdgpu_cs_chunk_ib *ib)
{
   if (ib->ip_type != AMDGPU_HW_IP_GFX && ib->ip_type != AMDGPU_HW_IP_COMPUTE)
      stop_unsupported("the DMA and video queues (IP type %u)", ib->ip_type);
   cp_execute(ib->ip_type == AMDGPU_HW_IP_GFX ? REG_QUEUE_GRAPHICS : REG_QUEUE_COMPUTE,
              ib->va_start, ib->ib_bytes / 4);
}

int
submit_run(struct client *client, void *arg)
{
   union drm_amdgpu_cs *args = arg;
   const struct drm_amdgpu_cs_in in = args->in;
   struct util_dynarray shared = UTIL_DYNARRAY_INIT;
   uint8_t *fence = NULL;
   const int error = parse_chunks(client, &in, &shared, &fence);

   if (!error) {
      vm_select(&client->space, submissions + 1);
      prime_reserve(&shared);
      FOREACH_CHUNK(chunk, &in)
      {
         if (chunk->chunk_id == AMDGPU_CHUNK_ID_IB)
            run_chunk(user_pointer(chunk->chunk_data));
      }
      cp_end_submission();
      prime_release(&shared);

      /* The program may end as soon as it sees the fence. */
      report_update();

      args->out.handle = ++submissions;
      if (fence)
         memcpy(fence, &submissions, sizeof(submissions));
      FOREACH_CHUNK(chunk, &in)
      syncobj_signal_chunk(client, chunk);
   }
   util_dynarray_fini(&shared);
   return error;
}

int
submit_wait_for_buffer(struct client *client, void *arg)
{
   union drm_amdgpu_gem_wait_idle *args = arg;
   const struct buffer *b = handles_get(&client->buffers, args->in.handle);

   if (!b)
      return ENOENT;
   if (b->shared)
      prime_wait_idle(b->file);
   memset(args, 0, sizeof(*args));
   return 0;
}

int
submit_wait_for_submission(struct client *client, void *arg)
{
   union drm_amdgpu_wait_cs *args = arg;

   args->out.status = 0; /* not busy */
   return 0;
}

int
submit_wait_for_fences(struct client *client, void *arg)
{
   union drm_amdgpu_wait_fences *args = arg;

   args->out = (struct drm_amdgpu_wait_fences_out){.status = 1}; /* signalled */
   return 0;
}

int
submit_fence_to_handle(struct client *client, void *arg)
{
   union drm_amdgpu_fence_to_handle *args = arg;
   const uint32_t what = args->in.what;

   if (what > AMDGPU_FENCE_TO_HANDLE_GET_SYNC_FILE_FD)
      return EINVAL;
   if (what == AMDGPU_FENCE_TO_HANDLE_GET_SYNC_FILE_FD) {
      args->out.handle = descriptor_create_sync_file();
      return (int)args->out.handle < 0 ? errno : 0;
   }

   struct drm_syncobj_create created = {.flags = DRM_SYNCOBJ_CREATE_SIGNALED};
   syncobj_ioctl(client, DRM_IOCTL_SYNCOBJ_CREATE, &created);
   args->out.handle = created.handle;
   if (what == AMDGPU_FENCE_TO_HANDLE_GET_SYNCOBJ)
      return 0;

   struct drm_syncobj_handle file = {.handle = created.handle};
   const int error = syncobj_ioctl(client, DRM_IOCTL_SYNCOBJ_HANDLE_TO_FD, &file);
   syncobj_ioctl(client, DRM_IOCTL_SYNCOBJ_DESTROY, &(struct drm_syncobj_destroy){created.handle});
   args->out.handle = file.fd;
   return error;
}
