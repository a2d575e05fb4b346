/* SPDX-License-Identifier: MIT */

/* Usage: kernel-test NAME
 * What amdgpu and DRM document for buffers, fences and descriptors, asked of the simulated kernel.
 */

#include <fcntl.h>
#include <linux/dma-buf.h>
#include <linux/sync_file.h>
#include <poll.h>
#include <stdbool.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "device.h"

static int
export_buffer(int device, uint32_t buffer)
{
   int fd;

   CHECK(!drmPrimeHandleToFD(device, buffer, DRM_CLOEXEC | DRM_RDWR, &fd));
   return fd;
}

static uint32_t
import_buffer(int device, int fd)
{
   uint32_t buffer;

   CHECK(!drmPrimeFDToHandle(device, fd, &buffer));
   return buffer;
}

static uint32_t
create_mapped(int device, uint64_t flags)
{
   const uint32_t buffer = create_buffer(device, flags);

   map_for_gpu(device, buffer);
   return buffer;
}

static bool
is_readable(int fd, int milliseconds)
{
   return poll(&(struct pollfd){fd, POLLIN}, 1, milliseconds) == 1;
}

static void
importer(int socket)
{
   const int device = open_device(), fd = receive_descriptor(socket);
   const uint32_t buffer = import_buffer(device, fd);
   struct drm_amdgpu_gem_metadata metadata = {buffer, AMDGPU_GEM_METADATA_OP_GET_METADATA};

   CHECK(import_buffer(device, dup(fd)) == buffer);
   CHECK(lseek(fd, 0, SEEK_END) == SIZE);
   CHECK(!drmIoctl(device, DRM_IOCTL_AMDGPU_GEM_METADATA, &metadata));
   CHECK(metadata.data.tiling_info == 27 && metadata.data.data[0] == 0xfeed);
   CHECK(map_for_cpu(device, buffer)[SIZE / 4 - 1] == 1);
   CHECK(((uint32_t *)mmap(NULL, SIZE, PROT_READ, MAP_SHARED, fd, 0))[0] == 2);

   map_for_gpu(device, buffer);
   fill_and_copy(device, 3, create_mapped(device, 0), buffer, true);
}

/* Mappings from before the export stay the buffer's, and later metadata is seen too. */
static void
test_prime(void)
{
   const int socket = start_peer(importer), device = open_device();
   const uint32_t neighbour = create_mapped(device, 0), buffer = create_mapped(device, 0);
   uint32_t *beside = map_for_cpu(device, neighbour), *words = map_for_cpu(device, buffer);
   struct drm_amdgpu_gem_metadata metadata = {
      buffer, AMDGPU_GEM_METADATA_OP_SET_METADATA, {0, 27, 4, {0xfeed}}};

   words[SIZE / 4 - 1] = 1;
   const int fd = export_buffer(device, buffer);
   words[0] = 2;
   CHECK(!drmIoctl(device, DRM_IOCTL_AMDGPU_GEM_METADATA, &metadata));
   CHECK(import_buffer(device, fd) == buffer);

   send_descriptor(socket, fd);
   CHECK(peer_status() == 0 && words[5] == 3 && beside[5] == 0);

   fill_and_copy(device, 4, buffer, neighbour, true);
   CHECK(words[5] == 4 && beside[5] == 4);

   /* The descriptor alone keeps it alive. */
   CHECK(!drmCloseBufferHandle(device, buffer));
   CHECK(map_for_cpu(device, import_buffer(device, fd))[5] == 4);
}

static void
test_refusals(void)
{
   const int device = open_device();
   const uint32_t local = create_buffer(device, AMDGPU_GEM_CREATE_VM_ALWAYS_VALID);
   uint32_t handle;
   int fd;

   FAILS_WITH(drmPrimeHandleToFD(device, local, 0, &fd), EPERM);
   FAILS_WITH(drmPrimeHandleToFD(device, 99, 0, &fd), ENOENT);
   FAILS_WITH(drmPrimeHandleToFD(open_device(), local, 0, &fd), ENOENT);
   FAILS_WITH(drmPrimeFDToHandle(device, device, &handle), EINVAL);
   FAILS_WITH(drmPrimeFDToHandle(device, memfd_create("other", 0), &handle), EINVAL);
   FAILS_WITH(drmPrimeFDToHandle(device, -1, &handle), EBADF);
   FAILS_WITH(drmIoctl(device, DRM_IOCTL_GEM_FLINK, &(struct drm_gem_flink){local}), EACCES);
   FAILS_WITH(drmSyncobjFDToHandle(device, eventfd(0, 0), &handle), EINVAL);
}

/* Exits with 2 on seeing the other process's work in the middle of its own. */
static void
compete(int device, uint32_t shared, uint32_t value)
{
   const uint32_t copy = create_mapped(device, 0), *words = map_for_cpu(device, copy);

   map_for_gpu(device, shared);
   for (unsigned round = 0; round < 1500; round++) {
      fill_and_copy(device, value, shared, copy, true);
      for (unsigned i = 0; i < SIZE / 4; i += 256) {
         if (words[i] != value)
            exit(2);
      }
   }
}

static void
rival(int socket)
{
   const int device = open_device();

   compete(device, import_buffer(device, receive_descriptor(socket)), 2);
}

static void
race(uint64_t flags)
{
   const int socket = start_peer(rival), device = open_device();
   const uint32_t shared = create_buffer(device, flags);

   send_descriptor(socket, export_buffer(device, shared));
   compete(device, shared, 1);
   exit(peer_status());
}

static void
test_implicit_sync(void)
{
   race(0);
}

static void
test_explicit_sync(void)
{
   race(AMDGPU_GEM_CREATE_EXPLICIT_SYNC);
}

