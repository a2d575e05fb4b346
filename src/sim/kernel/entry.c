/* SPDX-License-Identifier: MIT */

/* Starts the GPU at its first use in a process, and hands each ioctl to its handler. */

#include "kernel/entry.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/ioctl.h>

#include "drm-uapi/dma-buf.h"
#include "drm-uapi/sync_file.h"

#include "base/stop.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "core/trace.h"
#include "kernel/fence_file.h"
#include "kernel/info.h"
#include "kernel/prime.h"
#include "kernel/race_report.h"
#include "kernel/report.h"
#include "kernel/submit.h"
#include "kernel/syncobj.h"
#include "kernel/sysfs.h"

/* For the chip and all buffers. */
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static void
take_lock(void)
{
   pthread_mutex_lock(&lock);
}

static void
drop_lock(void)
{
   pthread_mutex_unlock(&lock);
}

static void
enter_child(void)
{
   lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
   client_forget_all();
   syncobj_after_fork();
   report_after_fork();
}

static void
power_on(void)
{
   const char *name = getenv("POPS_SIM_GPU"), *seed_text = getenv("POPS_SIM_SEED");
   const uint64_t seed = seed_text ? strtoull(seed_text, NULL, 10) : 1;

   report_init(getenv("POPS_SIM_REPORT"), getenv("POPS_SIM_STOPS"), seed);
   race_report_init(getenv("POPS_SIM_RACES"));
   if (!name || !chip_init(name, seed))
      stop_unsupported("a GPU named \"%s\" (POPS_SIM_GPU)", name ? name : "");
   chip.strict = getenv("POPS_SIM_STRICT");

   const char *reading = getenv("POPS_SIM_OTHER_READING");
   for (unsigned i = 0; reading && i < NUM_READINGS; i++)
      chip.other_reading[i] = !strcmp(reading, reading_rules[i]);

   const char *latency = getenv("POPS_SIM_TIMING");
   if (latency)
      timing = (struct timing){.memory_cycles = strtoul(latency, NULL, 10), .steady = true};

   trace_init(getenv("POPS_SIM_TRACE"), getenv("POPS_SIM_CODE_LOG"));
   sysfs_init();
   pthread_atfork(take_lock, drop_lock, enter_child);
}

static void
start(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, power_on);
}

__attribute__((destructor)) static void
power_off(void)
{
   take_lock();
   report_finish();
   drop_lock();
}

static const char *
name_of(unsigned long request)
{
   /* The size in a request grows with the kernel's version. */
#define IOCTL(name)                                                                                \
   if (_IOC_TYPE(request) == _IOC_TYPE(name) && _IOC_NR(request) == _IOC_NR(name))                 \
      return #name;
#include "ioctl_names.h"
#undef IOCTL
   return NULL;
}

static int
no_effect(struct client *client, void *arg)
{
   return 0;
}

