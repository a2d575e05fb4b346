/* SPDX-License-Identifier: MIT */

/* The work of the depth block, in the shader. Both surfaces are read and written as integers. */

#include "si_fetch_nir.h"

#define STENCIL_MAX 255

/* Rounds z * (2^bits - 1), which is z * 2^bits - z. That product and its two parts are exact, so
 * the sign of what is left decides, without slow doubles.
 */
static nir_def *
quantize(nir_builder *b, nir_def *z, unsigned bits)
{
   b->fp_math_ctrl = nir_fp_exact;

   nir_def *product = nir_fmul_imm(b, z, BITFIELD_BIT(bits));
   nir_def *whole = nir_ffloor(b, product), *part = nir_fsub(b, product, whole);
   nir_def *up = nir_b2f32(b, nir_flt(b, z, nir_fadd_imm(b, part, -0.5)));
   nir_def *down = nir_b2f32(b, nir_flt(b, nir_fadd_imm(b, part, 0.5), z));
   nir_def *rounded = nir_fadd(b, whole, nir_fsub(b, up, down));

   b->fp_math_ctrl = nir_fp_fast_math;
   return rounded;
}

static nir_def *
update_stencil(nir_builder *b, enum pipe_stencil_op op, nir_def *stored, nir_def *reference)
{
   switch (op) {
   case PIPE_STENCIL_OP_KEEP:
      return stored;
   case PIPE_STENCIL_OP_ZERO:
      return nir_imm_int(b, 0);
   case PIPE_STENCIL_OP_REPLACE:
      return reference;
   case PIPE_STENCIL_OP_INCR:
      return nir_umin_imm(b, nir_iadd_imm(b, stored, 1), STENCIL_MAX);
   case PIPE_STENCIL_OP_DECR:
      return nir_usub_sat(b, stored, nir_imm_int(b, 1));
   case PIPE_STENCIL_OP_INCR_WRAP:
      return nir_iadd_imm(b, stored, 1);
   case PIPE_STENCIL_OP_DECR_WRAP:
      return nir_iadd_imm(b, stored, -1);
   case PIPE_STENCIL_OP_INVERT:
      return nir_inot(b, stored);
   }
   UNREACHABLE("invalid stencil operation");
}

static nir_def *
test_stencil(struct si_fetch_builder *f, bool exported, nir_def *in_bounds, nir_def *depth_passes)
{
   nir_builder *b = &f->b;
   const struct si_fetch_face *faces = f->state->faces;
   nir_def *front = nir_i2b(b, si_fetch_component(f, SI_FETCH_RASTER, SI_FETCH_FRONT));
   nir_def *values =
      nir_bcsel(b, front, SI_FETCH_VALUES(f, stencil[0], 3), SI_FETCH_VALUES(f, stencil[1], 3));
   nir_def *reference = exported ? si_fetch_component(f, SI_FETCH_SCALARS, SI_FETCH_OUT_STENCIL)
                                 : nir_channel(b, values, 0);
   nir_def *stored = nir_channel(b, f->raw[SI_FETCH_STENCIL], 0);
   nir_def *x = nir_u2f32(b, nir_iand(b, reference, nir_channel(b, values, 1)));
   nir_def *y = nir_u2f32(b, nir_iand(b, stored, nir_channel(b, values, 1)));
   nir_def *passes[2], *updated[2];

   for (unsigned i = 0; i < 2; i++) {
      nir_def *passed =
         nir_bcsel(b, depth_passes, update_stencil(b, faces[i].zpass_op, stored, reference),
                   update_stencil(b, faces[i].zfail_op, stored, reference));

      passes[i] = si_fetch_compare(b, faces[i].func, x, y);
      updated[i] =
         nir_bcsel(b, passes[i], passed, update_stencil(b, faces[i].fail_op, stored, reference));
   }

   if (f->state->stencil_write) {
      nir_push_if(b, in_bounds);
      si_fetch_store_texel(f, SI_FETCH_STENCIL,
                           nir_bitfield_select(b, nir_channel(b, values, 2),
                                               nir_bcsel(b, front, updated[0], updated[1]),
                                               stored));
      nir_pop_if(b, NULL);
   }
   return nir_bcsel(b, front, passes[0], passes[1]);
}

/* To the range of the primitive's viewport. */
static nir_def *
clamp_depth(struct si_fetch_builder *f, nir_def *z)
{
   nir_builder *b = &f->b;
   nir_def *viewport = nir_imm_int(b, 0);

   if (f->state->many_viewports) {
      viewport = f->state->tests_early ? si_fetch_load_viewport(b)
                                       : si_fetch_component(f, SI_FETCH_SCALARS, SI_FETCH_VIEWPORT);
   }

   nir_def *offset = nir_imul_imm(b, nir_umin_imm(b, viewport, PIPE_MAX_VIEWPORTS - 1), 8);
   nir_def *range = si_fetch_load_dwords(
      f, nir_iadd_imm(b, offset, offsetof(struct si_fetch_block, values.depth_ranges)), 2);
   return nir_fclamp(b, z, nir_channel(b, range, 0), nir_channel(b, range, 1));
}

nir_def *
si_fetch_test_depth(struct si_fetch_builder *f)
{
   nir_builder *b = &f->b;
   const struct si_fetch_state *state = f->state;
   const bool late = !state->tests_early, is_float = state->depth_bits == 32;
   nir_def *stored = nir_channel(b, f->raw[SI_FETCH_DEPTH], 0);
   nir_def *in_bounds = nir_imm_true(b), *z = NULL;

   /* Depths are compared as floats, which hold 24 bits exactly. */
   if (!is_float)
      stored = nir_u2f32(b, nir_iand_imm(b, stored, BITFIELD_MASK(24)));

   if (state->depth_bounds) {
      in_bounds = nir_iand(b, nir_fge(b, stored, SI_FETCH_VALUE(f, depth_bounds[0])),
                           nir_fge(b, SI_FETCH_VALUE(f, depth_bounds[1]), stored));
   }

   nir_def *passes = in_bounds;
   if (state->depth_test) {
      z = clamp_depth(f, late && f->shader->writes_depth
                            ? si_fetch_component(f, SI_FETCH_SCALARS, SI_FETCH_OUT_DEPTH)
                            : si_fetch_component(f, SI_FETCH_RASTER, SI_FETCH_Z));
      if (!is_float)
         z = quantize(b, nir_fsat(b, z), state->depth_bits);
      passes = nir_iand(b, passes, si_fetch_compare(b, state->depth_func, z, stored));
   }

   if (state->stencil_test) {
      passes =
         nir_iand(b, passes, test_stencil(f, late && f->shader->writes_stencil, in_bounds, passes));
   }

   if (state->depth_write) {
      nir_push_if(b, passes);
      si_fetch_store_texel(f, SI_FETCH_DEPTH, is_float ? z : nir_f2u32(b, z));
      nir_pop_if(b, NULL);
   }
   return passes;
}
