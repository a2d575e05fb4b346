/* SPDX-License-Identifier: MIT */

/* How much of a texture each lane of a wave covers, and so which levels it reads. */

#ifndef SIM_SURFACE_FOOTPRINT_H
#define SIM_SURFACE_FOOTPRINT_H

#include "surface/sampler.h"

struct footprints {
   float lod[SAMPLER_LANES];       /* biased, and not clamped */
   float level[SAMPLER_LANES];     /* with the next level's share as its fraction */
   uint32_t linear[SAMPLER_LANES]; /* all bits, or none */

   /* An anisotropic filter takes several taps along the longer side. */
   unsigned most_taps;
   int32_t taps[SAMPLER_LANES];
   float side[3][SAMPLER_LANES];
};

void footprints_measure(const struct sampler *s, const struct sample_request *r,
                        struct footprints *f);

#endif
