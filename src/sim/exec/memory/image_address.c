/* SPDX-License-Identifier: MIT */

#include "exec/memory/image_address.h"

#include "base/numeric.h"
#include "chip/chip.h"

/* Where each address operand of a dimension goes among x, y, slice and sample. */
static const struct {
   uint8_t count, gradients;
   uint8_t slot[4];
} dims[] = {
   [DIM_1D] = {1, 1, {0}},
   [DIM_2D] = {2, 2, {0, 1}},
   [DIM_3D] = {3, 3, {0, 1, 2}},
   [DIM_CUBE] = {3, 2, {0, 1, 2}},
   [DIM_1D_ARRAY] = {2, 1, {0, 2}},
   [DIM_2D_ARRAY] = {3, 2, {0, 1, 2}},
   [DIM_2D_MSAA] = {3, 2, {0, 1, 3}},
   [DIM_2D_MSAA_ARRAY] = {4, 2, {0, 1, 2, 3}},
};

static enum texture_dim
address_dim(const struct inst *inst, const struct texture *t)
{
   if (inst->image.dim >= 0)
      return inst->image.dim;

   switch (t->dim) {
   case DIM_1D:
   case DIM_1D_ARRAY:
      return inst->image.array ? DIM_1D_ARRAY : DIM_1D;
   case DIM_2D:
   case DIM_2D_ARRAY:
      return inst->image.array ? DIM_2D_ARRAY : DIM_2D;
   case DIM_2D_MSAA:
   case DIM_2D_MSAA_ARRAY:
      return inst->image.array ? DIM_2D_MSAA_ARRAY : DIM_2D_MSAA;
   default:
      return t->dim;
   }
}

/* GFX9 has the dimension in the descriptor, so there only the first is known. */
static unsigned
address_dwords(const struct inst *inst)
{
   if (inst->image.dim < 0)
      return 1;

   const unsigned flags = inst->image.flags;
   const unsigned gradients = flags & IMAGE_GRADIENTS ? dims[inst->image.dim].gradients : 0;
   const unsigned rest =
      dims[inst->image.dim].count + util_bitcount(flags & (IMAGE_LOD | IMAGE_CLAMP));

   return util_bitcount(flags & (IMAGE_OFFSET | IMAGE_BIAS | IMAGE_COMPARE)) +
          2 * DIV_ROUND_UP(gradients, flags & IMAGE_G16 ? 2 : 1) +
          DIV_ROUND_UP(rest, 1 + inst->image.a16);
}

void
image_take_address(struct inst *inst, struct isa_fields *f)
{
   const unsigned count = address_dwords(inst);
   const unsigned fields =
      chip.level >= GFX12 ? 4 + isa_has(f, F_addr4) : 1 + 4 * isa_peek(f, F_nsa);

   /* The last field names all the rest, but not of several on GFX10. */
   f->illegal |= chip.level < GFX11 && fields > 1 && count > fields;
   f->illegal |= chip.level < GFX12 && count + 4 <= fields; /* a dword that names nothing */
   for (unsigned i = 0; i < MIN2(fields, count); i++) {
      const struct operand op = isa_take_operand(f, F_addr + i, i + 1 < fields ? 1 : count - i);
      for (unsigned n = 0; n < op.count; n++)
         inst->address[inst->address_count++] = op.reg + n;
   }
}

/* What an operand that the instruction lacks reads as. */
static const union {
   uint32_t u[MAX_LANES];
   float f[MAX_LANES];
} zeros;

/* Walks the address operands, which are dwords or packed halves. */
struct cursor {
   const struct wave *wave;
   const struct inst *inst;
   uint32_t (*row)[MAX_LANES];
   unsigned half;
};

static void
align_cursor(struct cursor *c)
{
   c->half = align(c->half, 2);
}

VECTORIZED static uint32_t *
next_bits(struct cursor *c, bool narrow)
{
   const struct inst *inst = c->inst;
   const unsigned n = c->half / 2, listed = inst->address_count;
   const unsigned reg = n < listed ? inst->address[n] : inst->address[0] + n;
   const uint32_t shift = narrow ? c->half % 2 * 16 : 0, mask = narrow ? 0xffff : UINT32_MAX;
   const uint32_t *restrict values = c->wave->vgprs[reg];
   uint32_t *restrict row = *c->row++;

   for (size_t i = 0, count = c->wave->lanes & ~31u; i < count; i++)
      row[i] = values[i] >> shift & mask;
   c->half += narrow ? 1 : 2;
   return row;
}

static const float *
next_floats(struct cursor *c, bool narrow)
{
   uint32_t *row = next_bits(c, narrow);

   for (size_t i = 0; narrow && i < c->wave->lanes; i++)
      row[i] = fui(half_value(row[i]));
   return (const float *)row;
}

struct texel_request
image_texel_request(const struct wave *w, const struct inst *inst, const struct texture *t,
                    struct image_operands *copy)
{
   const enum texture_dim dim = address_dim(inst, t);
   struct texel_request r = {{zeros.u, zeros.u, zeros.u, zeros.u}, zeros.u};
   struct cursor c = {w, inst, copy->rows};

   for (unsigned i = 0; i < dims[dim].count; i++)
      r.coord[dims[dim].slot[i]] = next_bits(&c, inst->image.a16);
   if (inst->image.flags & IMAGE_LOD)
      r.level = next_bits(&c, inst->image.a16);
   return r;
}

struct sample_request
image_sample_request(const struct wave *w, const struct inst *inst, const struct texture *t,
                     struct image_operands *copy)
{
   const enum texture_dim dim = address_dim(inst, t);
   const unsigned flags = inst->image.flags;
   const bool a16 = inst->image.a16, g16 = chip.level >= GFX10 ? flags & IMAGE_G16 : a16;
   struct cursor c = {w, inst, copy->rows};
   struct sample_request r = {
      .lanes = wave_exec(w),
      .count = w->lanes,
      .gather = flags & IMAGE_GATHER ? I32(first_one(inst->image.dmask) & 3) : -1,
      .coord = {zeros.f, zeros.f, zeros.f},
   };

   r.offsets = flags & IMAGE_OFFSET ? next_bits(&c, false) : zeros.u;
   r.bias = flags & IMAGE_BIAS ? next_floats(&c, a16) : zeros.f;
   align_cursor(&c);
   r.reference = flags & IMAGE_COMPARE ? next_floats(&c, false) : NULL;

   for (unsigned direction = 0; flags & IMAGE_GRADIENTS && direction < 2; direction++) {
      for (unsigned i = 0; i < 3; i++)
         r.gradients[direction][i] = i < dims[dim].gradients ? next_floats(&c, g16) : zeros.f;
      align_cursor(&c);
   }

   for (unsigned i = 0; i < dims[dim].count; i++)
      r.coord[MIN2(dims[dim].slot[i], 2)] = next_floats(&c, a16);
   r.lod = flags & IMAGE_LOD ? next_floats(&c, a16) : flags & IMAGE_LOD_ZERO ? zeros.f : NULL;
   r.min_lod = flags & IMAGE_CLAMP ? next_floats(&c, a16) : zeros.f;
   return r;
}
