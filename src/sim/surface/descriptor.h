/* SPDX-License-Identifier: MIT */

/* Which bits of a descriptor the model knows. */

#ifndef SIM_SURFACE_DESCRIPTOR_H
#define SIM_SURFACE_DESCRIPTOR_H

#include <stdint.h>

enum descriptor_kind {
   DESCRIPTOR_BUFFER,
   DESCRIPTOR_IMAGE,
   DESCRIPTOR_SAMPLER,
};

/* Stops the run if a bit is set that nothing would act on, and that might change a result. */
void descriptor_check(enum descriptor_kind kind, const uint32_t *dwords);

#endif
