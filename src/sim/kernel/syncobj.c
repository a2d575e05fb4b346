/* SPDX-License-Identifier: MIT */

#include "kernel/syncobj.h"

#include <errno.h>
#include <pthread.h>
#include <sys/eventfd.h>

#include "base/alloc.h"
#include "base/stop.h"

#define ARRAY(type, address) ((type *)(uintptr_t)(address))

/* Indexed by handle; 0 is none. */
static struct syncobj {
   bool exists, signalled;
   uint64_t point;
} * objects;
static uint32_t object_count = 1;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

static struct syncobj *
find(uint32_t handle)
{
   static struct syncobj unknown;
   unknown = (struct syncobj){0};
   return handle && handle < object_count ? &objects[handle] : &unknown;
}

static uint32_t
create(bool signalled)
{
   uint32_t handle = 1;
   while (handle < object_count && objects[handle].exists)
      handle++;
   if (handle == object_count)
      objects = sim_realloc(objects, ++object_count * sizeof(*objects));
   objects[handle] = (struct syncobj){true, signalled};
   return handle;
}

static void
signal_point(uint32_t handle, uint64_t point)
{
   struct syncobj *object = find(handle);
   object->signalled = true;
   object->point = MAX2(object->point, point);
   pthread_cond_broadcast(&changed);
}

static int
wait_for(const uint32_t *handles, const uint64_t *points, uint32_t count, uint32_t flags,
         int64_t deadline, uint32_t *first)
{
   const struct timespec until = {deadline / 1000000000, deadline % 1000000000};

   for (;;) {
      uint32_t ready = 0;
      for (uint32_t i = count; i-- > 0;) {
         const struct syncobj *object = find(handles[i]);
         if (!object->exists)
            return ENOENT;
         if (object->signalled && (!points || object->point >= points[i])) {
            *first = i;
            ready++;
         }
      }
      if (flags & DRM_SYNCOBJ_WAIT_FLAGS_WAIT_ALL ? ready == count : ready)
         return 0;
      if (!(flags &
            (DRM_SYNCOBJ_WAIT_FLAGS_WAIT_FOR_SUBMIT | DRM_SYNCOBJ_WAIT_FLAGS_WAIT_AVAILABLE)))
         return EINVAL;
      if (pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &until))
         return ETIME;
   }
}

static int
handle_locked(unsigned number, void *arg)
{
   struct drm_syncobj_create *created = arg;
   struct drm_syncobj_handle *file = arg;
   struct drm_syncobj_wait *binary = arg;
   struct drm_syncobj_timeline_wait *timeline = arg;
   const struct drm_syncobj_array *list = arg;
   const struct drm_syncobj_timeline_array *points = arg;
   const struct drm_syncobj_transfer *transfer = arg;

   switch (number) {
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_CREATE):
      created->handle = create(created->flags & DRM_SYNCOBJ_CREATE_SIGNALED);
      return 0;
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_DESTROY):
      find(created->handle)->exists = false;
      return 0;
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_WAIT):
      return wait_for(ARRAY(uint32_t, binary->handles), NULL, binary->count_handles, binary->flags,
                      binary->timeout_nsec, &binary->first_signaled);
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_TIMELINE_WAIT):
      return wait_for(ARRAY(uint32_t, timeline->handles), ARRAY(uint64_t, timeline->points),
                      timeline->count_handles, timeline->flags, timeline->timeout_nsec,
                      &timeline->first_signaled);
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_RESET):
      for (uint32_t i = 0; i < list->count_handles; i++)
         *find(ARRAY(uint32_t, list->handles)[i]) = (struct syncobj){.exists = true};
      return 0;
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_SIGNAL):
      for (uint32_t i = 0; i < list->count_handles; i++)
         signal_point(ARRAY(uint32_t, list->handles)[i], 0);
      return 0;
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_TIMELINE_SIGNAL):
      for (uint32_t i = 0; i < points->count_handles; i++)
         signal_point(ARRAY(uint32_t, points->handles)[i], ARRAY(uint64_t, points->points)[i]);
      return 0;
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_QUERY):
      for (uint32_t i = 0; i < points->count_handles; i++)
         ARRAY(uint64_t, points->points)[i] = find(ARRAY(uint32_t, points->handles)[i])->point;
      return 0;
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_TRANSFER):
      signal_point(transfer->dst_handle, transfer->dst_point);
      return 0;

   /* A sync file stands for submitted work, so it is always signalled. */
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_HANDLE_TO_FD):
      if (!(file->flags & DRM_SYNCOBJ_HANDLE_TO_FD_FLAGS_EXPORT_SYNC_FILE))
         break;
      file->fd = eventfd(1, EFD_CLOEXEC);
      return file->fd < 0 ? errno : 0;
   default:
      if (!(file->flags & DRM_SYNCOBJ_FD_TO_HANDLE_FLAGS_IMPORT_SYNC_FILE))
         break;
      signal_point(file->handle, 0);
      return 0;
   }
   stop_unsupported("sharing sync objects between processes");
}

static int
handle_ioctl(int fd, unsigned long request, void *arg)
{
   pthread_mutex_lock(&lock);
   const int error = handle_locked(_IOC_NR(request), arg);
   pthread_mutex_unlock(&lock);

   errno = error;
   return error ? -1 : 0;
}

void
kernel_sync_signal_chunk(const struct drm_amdgpu_cs_chunk *chunk)
{
   const struct drm_amdgpu_cs_chunk_sem *plain = ARRAY(void, chunk->chunk_data);
   const struct drm_amdgpu_cs_chunk_syncobj *timeline = ARRAY(void, chunk->chunk_data);
   const size_t size = 4ull * chunk->length_dw;

   pthread_mutex_lock(&lock);
   for (size_t i = 0; chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_OUT && i < size / sizeof(*plain);
        i++)
      signal_point(plain[i].handle, 0);
   for (size_t i = 0;
        chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_SIGNAL && i < size / sizeof(*timeline);
        i++)
      signal_point(timeline[i].handle, timeline[i].point);
   pthread_mutex_unlock(&lock);
}

void
kernel_sync_init(void)
{
   for (unsigned n = _IOC_NR(DRM_IOCTL_SYNCOBJ_CREATE); n <= _IOC_NR(DRM_IOCTL_SYNCOBJ_SIGNAL); n++)
      core_ioctls[n] = handle_ioctl;
   for (unsigned n = _IOC_NR(DRM_IOCTL_SYNCOBJ_TIMELINE_WAIT);
        n <= _IOC_NR(DRM_IOCTL_SYNCOBJ_TIMELINE_SIGNAL); n++)
      core_ioctls[n] = handle_ioctl;
}
