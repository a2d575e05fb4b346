/* SPDX-License-Identifier: MIT */

/* What tells one simulated chip from another. */

#ifndef SIM_CHIP_CHIP_H
#define SIM_CHIP_CHIP_H

#include <stdbool.h>
#include <stdint.h>

#include "chip/readings.h"
#include "common/amd_family.h"
#include "isa_ids.h"

struct amdgpu_device;

struct chip {
   const char *name;
   const char *processor;
   enum isa_set isa;
   enum amd_gfx_level level;
   uint8_t drm_minor; /* of the oldest kernel that both drives it and serves Mesa */
   uint8_t packers;
   uint8_t waves_per_simd;
   uint16_t vgprs_per_simd; /* in registers of 32 lanes */
   bool missed_overlap_bug;
   bool misplaces_hull_vgprs; /* a wave without hull threads has the vertex inputs from v0 on */
   const struct amdgpu_device *device;

   /* No source says whether a fragment that is ordered per pixel owns every coverage bit or only
    * the first, so the seed does. */
   bool pixel_owns_one_bit;
   unsigned target_lines; /* that a colour or depth cache holds, by seed too */
   bool other_reading[NUM_READINGS];
   bool strict; /* a release with a store in flight stops the run */
};

/* Every chip is cut down to the same number of units, so that small programs fill it. */
#define CHIP_UNITS 4
#define CHIP_SIMDS_PER_UNIT 4
#define CHIP_UNITS_PER_ARRAY 2
#define CHIP_MAX_PACKERS 4
#define CHIP_MAX_TARGET_LINES 2048

extern struct chip chip;

/* Powers the chip on, once per process. Returns false for an unknown name. */
bool chip_init(const char *name, uint64_t seed);

#endif
