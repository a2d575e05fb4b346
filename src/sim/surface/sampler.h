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

struct sampler {
   const uint32_t *desc;
   uint64_t border_table;
   bool unnormalized;
};

void sampler_sample(struct texture *t, const struct sampler *s, const struct sample_request *r,
                    uint32_t result[4]);

/* The level of detail: within the view's levels, and unclamped. */
void sampler_query_lod(struct texture *t, const struct sampler *s, const struct sample_request *r,
                       uint32_t result[4]);

/* A point given on one face of a cube, in the coordinates of another. */
void cube_reproject(const float point[3], float face_and_layer, float result[2]);

#endif
