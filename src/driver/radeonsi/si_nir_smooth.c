/* SPDX-License-Identifier: MIT */

/* The coverage of smooth points and edges, as nir_lower_point_smooth and
 * nir_lower_poly_line_smooth have it.
 */

#include "nir_builtin_builder.h"
#include "si_pipe.h"
#include "si_shader_internal.h"

nir_def *
si_nir_point_coverage(nir_builder *b, bool at_centroid)
{
   const nir_intrinsic_op place =
      at_centroid ? nir_intrinsic_load_barycentric_centroid : nir_intrinsic_load_barycentric_pixel;
   nir_def *coord =
      nir_load_point_coord_maybe_flipped(b, nir_load_barycentric(b, place, INTERP_MODE_SMOOTH));
   nir_def *size = nir_frcp(b, nir_ddx(b, nir_channel(b, coord, 0)));
   nir_def *distance = nir_fast_distance(b, coord, nir_imm_vec2(b, 0.5, 0.5));

   return nir_fsat(b, nir_fsub(b, nir_fmul_imm(b, size, 0.5), nir_fmul(b, distance, size)));
}

nir_def *
si_nir_edge_coverage(nir_builder *b)
{
   return nir_fmul_imm(b, nir_u2f32(b, nir_bit_count(b, nir_load_sample_mask_in(b))),
                       1.0 / SI_NUM_SMOOTH_AA_SAMPLES);
}

static bool
lower(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   const struct si_shader_key_ps *key = data;

   if (intr->intrinsic != nir_intrinsic_load_smooth_coverage)
      return false;

   /* The derivative needs the whole quad. */
   b->cursor = nir_before_impl(b->impl);
   nir_def_replace(&intr->def, key->mono.point_smoothing       ? si_nir_point_coverage(b, false)
                               : key->mono.poly_line_smoothing ? si_nir_edge_coverage(b)
                                                               : nir_imm_float(b, 1));
   return true;
}

bool
si_nir_lower_smooth_coverage(nir_shader *nir, const struct si_shader_key_ps *key)
{
   return nir_shader_intrinsics_pass(nir, lower, nir_metadata_control_flow, (void *)key);
}
