/* SPDX-License-Identifier: MIT */

#include "kernel/syncobj.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/mman.h>

#include "util/os_time.h"

#include "base/alloc.h"

#define ARRAY(type, address) ((type *)user_pointer(address))

#define POLL_NS 500000 /* for objects that other processes can signal */
#define WAIT_FOR_SUBMIT_NS 5000000000ll

/* The trailer of an exported object's file. */
struct fences {
   uint64_t magic;
   atomic_bool signalled;
   _Atomic uint64_t point;
};

struct syncobj {
   struct fences *fences, own;
   int file; /* if the fences are not its own */
   unsigned references;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

static bool
is_shared(const struct syncobj *object)
{
   return object->fences != &object->own;
}

static struct syncobj *
create(struct client *client, uint32_t *handle)
{
   struct syncobj *object = sim_alloc(sizeof(*object));

   object->fences = &object->own;
   object->references = 1;
   *handle = handles_add(&client->syncobjs, object);
   return object;
}

static void
release(struct syncobj *object)
{
   if (--object->references)
      return;
   if (is_shared(object)) {
      munmap(object->fences, KERNEL_TRAILER_SIZE);
      close(object->file);
   }
   free(object);
}

static void
attach(struct syncobj *object, int file)
{
   object->file = file;
   object->fences = descriptor_map(file, 0, KERNEL_TRAILER_SIZE, NULL);
}

/* Point 0 replaces a timeline by a single fence. */
static int
signal_point(struct client *client, uint32_t handle, uint64_t point)
{
   struct syncobj *object = handles_get(&client->syncobjs, handle);

   if (!object)
      return ENOENT;

   uint64_t old = object->fences->point;
   while ((!point || point > old) &&
          !atomic_compare_exchange_weak(&object->fences->point, &old, point))
      ;
   object->fences->signalled = true;
   pthread_cond_broadcast(&changed);
   return 0;
}

static int
wait_for_objects(struct syncobj **objects, const uint64_t *points, uint32_t count, uint32_t flags,
                 int64_t deadline, uint32_t *first)
{
   for (;;) {
      const int64_t now = os_time_get_nano();
      int64_t wake = deadline;
      uint32_t ready = 0;

      for (uint32_t i = count; i-- > 0;) {
         const struct fences *fences = objects[i]->fences;

         if (fences->signalled && (!points || fences->point >= points[i])) {
            *first = i;
            ready++;
         } else if (is_shared(objects[i])) {
            wake = MIN2(wake, now + POLL_NS);
         }
      }
      if (ready < count && !(flags & (DRM_SYNCOBJ_WAIT_FLAGS_WAIT_FOR_SUBMIT |
                                      DRM_SYNCOBJ_WAIT_FLAGS_WAIT_AVAILABLE)))
         return EINVAL;
      if (flags & DRM_SYNCOBJ_WAIT_FLAGS_WAIT_ALL ? ready == count : ready)
         return 0;
      if (now >= deadline)
         return ETIME;

      const struct timespec until = {wake / 1000000000, wake % 1000000000};
      pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &until);
   }
}

static int
wait_for(struct client *client, const uint32_t *handles, const uint64_t *points, uint32_t count,
         uint32_t flags, int64_t deadline, uint32_t *first)
{
   if (!count)
      return 0;

   struct syncobj **objects = sim_alloc(count * sizeof(struct syncobj *));
   uint32_t found = 0;

   while (found < count && (objects[found] = handles_get(&client->syncobjs, handles[found])))
      objects[found++]->references++;

   const int error =
      found < count ? ENOENT : wait_for_objects(objects, points, count, flags, deadline, first);

   while (found)
      release(objects[--found]);
   free(objects);
   return error;
}

/* How the kernel gets a fence out of an object. */
static int
find_fence(struct client *client, uint32_t handle, uint64_t point, uint32_t flags)
{
   return wait_for(client, &handle, &point, 1, flags & DRM_SYNCOBJ_WAIT_FLAGS_WAIT_FOR_SUBMIT,
                   os_time_get_nano() + WAIT_FOR_SUBMIT_NS, &(uint32_t){0});
}