static void
signaller(int socket)
{
   const int device = open_device();
   uint32_t timeline, fence;

   CHECK(!drmSyncobjFDToHandle(device, receive_descriptor(socket), &timeline));
   CHECK(!drmSyncobjCreate(device, 0, &fence));
   CHECK(!drmSyncobjImportSyncFile(device, fence, receive_descriptor(socket)));
   usleep(20000);
   CHECK(!drmSyncobjTransfer(device, timeline, 5, fence, 0, 0));
}

static void
test_fences(void)
{
   const int socket = start_peer(signaller), device = open_device(), event = eventfd(0, 0);
   const int flags = DRM_SYNCOBJ_WAIT_FLAGS_WAIT_FOR_SUBMIT;
   struct dma_buf_export_sync_file idle = {DMA_BUF_SYNC_RW};
   struct sync_file_info info = {0};
   uint64_t point = 5;
   uint32_t timeline;
   int fd;

   CHECK(!drmSyncobjCreate(device, 0, &timeline));
   FAILS_WITH(drmSyncobjExportSyncFile(device, timeline, &fd), EINVAL);
   CHECK(!drmSyncobjEventfd(device, timeline, point, event, 0));
   CHECK(!drmSyncobjHandleToFD(device, timeline, &fd));
   send_descriptor(socket, fd);
   CHECK(drmSyncobjTimelineWait(device, &timeline, &point, 1, 0, flags, NULL) == -ETIME);
   CHECK(!is_readable(event, 10));

   CHECK(!ioctl(export_buffer(device, create_buffer(device, 0)), DMA_BUF_IOCTL_EXPORT_SYNC_FILE,
                &idle));
   struct sync_merge_data merged = {.fd2 = idle.fd};
   CHECK(!ioctl(idle.fd, SYNC_IOC_MERGE, &merged) && is_readable(merged.fence, 0));
   CHECK(!ioctl(merged.fence, SYNC_IOC_FILE_INFO, &info) && info.status == 1);
   send_descriptor(socket, merged.fence);

   CHECK(!drmSyncobjTimelineWait(device, &timeline, &point, 1, INT64_MAX, flags, NULL));
   CHECK(!drmSyncobjQuery(device, &timeline, &point, 1) && point == 5);
   CHECK(is_readable(event, -1) && peer_status() == 0);
}

static bool
is_device(int fd)
{
   drmVersionPtr version = drmGetVersion(fd);
   const bool known = version && !strcmp(version->name, "amdgpu");

   CHECK(known == (drmGetNodeTypeFromFd(fd) == DRM_NODE_RENDER));
   drmFreeVersion(version);
   return known;
}

static void
client(int socket)
{
   const int device = receive_descriptor(socket);

   CHECK(is_device(device) && !is_device(receive_descriptor(socket)));
   fill_and_copy(device, 1, create_mapped(device, 0), create_mapped(device, 0), true);
}

static void
test_descriptors(void)
{
   const int socket = start_peer(client), device = open_device(), null = open("/dev/null", O_RDWR);
   drmDevicePtr found[2];

   CHECK(drmGetDevices2(0, found, 2) == 1 && found[0]->deviceinfo.pci->vendor_id == 0x1002);
   CHECK(!strcmp(drmGetRenderDeviceNameFromFd(device), "/dev/dri/renderD128"));
   CHECK(is_device(device) && !is_device(null) && !is_device(memfd_create("pops-sim device", 0)));

   send_descriptor(socket, device);
   send_descriptor(socket, null);
   CHECK(peer_status() == 0);

   /* A number changes hands without libc's knowledge. */
   CHECK(is_device(dup2(device, 100)));
   syscall(SYS_dup3, null, device, 0);
   CHECK(!is_device(device));
}

static void
test_two_users(void)
{
   const int socket = start_peer(client), device = open_device();

   create_buffer(device, 0);
   send_descriptor(socket, device);
   send_descriptor(socket, socket);
   exit(peer_status());
}

/* An earlier submission's list does not count. */
static void
copy_to_unlisted(uint64_t flags)
{
   const int device = open_device();
   const uint32_t source = create_mapped(device, 0), target = create_mapped(device, flags);

   fill_and_copy(device, 1, source, target, true);
   fill_and_copy(device, 2, source, target, false);
   CHECK(*map_for_cpu(device, target) == 2);
}

static void
test_unlisted(void)
{
   copy_to_unlisted(0);
}

static void
test_always_valid(void)
{
   copy_to_unlisted(AMDGPU_GEM_CREATE_VM_ALWAYS_VALID);
}

static void
test_unknown_ioctl(void)
{
   drmIoctl(open_device(), DRM_IOCTL_AMDGPU_BO_LIST, &(union drm_amdgpu_bo_list){0});
}

static void
test_nameless_ioctl(void)
{
   drmIoctl(open_device(), DRM_IO(0xfe), NULL);
}

int
main(int argc, char **argv)
{
   static const struct {
      const char *name;
      void (*run)(void);
   } tests[] = {
      {"prime", test_prime},
      {"refusals", test_refusals},
      {"implicit-sync", test_implicit_sync},
      {"explicit-sync", test_explicit_sync},
      {"fences", test_fences},
      {"descriptors", test_descriptors},
      {"two-users", test_two_users},
      {"unlisted", test_unlisted},
      {"always-valid", test_always_valid},
      {"unknown-ioctl", test_unknown_ioctl},
      {"nameless-ioctl", test_nameless_ioctl},
   };

   for (unsigned i = 0; argc == 2 && i < sizeof(tests) / sizeof(*tests); i++) {
      if (!strcmp(argv[1], tests[i].name)) {
         tests[i].run();
         return 0;
      }
   }
   CHECK(!"the argument names a test");
}
