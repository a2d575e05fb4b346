/* SPDX-License-Identifier: MIT */

/* The work of the depth block, in the shader. Both surfaces are read and written as integers. */

#include "si_fetch_nir.h"

#define STENCIL_MAX 255

/* Rounds z * (2^bits - 1), which is z * 2^bits - z. That product and its two parts are exact, so
 * the sign of what is left decides, without slow doubles.
 */
static nir_def *
quantize(nir_builder *b, nir_def *z, nir_def *bits)
{
   b->fp_math_ctrl = nir_fp_exact;

   nir_def *product = nir_fmul(b, z, nir_u2f32(b, nir_ishl(b, nir_imm_int(b, 1), bits)));
   nir_def *whole = nir_ffloor(b, product), *part = nir_fsub(b, product, whole);
   nir_def *up = nir_b2f32(b, nir_flt(b, z, nir_fadd_imm(b, part, -0.5)));
   nir_def *down = nir_b2f32(b, nir_flt(b, nir_fadd_imm(b, part, 0.5), z));
   nir_def *rounded = nir_fadd(b, whole, nir_fsub(b, up, down));

   b->fp_math_ctrl = nir_fp_fast_math;
   return rounded;
}

/* Depths are compared as floats, which hold 24 bits exactly. */
static nir_def *
to_stored_scale(struct si_fetch_builder *f, nir_def *z)
{
   nir_builder *b = &f->b;
   nir_def *bits = SI_FETCH_STATE(f, depth_bits);

   nir_push_if(b, nir_ine_imm(b, bits, 32));
   nir_def *quantized = quantize(b, nir_fsat(b, z), bits);
   nir_pop_if(b, NULL);
   return nir_if_phi(b, quantized, z);
}

static nir_def *
update_stencil(nir_builder *b, nir_def *op, nir_def *stored, nir_def *reference)
{
   nir_def *const results[] = {
      [PIPE_STENCIL_OP_ZERO] = nir_imm_int(b, 0),
      [PIPE_STENCIL_OP_REPLACE] = reference,
      [PIPE_STENCIL_OP_INCR] = nir_umin_imm(b, nir_iadd_imm(b, stored, 1), STENCIL_MAX),
      [PIPE_STENCIL_OP_DECR] = nir_usub_sat(b, stored, nir_imm_int(b, 1)),
      [PIPE_STENCIL_OP_INCR_WRAP] = nir_iadd_imm(b, stored, 1),
      [PIPE_STENCIL_OP_DECR_WRAP] = nir_iadd_imm(b, stored, -1),
      [PIPE_STENCIL_OP_INVERT] = nir_inot(b, stored),
   };
   nir_def *result = stored;

   for (unsigned i = PIPE_STENCIL_OP_ZERO; i < ARRAY_SIZE(results); i++)
      result = nir_bcsel(b, nir_ieq_imm(b, op, i), results[i], result);
   return result;
}

static nir_def *
test_stencil(struct si_fetch_builder *f, const struct si_fetch_depth_inputs *in, nir_def *in_bounds,
             nir_def *depth_passes)
{
   nir_builder *b = &f->b;
   nir_def *front = nir_load_front_face(b, 1);
   nir_def *face = nir_bcsel(b, front, SI_FETCH_FIELDS(f, state.faces[0], 4),
                             SI_FETCH_FIELDS(f, state.faces[1], 4));
   nir_def *values = nir_bcsel(b, front, SI_FETCH_FIELDS(f, values.stencil[0], 3),
                               SI_FETCH_FIELDS(f, values.stencil[1], 3));
   nir_def *reference = in->reference ? in->reference : nir_channel(b, values, 0);
   nir_def *x = nir_iand(b, reference, nir_channel(b, values, 1));
   nir_def *y = nir_iand(b, in->stored_stencil, nir_channel(b, values, 1));
   nir_def *passes = si_fetch_compare(b, nir_channel(b, face, 0), nir_ult(b, x, y),
                                      nir_ieq(b, x, y), nir_ult(b, y, x));

   nir_push_if(b, nir_iand(b, in_bounds, SI_FETCH_FLAG(f, stencil_write)));
   nir_def *op = nir_bcsel(b, depth_passes, nir_channel(b, face, 3), nir_channel(b, face, 2));
   nir_def *updated = update_stencil(b, nir_bcsel(b, passes, op, nir_channel(b, face, 1)),
                                     in->stored_stencil, reference);

   si_fetch_store_texel(
      f, nir_imm_int(b, SI_FETCH_STENCIL),
      nir_bitfield_select(b, nir_channel(b, values, 2), updated, in->stored_stencil));
   nir_pop_if(b, NULL);
   return passes;
}

nir_def *
si_fetch_clamp_depth(struct si_fetch_builder *f, nir_def *z, bool reads_viewport)
{
   nir_builder *b = &f->b;
   nir_def *viewport = nir_imm_int(b, 0);

   if (reads_viewport) {
      nir_def *input = nir_load_input(b, 1, 32, viewport, .dest_type = nir_type_uint32,
                                      .io_semantics.location = VARYING_SLOT_VIEWPORT,
                                      .io_semantics.num_slots = 1);

      viewport = nir_bcsel(b, SI_FETCH_FLAG(f, many_viewports),
                           nir_umin_imm(b, input, PIPE_MAX_VIEWPORTS - 1), viewport);
   }

   nir_def *range = SI_FETCH_ELEMENT(f, values.depth_ranges, viewport, , 2);
   return nir_fclamp(b, z, nir_channel(b, range, 0), nir_channel(b, range, 1));
}

nir_def *
si_fetch_test_depth(struct si_fetch_builder *f, const struct si_fetch_depth_inputs *in)
{
   nir_builder *b = &f->b;
   nir_def *is_float = nir_ieq_imm(b, SI_FETCH_STATE(f, depth_bits), 32);
   nir_def *stored = nir_bcsel(b, is_float, in->stored_depth,
                               nir_u2f32(b, nir_iand_imm(b, in->stored_depth, BITFIELD_MASK(24))));
   nir_def *z = to_stored_scale(f, in->z);

   nir_def *in_bounds = nir_iand(b, nir_fge(b, stored, SI_FETCH_VALUE(f, depth_bounds[0])),
                                 nir_fge(b, SI_FETCH_VALUE(f, depth_bounds[1]), stored));
   in_bounds = nir_ior(b, in_bounds, nir_inot(b, SI_FETCH_FLAG(f, depth_bounds)));

   nir_def *passes = si_fetch_compare(b, SI_FETCH_STATE(f, depth_func), nir_flt(b, z, stored),
                                      nir_feq(b, z, stored), nir_flt(b, stored, z));
   passes = nir_iand(b, in_bounds, nir_ior(b, passes, nir_inot(b, SI_FETCH_FLAG(f, depth_test))));

   nir_push_if(b, SI_FETCH_FLAG(f, shapes[SI_FETCH_STENCIL]));
   nir_def *both_pass = nir_iand(b, passes, test_stencil(f, in, in_bounds, passes));
   nir_pop_if(b, NULL);
   passes = nir_if_phi(b, both_pass, passes);

   nir_push_if(b, nir_iand(b, passes, SI_FETCH_FLAG(f, depth_write)));
   si_fetch_store_texel(f, nir_imm_int(b, SI_FETCH_DEPTH),
                        nir_bcsel(b, is_float, z, nir_f2u32(b, z)));
   nir_pop_if(b, NULL);
   return passes;
}
