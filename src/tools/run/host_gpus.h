/* SPDX-License-Identifier: MIT */

#ifndef POPS_RUN_HOST_GPUS_H
#define POPS_RUN_HOST_GPUS_H

#include <stdbool.h>
#include <stdint.h>

#define RUN_MAX_GPUS 16

enum run_gpu_kind {
   RUN_GPU_NOT_AMD,
   RUN_GPU_NO_ACCESS,
   RUN_GPU_TOO_OLD,
   RUN_GPU_COMPUTE_ONLY,
   RUN_GPU_OLD_KERNEL,
   RUN_GPU_HAS_POPS,
};

struct run_gpu {
   enum run_gpu_kind kind;
   bool drives_display;
   uint16_t vendor_id, device_id;
   char tag[24]; /* its name in DRI_PRIME */
};

/* Lists the machine's PCI GPUs that have a render node, and returns their number. */
unsigned run_probe_gpus(struct run_gpu gpus[RUN_MAX_GPUS]);

/* Returns a new string that says why this Mesa cannot start at all, or NULL. */
char *run_gpu_error(const struct run_gpu *gpus, unsigned count);

/* Returns a new string that says why a program will not get interlock, or NULL if it will. */
char *run_gpu_warning(const struct run_gpu *gpus, unsigned count, const char *dri_prime);

#endif
