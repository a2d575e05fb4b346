/* SPDX-License-Identifier: MIT */

/* The address operands of image instructions. */

#ifndef SIM_EXEC_IMAGE_ADDRESS_H
#define SIM_EXEC_IMAGE_ADDRESS_H

#include "core/wave.h"
#include "isa/operands.h"
#include "surface/sampler.h"

enum image_flags {
   IMAGE_OFFSET = 1 << 0,
   IMAGE_BIAS = 1 << 1,
   IMAGE_COMPARE = 1 << 2,
   IMAGE_GRADIENTS = 1 << 3,
   IMAGE_LOD = 1 << 4,
   IMAGE_LOD_ZERO = 1 << 5,
   IMAGE_CLAMP = 1 << 6,
   IMAGE_G16 = 1 << 7,
   IMAGE_GATHER = 1 << 8,
   IMAGE_QUERY_LOD = 1 << 9,
};

enum {
   OP_DATA,
   OP_RESOURCE,
   OP_SAMPLER
};

/* An offset, a bias, a reference, six gradients, four coordinates, a level and a clamp. */
#define IMAGE_MAX_OPERANDS 15

/* A copy of the operands, since the registers may change before the access takes effect. */
struct image_operands {
   uint32_t rows[IMAGE_MAX_OPERANDS][MAX_LANES];
};

struct texel_request {
   const uint32_t *coord[4], *level; /* x, y, slice and sample */
};

/* The requests point into the copy. */
struct texel_request image_texel_request(const struct wave *w, const struct inst *inst,
                                         const struct texture *t, struct image_operands *copy);
struct sample_request image_sample_request(const struct wave *w, const struct inst *inst,
                                           const struct texture *t, struct image_operands *copy);

static inline void
texel_request_coord(const struct texel_request *r, unsigned lane, uint32_t coord[4])
{
   for (unsigned i = 0; i < 4; i++)
      coord[i] = r->coord[i][lane];
}

/* Fills inst->address, from all else in inst->image. */
void image_take_address(struct inst *inst, struct isa_fields *f);

#endif
