/* SPDX-License-Identifier: MIT */

#include "camera.h"

#include <fcntl.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wayland-client.h>

#include "compositor.h"
#include "weston-debug.h"
#include "weston-output-capture.h"

struct camera {
   struct wl_display *display;
   struct wl_shm *shm;
   struct wl_output *output;
   struct weston_capture_v1 *capture;
   struct weston_capture_source_v1 *source;
   struct wl_buffer *buffer;

   /* Capturing without pause would starve the compositor, so its timeline says when to. */
   struct weston_debug_v1 *debug;
   int timeline;
   bool capturing, damaged;

   uint32_t format;
   int width, height;
   uint32_t *frame, *kept;
   bool ready, saw_window, failed;
};

static size_t
frame_size(const struct camera *camera)
{
   return sizeof(uint32_t) * camera->width * camera->height;
}

static void
on_global(void *data, struct wl_registry *registry, uint32_t name, const char *interface,
          uint32_t version)
{
   struct camera *camera = data;

   if (!strcmp(interface, wl_shm_interface.name))
      camera->shm = wl_registry_bind(registry, name, &wl_shm_interface, 1);
   else if (!strcmp(interface, wl_output_interface.name))
      camera->output = wl_registry_bind(registry, name, &wl_output_interface, 1);
   else if (!strcmp(interface, weston_capture_v1_interface.name))
      camera->capture = wl_registry_bind(registry, name, &weston_capture_v1_interface, 1);
   else if (!strcmp(interface, weston_debug_v1_interface.name))
      camera->debug = wl_registry_bind(registry, name, &weston_debug_v1_interface, 1);
}

static void
on_global_remove(void *data, struct wl_registry *registry, uint32_t name)
{
}

static void
on_format(void *data, struct weston_capture_source_v1 *source, uint32_t drm_format)
{
   /* Wayland has codes of its own for two of DRM's formats, "AR24" and "XR24". */
   ((struct camera *)data)->format = drm_format == 0x34325241   ? WL_SHM_FORMAT_ARGB8888
                                     : drm_format == 0x34325258 ? WL_SHM_FORMAT_XRGB8888
                                                                : drm_format;
}

static void
on_size(void *data, struct weston_capture_source_v1 *source, int32_t width, int32_t height)
{
   struct camera *camera = data;

   if (!camera->buffer) {
      camera->width = width;
      camera->height = height;
   }
}

static bool
is_empty(const struct camera *camera)
{
   for (size_t i = 0; i < frame_size(camera) / sizeof(uint32_t); i++) {
      if ((camera->frame[i] & 0xffffff) != DESKTOP_BACKGROUND)
         return false;
   }
   return true;
}

static void
on_complete(void *data, struct weston_capture_source_v1 *source)
{
   struct camera *camera = data;
   const bool empty = is_empty(camera);

   camera->saw_window |= camera->ready && !empty;
   if (!empty || !camera->saw_window)
      memcpy(camera->kept, camera->frame, frame_size(camera));
   camera->ready |= empty;
   camera->capturing = false;
}

static void
on_retry(void *data, struct weston_capture_source_v1 *source)
{
   ((struct camera *)data)->failed = true;
}

static void
on_failed(void *data, struct weston_capture_source_v1 *source, const char *message)
{
   on_retry(data, source);
}

static bool
create_buffer(struct camera *camera)
{
   const int size = (int)frame_size(camera), file = memfd_create("screenshot", MFD_CLOEXEC);

   if (file < 0 || ftruncate(file, size))
      return false;

   camera->frame = mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0);
   camera->kept = calloc(size, 1);
   camera->buffer =
      wl_shm_pool_create_buffer(wl_shm_create_pool(camera->shm, file, size), 0, camera->width,
                                camera->height, 4 * camera->width, camera->format);
   close(file);
   return camera->frame != MAP_FAILED && camera->kept;
}

static bool
capture_if_damaged(struct camera *camera)
{
   if (camera->damaged && !camera->capturing) {
      weston_capture_source_v1_capture(camera->source, camera->buffer);
      camera->capturing = true;
      camera->damaged = false;
   }
   return wl_display_flush(camera->display) >= 0 && !camera->failed;
}

struct camera *
camera_connect(const char *socket)
{
   static const struct wl_registry_listener registry_listener = {on_global, on_global_remove};
   static const struct weston_capture_source_v1_listener source_listener = {
      on_format, on_size, on_complete, on_retry, on_failed,
   };
   static struct camera camera;

   camera.display = wl_display_connect(socket);
   if (!camera.display)
      return NULL;

   wl_registry_add_listener(wl_display_get_registry(camera.display), &registry_listener, &camera);
   if (wl_display_roundtrip(camera.display) < 0 || !camera.shm || !camera.output ||
       !camera.capture || !camera.debug)
      return NULL;

   camera.source =
      weston_capture_v1_create(camera.capture, camera.output, WESTON_CAPTURE_V1_SOURCE_FRAMEBUFFER);
   weston_capture_source_v1_add_listener(camera.source, &source_listener, &camera);

   /* The size is known after the first frame. */
   while (!camera.width) {
      if (wl_display_dispatch(camera.display) < 0)
         return NULL;
   }

   int timeline[2];
   if (camera.format > WL_SHM_FORMAT_XRGB8888 || !create_buffer(&camera) ||
       pipe2(timeline, O_CLOEXEC))
      return NULL;

   weston_debug_v1_subscribe(camera.debug, "timeline", timeline[1]);
   close(timeline[1]);
   camera.timeline = timeline[0];
   camera.damaged = true;
   return capture_if_damaged(&camera) ? &camera : NULL;
}

void
camera_get_events(const struct camera *camera, struct pollfd events[CAMERA_EVENTS])
{
   events[0] = (struct pollfd){wl_display_get_fd(camera->display), POLLIN};
   events[1] = (struct pollfd){camera->timeline, POLLIN};
}

bool
camera_dispatch(struct camera *camera, const struct pollfd events[CAMERA_EVENTS])
{
   static const char damage[] = "core_commit_damage";
   static char text[1 << 16]; /* all that a pipe holds, so that no line is cut */

   if (events[0].revents && wl_display_dispatch(camera->display) < 0)
      return false;

   if (events[1].revents) {
      const ssize_t size = read(camera->timeline, text, sizeof(text));
      if (size <= 0)
         return false;
      camera->damaged |= memmem(text, size, damage, strlen(damage)) != NULL;
   }
   return capture_if_damaged(camera);
}

bool
camera_is_ready(const struct camera *camera)
{
   return camera->ready;
}

bool
camera_saw_window(const struct camera *camera)
{
   return camera->saw_window;
}

const char *
camera_save(const struct camera *camera, const char *path)
{
   static png_image image;

   image = (png_image){
      .version = PNG_IMAGE_VERSION,
      .width = camera->width,
      .height = camera->height,
      .format = PNG_FORMAT_BGRA,
   };
   for (size_t i = 0; i < frame_size(camera) / sizeof(uint32_t); i++)
      camera->kept[i] |= 0xff000000;

   return png_image_write_to_file(&image, path, 0, camera->kept, 0, NULL) ? NULL : image.message;
}
