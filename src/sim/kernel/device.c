/* SPDX-License-Identifier: MIT */

/* The kernel's side: the amdgpu ioctls, as a back end of Mesa's drm-shim. A submission has run to
 * its end when its ioctl returns. */

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/amdgpu_devices.h"

#include "base/alloc.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "cp/cp.h"
#include "kernel/info.h"
#include "kernel/report.h"
#include "kernel/syncobj.h"
#include "memory/vm.h"

#define MEMORY_SIZE (4ull << 30) /* of the shim's backing file */

bool drm_shim_driver_prefers_first_render_node = true;

struct buffer {
   struct shim_bo base;
   uint8_t *host;
   struct drm_amdgpu_gem_create_in info;
   struct drm_amdgpu_gem_metadata metadata;
};

static mtx_t lock;
static ioctl_fn_t shim_gem_close;
static uint8_t *memory;
static uint64_t seed, submissions;
static pid_t user; /* the process that has used the GPU */

static void *
user_pointer(uint64_t value)
{
   return (void *)(uintptr_t)value;
}

/* The shim frees a buffer when a put leaves its count other than 0, so the count rests at 0. */
static struct buffer *
find_buffer(int fd, uint32_t handle)
{
   struct shim_bo *bo = drm_shim_bo_lookup(drm_shim_fd_lookup(fd), (int)handle);
   if (bo)
      drm_shim_bo_put(bo);
   return (struct buffer *)bo;
}

static void
free_buffer(struct shim_bo *bo)
{
   mtx_lock(&lock);
   vm_unmap_host(((struct buffer *)bo)->host, bo->size);
   fallocate(shim_device.mem_fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)bo->mem_addr,
             bo->size);
   mtx_unlock(&lock);
}

/* The shim frees buffers under its lock of the handles, which other ioctls take under ours. */
static int
gem_close(int fd, unsigned long request, void *arg)
{
   mtx_lock(&lock);
   const int result = shim_gem_close(fd, request, arg);
   mtx_unlock(&lock);
   return result;
}

static int
create_buffer(int fd, uint64_t size, void *host, uint32_t *handle)
{
   if (!memory) {
      memory = mmap(NULL, MEMORY_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, shim_device.mem_fd, 0);
      if (memory == MAP_FAILED)
         stop_unsupported("GPU memory, as the host cannot map 4 GiB of address space");
   }
   if (!size || size > MEMORY_SIZE - VM_PAGE_SIZE)
      return size ? ENOMEM : EINVAL;

   struct buffer *b = sim_alloc(sizeof(*b));
   if (drm_shim_bo_init(&b->base, align64(size, VM_PAGE_SIZE))) {
      free(b);
      return ENOMEM;
   }
   b->host = host ? host : memory + b->base.mem_addr;
   *handle = drm_shim_bo_get_handle(drm_shim_fd_lookup(fd), &b->base);
   drm_shim_bo_put(&b->base);
   return 0;
}

static int
gem_create(int fd, void *arg)
{
   union drm_amdgpu_gem_create *args = arg;
   const struct drm_amdgpu_gem_create_in in = args->in;
   const int error = create_buffer(fd, in.bo_size, NULL, &args->out.handle);

   if (!error)
      find_buffer(fd, args->out.handle)->info = in;
   return error;
}

static int
gem_userptr(int fd, void *arg)
{
   struct drm_amdgpu_gem_userptr *args = arg;
   if ((args->addr | args->size) % VM_PAGE_SIZE)
      return EINVAL;
   return create_buffer(fd, args->size, user_pointer(args->addr), &args->handle);
}

static int
gem_mmap(int fd, void *arg)
{
   union drm_amdgpu_gem_mmap *args = arg;
   struct buffer *b = find_buffer(fd, args->in.handle);

   if (b)
      args->out.addr_ptr = drm_shim_bo_get_mmap_offset(drm_shim_fd_lookup(fd), &b->base);
   return b ? 0 : ENOENT;
}

static int
gem_va(int fd, void *arg)
{
   const struct drm_amdgpu_gem_va *args = arg;

   if (args->flags & AMDGPU_VM_PAGE_PRT)
      stop_unsupported("sparse resources");
   if ((args->va_address | args->offset_in_bo | args->map_size) % VM_PAGE_SIZE)
      return EINVAL;
   if (args->operation == AMDGPU_VA_OP_UNMAP || args->operation == AMDGPU_VA_OP_CLEAR) {
      vm_unmap(args->va_address, args->map_size);
      return 0;
   }

   const struct buffer *b = find_buffer(fd, args->handle);
   if (!b || args->offset_in_bo > b->base.size ||
       args->map_size > b->base.size - args->offset_in_bo)
      return b ? EINVAL : ENOENT;
   vm_map(args->va_address, args->map_size, b->host + args->offset_in_bo);
   return 0;
}

static int
gem_metadata(int fd, void *arg)
{
   struct drm_amdgpu_gem_metadata *args = arg;
   struct buffer *b = find_buffer(fd, args->handle);

   if (b && args->op == AMDGPU_GEM_METADATA_OP_SET_METADATA)
      b->metadata.data = args->data;
   else if (b)
      args->data = b->metadata.data;
   return b ? 0 : ENOENT;
}

static int
gem_op(int fd, void *arg)
{
   const struct drm_amdgpu_gem_op *args = arg;
   const struct buffer *b = find_buffer(fd, args->handle);

   if (b && args->op == AMDGPU_GEM_OP_GET_GEM_CREATE_INFO)
      memcpy(user_pointer(args->value), &b->info, sizeof(b->info));
   return b ? 0 : ENOENT;
}

