/* SPDX-License-Identifier: MIT */

#include "device.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define DMA_DATA 0xc0055000 /* the packet's header */
#define DMA_SYNC (1u << 31)
#define DMA_FROM_DATA (2u << 29)

int
open_device(void)
{
   const int device = open("/dev/dri/renderD128", O_RDWR | O_CLOEXEC);

   CHECK(device >= 0);
   return device;
}

uint32_t
create_buffer(int device, uint64_t flags)
{
   union drm_amdgpu_gem_create args = {.in = {SIZE, 4096, AMDGPU_GEM_DOMAIN_GTT, flags}};

   CHECK(!drmIoctl(device, DRM_IOCTL_AMDGPU_GEM_CREATE, &args));
   return args.out.handle;
}

uint32_t *
map_for_cpu(int device, uint32_t buffer)
{
   union drm_amdgpu_gem_mmap args = {.in = {buffer}};

   CHECK(!drmIoctl(device, DRM_IOCTL_AMDGPU_GEM_MMAP, &args));
   void *words =
      mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, device, (off_t)args.out.addr_ptr);
   CHECK(words != MAP_FAILED);
   return words;
}

static uint64_t
address_of(uint32_t buffer)
{
   return (uint64_t)buffer << 24;
}

uint64_t
map_for_gpu(int device, uint32_t buffer)
{
   struct drm_amdgpu_gem_va args = {
      .handle = buffer,
      .operation = AMDGPU_VA_OP_MAP,
      .flags = AMDGPU_VM_PAGE_READABLE | AMDGPU_VM_PAGE_WRITEABLE,
      .va_address = address_of(buffer),
      .map_size = SIZE,
   };

   CHECK(!drmIoctl(device, DRM_IOCTL_AMDGPU_GEM_VA, &args));
   return args.va_address;
}

void
fill_and_copy(int device, uint32_t value, uint32_t first, uint32_t second, bool list_second)
{
   const uint32_t commands = create_buffer(device, 0);
   const uint32_t packets[2][7] = {
      {DMA_DATA, DMA_SYNC | DMA_FROM_DATA, value, 0, address_of(first), 0, SIZE},
      {DMA_DATA, DMA_SYNC, address_of(first), 0, address_of(second), 0, SIZE},
   };
   uint32_t *words = map_for_cpu(device, commands);

   memcpy(words, packets, sizeof(packets));

   const struct drm_amdgpu_cs_chunk_ib ib = {
      .va_start = map_for_gpu(device, commands),
      .ib_bytes = sizeof(packets),
   };
   const struct drm_amdgpu_bo_list_entry entries[] = {{commands}, {first}, {second}};
   const struct drm_amdgpu_bo_list_in list = {0, 0, 2 + list_second, sizeof(*entries),
                                              (uintptr_t)entries};
   const struct drm_amdgpu_cs_chunk chunks[] = {
      {AMDGPU_CHUNK_ID_BO_HANDLES, sizeof(list) / 4, (uintptr_t)&list},
      {AMDGPU_CHUNK_ID_IB, sizeof(ib) / 4, (uintptr_t)&ib},
   };
   const uint64_t pointers[] = {(uintptr_t)&chunks[0], (uintptr_t)&chunks[1]};
   union drm_amdgpu_cs args = {.in = {.num_chunks = 2, .chunks = (uintptr_t)pointers}};

   CHECK(!drmIoctl(device, DRM_IOCTL_AMDGPU_CS, &args));
   munmap(words, SIZE);
   CHECK(!drmCloseBufferHandle(device, commands));
}

struct message {
   char byte;
   struct iovec data;
   _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
   struct msghdr header;
};

static struct cmsghdr *
prepare(struct message *m)
{
   *m = (struct message){.data = {&m->byte, 1}};
   m->header = (struct msghdr){NULL, 0, &m->data, 1, m->control, sizeof(m->control)};
   return (struct cmsghdr *)m->control;
}

void
send_descriptor(int socket, int fd)
{
   struct message m;
   struct cmsghdr *control = prepare(&m);

   *control = (struct cmsghdr){CMSG_LEN(sizeof(fd)), SOL_SOCKET, SCM_RIGHTS};
   memcpy(CMSG_DATA(control), &fd, sizeof(fd));
   CHECK(sendmsg(socket, &m.header, 0) == 1);
}

int
receive_descriptor(int socket)
{
   struct message m;
   const struct cmsghdr *control = prepare(&m);
   int fd;

   CHECK(recvmsg(socket, &m.header, 0) == 1);
   memcpy(&fd, CMSG_DATA(control), sizeof(fd));
   return fd;
}

int
start_peer(void (*peer)(int socket))
{
   int sockets[2];

   CHECK(!socketpair(AF_UNIX, SOCK_STREAM, 0, sockets));
   if (fork() == 0) {
      close(sockets[0]);
      peer(sockets[1]);
      exit(0);
   }
   close(sockets[1]);
   return sockets[0];
}

int
peer_status(void)
{
   int status;

   CHECK(wait(&status) > 0 && WIFEXITED(status));
   return WEXITSTATUS(status);
}
