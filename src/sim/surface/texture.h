/* SPDX-License-Identifier: MIT */

/* Image descriptors, and sampling through them. */

#ifndef SIM_TEXTURE_H
#define SIM_TEXTURE_H

#include "format.h"
#include "surface.h"

/* The descriptor's TYPE less 8, which is also an instruction's dimension. */
enum texture_dim {
   DIM_1D,
   DIM_2D,
   DIM_3D,
   DIM_CUBE,
   DIM_1D_ARRAY,
   DIM_2D_ARRAY,
   DIM_2D_MSAA,
   DIM_2D_MSAA_ARRAY,
};

struct texture {
   enum texture_dim dim;
   struct format format; /* invalid for a null descriptor */
   unsigned swizzle, border_swizzle;
   uint64_t base;
   struct surface_shape shape;
   unsigned first_level, last_level;
   unsigned first_slice;
   float min_lod;
   unsigned unit, bypass; /* whose caches the sampler reads through, and which it passes */

   unsigned levels_known;
   struct surface levels[SURFACE_MAX_LEVELS];
};

void texture_decode(struct texture *t, const uint32_t desc[8], unsigned unit);

/* `level` counts from the view's first. */
const struct surface *texture_level(struct texture *t, unsigned level);

/* The addresses that any of its texels may have. */
void texture_span(const struct texture *t, uint64_t *low, uint64_t *high);

/* Gives false outside the view. `coord` is x, y, slice and sample. */
bool texture_address(struct texture *t, unsigned level, const uint32_t coord[4], uint64_t *address);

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
