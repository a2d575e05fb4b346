/* SPDX-License-Identifier: MIT */

/* Predicts which GPU Mesa's loader will give a program. The display server has the last word, so
 * the outcome is only ever a warning.
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/utsname.h>

#include "host_gpus.h"
#include "tools/common/fail.h"

static const struct run_gpu *
default_gpu(const struct run_gpu *gpus, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      if (gpus[i].drives_display)
         return &gpus[i];
   }
   return &gpus[0];
}

/* DRI_PRIME holds a PCI tag, vendor:device, or N for the Nth GPU other than the default one. */
static const struct run_gpu *
chosen_gpu(const struct run_gpu *gpus, unsigned count, const char *dri_prime)
{
   const struct run_gpu *fallback = default_gpu(gpus, count);
   if (!dri_prime)
      return fallback;

   const bool by_ids = strchr(dri_prime, ':');
   long nth = by_ids ? 0 : strtol(dri_prime, NULL, 10);

   for (const struct run_gpu *gpu = gpus; gpu < gpus + count; gpu++) {
      char ids[16];
      snprintf(ids, sizeof(ids), "%04x:%04x", gpu->vendor_id, gpu->device_id);
      const char *name = by_ids ? ids : gpu->tag;

      if (!strncasecmp(dri_prime, name, strlen(name)) || (gpu != fallback && --nth == 0))
         return gpu;
   }
   return fallback;
}

/* All AMD GPUs have the one kernel. */
char *
run_gpu_error(const struct run_gpu *gpus, unsigned count)
{
   struct utsname system;
   bool has_amd = false;

   for (unsigned i = 0; i < count; i++) {
      has_amd |= gpus[i].kind != RUN_GPU_NOT_AMD;
      if (gpus[i].kind == RUN_GPU_OLD_KERNEL && !uname(&system)) {
         return run_format("the driver needs Linux 6.6 or later (amdgpu 3.54), and this is %s; "
                           "on Debian 12, install linux-image-amd64 from bookworm-backports",
                           system.release);
      }
   }
   return has_amd
             ? NULL
             : run_format(
                  "this machine has no AMD GPU; to simulate one, add --gpu NAME (such as navi21)");
}

char *
run_gpu_warning(const struct run_gpu *gpus, unsigned count, const char *dri_prime)
{
   static const char *const reasons[] = {
      [RUN_GPU_NOT_AMD] = "is not an AMD GPU",
      [RUN_GPU_NO_ACCESS] = "cannot be opened (are you in the group 'render'?)",
      [RUN_GPU_TOO_OLD] = "is too old for interlock, which needs GFX9 (Vega) or newer",
      [RUN_GPU_COMPUTE_ONLY] = "has no graphics engine",
      [RUN_GPU_OLD_KERNEL] = "needs a newer kernel",
   };

   const struct run_gpu *chosen = chosen_gpu(gpus, count, dri_prime);
   if (chosen->kind == RUN_GPU_HAS_POPS)
      return NULL;

   const char *better = NULL;
   for (unsigned i = 0; i < count && !better; i++) {
      if (gpus[i].kind == RUN_GPU_HAS_POPS)
         better = gpus[i].tag;
   }

   return run_format("the program will use the GPU %s, which %s%s%s", chosen->tag,
                     reasons[chosen->kind], better ? "; for your Radeon, set DRI_PRIME=" : "",
                     better ? better : "");
}