static int
context(int fd, void *arg)
{
   static uint32_t contexts;
   union drm_amdgpu_ctx *args = arg;
   const bool allocates = args->in.op == AMDGPU_CTX_OP_ALLOC_CTX;

   memset(&args->out, 0, sizeof(args->out));
   if (allocates)
      args->out.alloc.ctx_id = ++contexts;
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

static int
submit(int fd, void *arg)
{
   union drm_amdgpu_cs *args = arg;
   const uint64_t *chunks = user_pointer(args->in.chunks);
   const unsigned chunk_count = args->in.num_chunks;
   uint8_t *fence = NULL;

   for (unsigned i = 0; i < chunk_count; i++) {
      const struct drm_amdgpu_cs_chunk *chunk = user_pointer(chunks[i]);

      if (chunk->chunk_id == AMDGPU_CHUNK_ID_IB) {
         run_chunk(user_pointer(chunk->chunk_data));
      } else if (chunk->chunk_id == AMDGPU_CHUNK_ID_FENCE) {
         const struct drm_amdgpu_cs_chunk_fence *place = user_pointer(chunk->chunk_data);
         const struct buffer *b = find_buffer(fd, place->handle);
         if (!b || place->offset > b->base.size - sizeof(submissions))
            return EINVAL;
         fence = b->host + place->offset;
      } else if (chunk->chunk_id == AMDGPU_CHUNK_ID_CP_GFX_SHADOW) {
         stop_unsupported("register shadowing by the firmware");
      }
   }
   cp_end_submission();

   args->out.handle = ++submissions;
   if (fence)
      memcpy(fence, &submissions, sizeof(submissions));
   for (unsigned i = 0; i < chunk_count; i++)
      kernel_sync_signal_chunk(user_pointer(chunks[i]));
   return 0;
}

/* These waits answer in their first words, where 0 means idle. */
static int
already_idle(int fd, void *arg)
{
   memset(arg, 0, sizeof(uint64_t));
   return 0;
}

static int
no_effect(int fd, void *arg)
{
   return 0;
}

static int (*const handlers[DRM_COMMAND_END - DRM_COMMAND_BASE])(int fd, void *arg) = {
   [DRM_AMDGPU_GEM_CREATE] = gem_create,
   [DRM_AMDGPU_GEM_USERPTR] = gem_userptr,
   [DRM_AMDGPU_GEM_MMAP] = gem_mmap,
   [DRM_AMDGPU_GEM_VA] = gem_va,
   [DRM_AMDGPU_GEM_METADATA] = gem_metadata,
   [DRM_AMDGPU_GEM_OP] = gem_op,
   [DRM_AMDGPU_CTX] = context,
   [DRM_AMDGPU_CS] = submit,
   [DRM_AMDGPU_INFO] = kernel_info,
   [DRM_AMDGPU_GEM_WAIT_IDLE] = already_idle,
   [DRM_AMDGPU_WAIT_CS] = already_idle,
   [DRM_AMDGPU_BO_LIST] = no_effect, /* everything is resident */
   [DRM_AMDGPU_VM] = no_effect,
   [DRM_AMDGPU_SCHED] = no_effect,
};

static int
handle_ioctl(int fd, unsigned long request, void *arg)
{
   const unsigned number = _IOC_NR(request) - DRM_COMMAND_BASE;
   if (!handlers[number])
      stop_unsupported("amdgpu ioctl 0x%02x", number);

   mtx_lock(&lock);
   user = getpid();
   const int error = handlers[number](fd, arg);
   mtx_unlock(&lock);

   errno = error;
   return error ? -1 : 0;
}

__attribute__((destructor)) static void
write_report(void)
{
   const char *path = getenv("POPS_SIM_REPORT");

   /* Shells and other processes around the program load the simulator too. */
   if (!path || user != getpid())
      return;

   mtx_lock(&lock);
   if (!report_write(path, seed)) {
      fprintf(stderr, "pops-sim: cannot write the report %s: %s\n", path, strerror(errno));
      _exit(EXIT_FAILURE);
   }
   mtx_unlock(&lock);
}

void
drm_shim_driver_init(void)
{
   static ioctl_fn_t ioctls[ARRAY_SIZE(handlers)];
   const char *name = getenv("POPS_SIM_GPU"), *seed_text = getenv("POPS_SIM_SEED");

   seed = seed_text ? strtoull(seed_text, NULL, 10) : 1;
   if (!name || !chip_init(name, seed))
      stop_unsupported("a GPU named \"%s\" (POPS_SIM_GPU)", name ? name : "");
   chip.strict = getenv("POPS_SIM_STRICT");
   mtx_init(&lock, mtx_plain | mtx_recursive);

   for (unsigned i = 0; i < ARRAY_SIZE(ioctls); i++)
      ioctls[i] = handle_ioctl;
   shim_device.driver_ioctls = ioctls;
   shim_device.driver_ioctl_count = ARRAY_SIZE(ioctls);
   shim_device.driver_bo_free = free_buffer;
   shim_gem_close = core_ioctls[_IOC_NR(DRM_IOCTL_GEM_CLOSE)];
   core_ioctls[_IOC_NR(DRM_IOCTL_GEM_CLOSE)] = gem_close;
   kernel_describe_device();
   kernel_sync_init();
}