static int
export_object(struct client *client, struct drm_syncobj_handle *args)
{
   struct syncobj *object = handles_get(&client->syncobjs, args->handle);

   if (args->flags & ~DRM_SYNCOBJ_HANDLE_TO_FD_FLAGS_EXPORT_SYNC_FILE)
      return EINVAL;
   if (args->flags & DRM_SYNCOBJ_HANDLE_TO_FD_FLAGS_EXPORT_SYNC_FILE) {
      const int error = find_fence(client, args->handle, 0, 0);
      return error ? error : (args->fd = descriptor_create_sync_file()) < 0 ? errno : 0;
   }
   if (!object)
      return EINVAL;

   if (!is_shared(object)) {
      const int file = descriptor_create(KERNEL_SYNCOBJ, 0, true);
      if (file < 0)
         return errno;

      attach(object, file);
      object->fences->point = object->own.point;
      object->fences->signalled = object->own.signalled;
      pthread_cond_broadcast(&changed);
   }
   return (args->fd = fcntl(object->file, F_DUPFD_CLOEXEC, 0)) < 0 ? errno : 0;
}

static int
import_object(struct client *client, struct drm_syncobj_handle *args)
{
   const enum kernel_file_kind kind = descriptor_identify(args->fd).kind;

   if (args->flags & ~DRM_SYNCOBJ_FD_TO_HANDLE_FLAGS_IMPORT_SYNC_FILE)
      return EINVAL;
   if (args->flags & DRM_SYNCOBJ_FD_TO_HANDLE_FLAGS_IMPORT_SYNC_FILE)
      return kind == KERNEL_SYNC_FILE ? signal_point(client, args->handle, 0) : EINVAL;
   if (kind != KERNEL_SYNCOBJ)
      return EINVAL;

   const int file = fcntl(args->fd, F_DUPFD_CLOEXEC, 0);
   if (file < 0)
      return errno;
   attach(create(client, &args->handle), file);
   return 0;
}

struct notification {
   struct syncobj *object;
   uint64_t point;
   int eventfd;
};

static void *
notify(void *data)
{
   struct notification *n = data;

   pthread_mutex_lock(&lock);
   wait_for_objects(&n->object, &n->point, 1, DRM_SYNCOBJ_WAIT_FLAGS_WAIT_FOR_SUBMIT, INT64_MAX,
                    &(uint32_t){0});
   release(n->object);
   pthread_mutex_unlock(&lock);

   eventfd_write(n->eventfd, 1);
   close(n->eventfd);
   free(n);
   return NULL;
}

static int
notify_later(struct client *client, const struct drm_syncobj_eventfd *args)
{
   struct syncobj *object = handles_get(&client->syncobjs, args->handle);
   const int eventfd = object ? fcntl(args->fd, F_DUPFD_CLOEXEC, 0) : -1;
   pthread_t thread;

   if (eventfd < 0)
      return object ? errno : ENOENT;

   struct notification *n = sim_alloc(sizeof(*n));
   *n = (struct notification){object, args->point, eventfd};
   if (pthread_create(&thread, NULL, notify, n)) {
      close(eventfd);
      free(n);
      return ENOMEM;
   }
   object->references++;
   return pthread_detach(thread);
}

/* `points` is NULL in the older requests, whose arguments are shorter. */
static int
for_each_handle(struct client *client, unsigned number, const uint32_t *handles, uint64_t *points,
                uint32_t count)
{
   for (uint32_t i = 0; i < count; i++) {
      if (!handles_get(&client->syncobjs, handles[i]))
         return ENOENT;
   }

   for (uint32_t i = 0; i < count; i++) {
      const struct syncobj *object = handles_get(&client->syncobjs, handles[i]);

      if (number == _IOC_NR(DRM_IOCTL_SYNCOBJ_RESET)) {
         object->fences->signalled = false;
         object->fences->point = 0;
      } else if (number != _IOC_NR(DRM_IOCTL_SYNCOBJ_QUERY)) {
         signal_point(client, handles[i], points ? points[i] : 0);
      } else if (points) {
         points[i] = object->fences->point;
      }
   }
   return count ? 0 : EINVAL;
}