/* What a render node allows, and those of sync objects. */
static const struct handler {
   ioctl_handler function;
   bool only_asks; /* any number of processes may, through one descriptor */
} handlers[1 << _IOC_NRBITS] = {
   [_IOC_NR(DRM_IOCTL_VERSION)] = {info_version, true},
   [_IOC_NR(DRM_IOCTL_GET_CAP)] = {info_capability, true},
   [_IOC_NR(DRM_IOCTL_GEM_CLOSE)] = {gem_close},
   [_IOC_NR(DRM_IOCTL_PRIME_HANDLE_TO_FD)] = {prime_export},
   [_IOC_NR(DRM_IOCTL_PRIME_FD_TO_HANDLE)] = {prime_import},
   [_IOC_NR(DRM_IOCTL_AMDGPU_INFO)] = {info_query, true},
   [_IOC_NR(DRM_IOCTL_AMDGPU_GEM_CREATE)] = {gem_create},
   [_IOC_NR(DRM_IOCTL_AMDGPU_GEM_USERPTR)] = {gem_userptr},
   [_IOC_NR(DRM_IOCTL_AMDGPU_GEM_MMAP)] = {gem_mmap},
   [_IOC_NR(DRM_IOCTL_AMDGPU_GEM_VA)] = {gem_va},
   [_IOC_NR(DRM_IOCTL_AMDGPU_GEM_METADATA)] = {gem_metadata},
   [_IOC_NR(DRM_IOCTL_AMDGPU_GEM_OP)] = {gem_op},
   [_IOC_NR(DRM_IOCTL_AMDGPU_GEM_WAIT_IDLE)] = {submit_wait_for_buffer},
   [_IOC_NR(DRM_IOCTL_AMDGPU_CTX)] = {submit_context},
   [_IOC_NR(DRM_IOCTL_AMDGPU_CS)] = {submit_run},
   [_IOC_NR(DRM_IOCTL_AMDGPU_WAIT_CS)] = {submit_wait_for_submission},
   [_IOC_NR(DRM_IOCTL_AMDGPU_WAIT_FENCES)] = {submit_wait_for_fences},
   [_IOC_NR(DRM_IOCTL_AMDGPU_FENCE_TO_HANDLE)] = {submit_fence_to_handle},
   [_IOC_NR(DRM_IOCTL_AMDGPU_VM)] = {no_effect},
   [_IOC_NR(DRM_IOCTL_AMDGPU_SCHED)] = {no_effect},
};

/* Authentication, global names and mode setting, which a render node refuses. */
static bool
needs_primary_node(unsigned long request)
{
   const unsigned number = _IOC_NR(request);

   return name_of(request) && (number < DRM_COMMAND_BASE || number >= DRM_COMMAND_END);
}

static int
device_ioctl(int fd, unsigned long request, void *arg)
{
   const struct handler *handler = &handlers[_IOC_NR(request)];

   if (syncobj_takes_ioctl(request))
      return syncobj_ioctl(client_of(fd), request, arg);
   if (!handler->function)
      return needs_primary_node(request) ? EACCES : -1;

   struct client *client = handler->only_asks ? NULL : client_of(fd);
   int error = handler->function == submit_run ? submit_await_dependencies(client, arg) : 0;

   if (!error) {
      take_lock();
      report_join();
      error = handler->function(client, arg);
      drop_lock();
   }
   return error;
}

static int
handle_ioctl(int fd, unsigned long request, void *arg)
{
   const struct descriptor file = descriptor_identify(fd);
   int error = ENOTTY;

   start();
   if (file.is_real_gpu)
      stop_unsupported("the machine's own GPU, which its display uses; try pops-run --desktop");

   if (file.kind == KERNEL_DEVICE && _IOC_TYPE(request) == DRM_IOCTL_BASE)
      error = arg || !_IOC_SIZE(request) ? device_ioctl(fd, request, arg) : EFAULT;
   else if (file.kind == KERNEL_DMA_BUF && _IOC_TYPE(request) == DMA_BUF_BASE)
      error = arg ? dma_buf_ioctl(fd, request, arg) : EFAULT;
   else if (file.kind == KERNEL_SYNC_FILE)
      error = arg ? sync_file_ioctl(request, arg) : EFAULT;

   if (error < 0)
      stop_unsupported("ioctl 0x%08lx (%s)", request, name_of(request) ?: "it has no name");
   if (error)
      errno = error;
   return error ? -1 : 0;
}

static const struct kernel_node *
look_up(const char *path)
{
   start();
   return sysfs_look_up(path);
}

static int
resolve_mapping(int fd, size_t size, off_t *offset)
{
   start();
   take_lock();
   fd = buffer_resolve_mapping(client_of(fd), fd, size, offset);
   drop_lock();
   return fd;
}

PUBLIC const struct kernel_entry pops_sim_kernel = {look_up, sysfs_open, handle_ioctl,
                                                    resolve_mapping};
