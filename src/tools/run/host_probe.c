/* SPDX-License-Identifier: MIT */

#include <amdgpu_drm.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <xf86drm.h>

#include "host_gpus.h"

#define PCI_VENDOR_AMD 0x1002
#define LEAST_AMDGPU_MINOR 54 /* as ac_gpu_info.c has it */

static bool
query(int fd, struct drm_amdgpu_info request, void *result, unsigned size)
{
   request.return_pointer = (uintptr_t)result;
   request.return_size = size;
   return drmCommandWrite(fd, DRM_AMDGPU_INFO, &request, sizeof(request)) == 0;
}

static enum run_gpu_kind
classify_amd_gpu(const char *node)
{
   int fd = open(node, O_RDWR | O_CLOEXEC);
   if (fd < 0)
      return RUN_GPU_NO_ACCESS;

   /* The radeon kernel driver gives other meanings to amdgpu's ioctl numbers. */
   drmVersionPtr version = drmGetVersion(fd);
   const bool is_amdgpu = version && version->version_major == 3;
   const bool is_old = is_amdgpu && version->version_minor < LEAST_AMDGPU_MINOR;
   drmFreeVersion(version);

   const struct drm_amdgpu_info device_query = {.query = AMDGPU_INFO_DEV_INFO};
   const struct drm_amdgpu_info gfx_query = {
      .query = AMDGPU_INFO_HW_IP_INFO,
      .query_hw_ip.type = AMDGPU_HW_IP_GFX,
   };
   struct drm_amdgpu_info_device device = {0};
   struct drm_amdgpu_info_hw_ip gfx = {0};
   enum run_gpu_kind kind = RUN_GPU_HAS_POPS;

   if (is_old)
      kind = RUN_GPU_OLD_KERNEL;
   else if (is_amdgpu && !query(fd, device_query, &device, sizeof(device)))
      kind = RUN_GPU_NO_ACCESS;
   else if (device.family < AMDGPU_FAMILY_AI)
      kind = RUN_GPU_TOO_OLD;
   else if (!query(fd, gfx_query, &gfx, sizeof(gfx)) || !gfx.available_rings)
      kind = RUN_GPU_COMPUTE_ONLY;

   close(fd);
   return kind;
}

static bool
is_boot_vga(const drmPciBusInfo *bus)
{
   char path[64];
   snprintf(path, sizeof(path), "/sys/bus/pci/devices/%04x:%02x:%02x.%u/boot_vga", bus->domain,
            bus->bus, bus->dev, bus->func);

   FILE *file = fopen(path, "re");
   if (!file)
      return false;

   const bool result = fgetc(file) == '1';
   fclose(file);
   return result;
}

unsigned
run_probe_gpus(struct run_gpu gpus[RUN_MAX_GPUS])
{
   drmDevicePtr devices[RUN_MAX_GPUS];
   const int num_devices = drmGetDevices2(0, devices, RUN_MAX_GPUS);
   unsigned count = 0;

   for (int i = 0; i < num_devices; i++) {
      const drmDevice *device = devices[i];
      if (device->bustype != DRM_BUS_PCI || !(device->available_nodes & (1 << DRM_NODE_RENDER)))
         continue;

      const drmPciBusInfo *bus = device->businfo.pci;
      struct run_gpu *gpu = &gpus[count++];

      gpu->vendor_id = device->deviceinfo.pci->vendor_id;
      gpu->device_id = device->deviceinfo.pci->device_id;
      gpu->drives_display = is_boot_vga(bus);
      gpu->kind = gpu->vendor_id == PCI_VENDOR_AMD
                     ? classify_amd_gpu(device->nodes[DRM_NODE_RENDER])
                     : RUN_GPU_NOT_AMD;
      snprintf(gpu->tag, sizeof(gpu->tag), "pci-%04x_%02x_%02x_%u", bus->domain, bus->bus, bus->dev,
               bus->func);
   }

   if (num_devices > 0)
      drmFreeDevices(devices, num_devices);
   return count;
}
