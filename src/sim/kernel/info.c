/* SPDX-License-Identifier: MIT */

#include "kernel/info.h"

#include <errno.h>

#include "common/amdgpu_devices.h"
#include "drm-uapi/amdgpu_drm.h"

#include "chip/chip.h"
#include "core/scheduler.h"

static void
copy_name(char *place, __kernel_size_t *room, const char *name)
{
   const size_t length = strlen(name);

   if (place)
      memcpy(place, name, MIN2(*room, length)); /* NOLINT: the kernel adds no terminator */
   *room = length;
}

int
info_version(struct client *client, void *arg)
{
   struct drm_version *version = arg;

   version->version_major = 3;
   version->version_minor = chip.drm_minor;
   version->version_patchlevel = 0;
   copy_name(version->name, &version->name_len, "amdgpu");
   copy_name(version->date, &version->date_len, "0");
   copy_name(version->desc, &version->desc_len, "simulated AMD GPU");
   return 0;
}

int
info_capability(struct client *client, void *arg)
{
   struct drm_get_cap *cap = arg;

   switch (cap->capability) {
   case DRM_CAP_PRIME:
      cap->value = DRM_PRIME_CAP_IMPORT | DRM_PRIME_CAP_EXPORT;
      return 0;
   case DRM_CAP_TIMESTAMP_MONOTONIC:
   case DRM_CAP_SYNCOBJ:
   case DRM_CAP_SYNCOBJ_TIMELINE:
   case DRM_CAP_ADDFB2_MODIFIERS:
      cap->value = 1;
      return 0;
   default:
      return EOPNOTSUPP; /* the rest is about displays */
   }
}

static int
answer(const struct drm_amdgpu_info *query, const void *value, size_t size)
{
   void *place = user_pointer(query->return_pointer);

   memset(place, 0, query->return_size);
   if (value)
      memcpy(place, value, MIN2(size, query->return_size));
   return 0;
}

#define ANSWER(value) answer(query, value, sizeof(*(value)))

static int
read_registers(const struct drm_amdgpu_info *query)
{
   uint32_t values[128] = {0};

   /* The table has triples of offset, instance and value. */
   for (size_t i = 0; i < chip.device->mmr_reg_count; i++) {
      const uint32_t *entry = &chip.device->mmr_regs[3 * i];
      const uint32_t index = entry[0] - query->read_mmr_reg.dword_offset;
      if (index < ARRAY_SIZE(values) && entry[1] == query->read_mmr_reg.instance)
         values[index] = entry[2];
   }
   return ANSWER(&values);
}

static int
describe_memory(const struct drm_amdgpu_info *query)
{
   struct drm_amdgpu_memory_info memory = chip.device->mem;
   struct drm_amdgpu_heap_info *heaps[] = {&memory.vram, &memory.cpu_accessible_vram, &memory.gtt};

   for (unsigned i = 0; i < ARRAY_SIZE(heaps); i++) {
      heaps[i]->usable_heap_size = heaps[i]->total_heap_size;
      heaps[i]->max_allocation = heaps[i]->total_heap_size / 4 * 3;
      heaps[i]->heap_usage = 0;
   }
   return ANSWER(&memory);
}

int
info_query(struct client *client, void *arg)
{
   const struct drm_amdgpu_info *query = arg;
   const struct amdgpu_device *d = chip.device;
   const uint32_t ip = query->query_hw_ip.type, firmware = query->query_fw.fw_type;

   switch (query->query) {
   case AMDGPU_INFO_ACCEL_WORKING:
   case AMDGPU_INFO_HW_IP_COUNT:
      return ANSWER(&(uint32_t){1});
   case AMDGPU_INFO_HW_IP_INFO:
      return ANSWER(ip == AMDGPU_HW_IP_GFX       ? &d->hw_ip_gfx
                    : ip == AMDGPU_HW_IP_COMPUTE ? &d->hw_ip_compute
                                                 : NULL);
   case AMDGPU_INFO_FW_VERSION:
      return ANSWER(firmware == AMDGPU_INFO_FW_GFX_ME    ? &d->fw_gfx_me
                    : firmware == AMDGPU_INFO_FW_GFX_PFP ? &d->fw_gfx_pfp
                    : firmware == AMDGPU_INFO_FW_GFX_MEC ? &d->fw_gfx_mec
                                                         : NULL);
   case AMDGPU_INFO_READ_MMR_REG:
      return read_registers(query);
   case AMDGPU_INFO_DEV_INFO:
      return ANSWER(&d->dev);
   case AMDGPU_INFO_MEMORY:
      return describe_memory(query);
   case AMDGPU_INFO_TIMESTAMP:
      return ANSWER(&(uint64_t){sched_now()});
   case AMDGPU_INFO_VIDEO_CAPS:
   case AMDGPU_INFO_VRAM_USAGE:
   case AMDGPU_INFO_VIS_VRAM_USAGE:
   case AMDGPU_INFO_GTT_USAGE:
   case AMDGPU_INFO_NUM_BYTES_MOVED:
   case AMDGPU_INFO_NUM_EVICTIONS:
      return answer(query, NULL, 0);
   default:
      return EINVAL;
   }
}