static int
handle_locked(struct client *client, unsigned number, void *arg)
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
      create(client, &created->handle)->own.signalled =
         created->flags & DRM_SYNCOBJ_CREATE_SIGNALED;
      return 0;
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_DESTROY):
      if (!handles_get(&client->syncobjs, created->handle))
         return EINVAL;
      release(handles_take(&client->syncobjs, created->handle));
      return 0;
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_HANDLE_TO_FD):
      return export_object(client, file);
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_FD_TO_HANDLE):
      return import_object(client, file);
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_WAIT):
      return wait_for(client, ARRAY(uint32_t, binary->handles), NULL, binary->count_handles,
                      binary->flags, binary->timeout_nsec, &binary->first_signaled);
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_TIMELINE_WAIT):
      return wait_for(client, ARRAY(uint32_t, timeline->handles), ARRAY(uint64_t, timeline->points),
                      timeline->count_handles, timeline->flags, timeline->timeout_nsec,
                      &timeline->first_signaled);
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_RESET):
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_SIGNAL):
      return for_each_handle(client, number, ARRAY(uint32_t, list->handles), NULL,
                             list->count_handles);
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_TIMELINE_SIGNAL):
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_QUERY):
      return for_each_handle(client, number, ARRAY(uint32_t, points->handles),
                             ARRAY(uint64_t, points->points), points->count_handles);
   case _IOC_NR(DRM_IOCTL_SYNCOBJ_TRANSFER): {
      const int error =
         find_fence(client, transfer->src_handle, transfer->src_point, transfer->flags);
      return error ? error : signal_point(client, transfer->dst_handle, transfer->dst_point);
   }
   default:
      return notify_later(client, arg);
   }
}

bool
syncobj_takes_ioctl(unsigned long request)
{
   const unsigned number = _IOC_NR(request);

   return (number >= _IOC_NR(DRM_IOCTL_SYNCOBJ_CREATE) &&
           number <= _IOC_NR(DRM_IOCTL_SYNCOBJ_SIGNAL)) ||
          (number >= _IOC_NR(DRM_IOCTL_SYNCOBJ_TIMELINE_WAIT) &&
           number <= _IOC_NR(DRM_IOCTL_SYNCOBJ_TIMELINE_SIGNAL)) ||
          number == _IOC_NR(DRM_IOCTL_SYNCOBJ_EVENTFD);
}

int
syncobj_ioctl(struct client *client, unsigned long request, void *arg)
{
   pthread_mutex_lock(&lock);
   const int error = handle_locked(client, _IOC_NR(request), arg);
   pthread_mutex_unlock(&lock);
   return error;
}

/* A plain chunk's entries are the first field of a timeline chunk's. */
static int
for_each_entry(struct client *client, const struct drm_amdgpu_cs_chunk *chunk, bool timeline,
               bool signals)
{
   const size_t stride = timeline ? sizeof(struct drm_amdgpu_cs_chunk_syncobj)
                                  : sizeof(struct drm_amdgpu_cs_chunk_sem);
   int error = 0;

   pthread_mutex_lock(&lock);
   for (size_t at = 0; !error && at + stride <= 4ull * chunk->length_dw; at += stride) {
      struct drm_amdgpu_cs_chunk_syncobj entry = {0};

      memcpy(&entry, user_pointer(chunk->chunk_data + at), stride);
      error = signals ? signal_point(client, entry.handle, entry.point)
                      : find_fence(client, entry.handle, entry.point, entry.flags);
   }
   pthread_mutex_unlock(&lock);
   return error;
}

int
syncobj_await_chunk(struct client *client, const struct drm_amdgpu_cs_chunk *chunk)
{
   const bool timeline = chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_WAIT;

   if (timeline || chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_IN)
      return for_each_entry(client, chunk, timeline, false);
   return 0;
}

void
syncobj_signal_chunk(struct client *client, const struct drm_amdgpu_cs_chunk *chunk)
{
   const bool timeline = chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_SIGNAL;

   if (timeline || chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_OUT)
      for_each_entry(client, chunk, timeline, true);
}

void
syncobj_after_fork(void)
{
   pthread_mutex_init(&lock, NULL);
   pthread_cond_init(&changed, NULL);
}
