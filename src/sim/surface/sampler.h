/* SPDX-License-Identifier: MIT */

/* A sampler's descriptor, and what a wave asks of it. */

#ifndef SIM_SURFACE_SAMPLER_H
#define SIM_SURFACE_SAMPLER_H

#include "base/speed.h"
#include "surface/texture.h"

#define SAMPLER_LANES 64
#define SUBTEXELS 256 /* the precision of a filter weight */

/* Bit 0 mirrors. */
enum wrap {
   WRAP_REPEAT = 0,
   WRAP_EDGE = 2,
   WRAP_HALF_BORDER = 4,
   WRAP_BORDER = 6
};
enum {
   MIP_NONE,
   MIP_POINT,
   MIP_LINEAR
};
enum {
   REDUCE_BLEND,
   REDUCE_MIN,
   REDUCE_MAX
};

struct sampler {
   struct texture *texture;
   uint64_t border_table;
   unsigned axes; /* that it filters along */

   uint8_t wrap[3], min_filter, mag_filter, mip_filter, reduction, comparison;
   uint8_t border_type, max_taps;
   uint16_t border_index;
   bool unnormalized, truncates, seamless;
   float bias, min_lod, max_lod;
};

/* Each pointer is to a value for each lane. */
struct sample_request {
   uint64_t lanes;
   unsigned count; /* 32 or 64 */
   int gather;     /* the component, or -1 */

   const float *coord[3]; /* a cube's are in [1, 2], and then the face plus 8 times the layer */
   const float *bias, *min_lod;
   const uint32_t *offsets; /* 6 bits in a byte for each axis */

   /* These may be NULL. Without a level or gradients, each quad derives its own. */
   const float *gradients[2][3], *lod, *reference;
};

/* The caller then sets the border table. */
void sampler_init(struct sampler *s, struct texture *t, const uint32_t desc[4]);

/* In the order of the texture's channels in memory. */
four_words sampler_border_color(const struct sampler *s);

#endif
