/* SPDX-License-Identifier: MIT */

/* A pixel wave, from its first quad until the colour block has its exports. */

#ifndef SIM_PIXEL_PIXEL_WAVE_H
#define SIM_PIXEL_PIXEL_WAVE_H

#include "pops/overlap.h"

struct pixel_wave {
   struct wave_group group; /* first */
   struct list_head link;
   unsigned packer, primitive_count;
   uint64_t last_primitive;
   uint32_t prim_mask;
   struct pops_wave pops;
   bool exported_done, ended, retired, released;

   struct fragments fragments;
   primitive_parameters parameters[WAVE_QUADS];
};

#endif
