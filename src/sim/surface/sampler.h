/* SPDX-License-Identifier: MIT */

/* Level of detail, wrapping and filtering. */

#ifndef SIM_SURFACE_SAMPLER_H
#define SIM_SURFACE_SAMPLER_H

#include "surface/texture.h"

/* What one lane asks of the sampler. */
struct sample_request {
   float coord[3]; /* a cube's are in [1, 2], and then the face plus 8 times the layer */
   float gradients[2][3];
   float lod, bias, min_lod, reference;
   int offset[3];
   bool has_lod, compare;
   int gather; /* the component, or -1 */
};

#define SAMPLER_KEPT_TEXELS 256

/* The sampler at work on one instruction of one wave. */
struct sampler {
   struct texture *texture;
   struct texel_port port;
   uint64_t border_table;

   uint8_t wrap[3], min_filter, mag_filter, mip_filter, reduction, comparison;
   uint8_t border_type, max_taps;
   uint16_t border_index;
   bool unnormalized, truncates, seamless;
   float bias, min_lod, max_lod;

   /* Lanes mostly want their neighbours' texels, and nothing can change one in between. */
   uint64_t kept_places[SAMPLER_KEPT_TEXELS];
   four_words kept[SAMPLER_KEPT_TEXELS];

   /* A quad has one footprint. */
   float measured[2][3];
   struct footprint {
      float lod;
      unsigned taps, direction; /* an anisotropic filter takes several along the longer side */
   } footprint;
};

/* The caller then sets the port and the border table. */
void sampler_init(struct sampler *s, struct texture *t, const uint32_t desc[4]);

void sampler_sample(struct sampler *s, const struct sample_request *r, uint32_t result[4]);

/* The level of detail: within the view's levels, and unclamped. */
void sampler_query_lod(struct sampler *s, const struct sample_request *r, uint32_t result[4]);

#endif
