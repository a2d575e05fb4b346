/* SPDX-License-Identifier: MIT */

/* From the general form of a fetching shader to a variant. An optimised one gets the state as
 * constants, and constant folding does the rest.
 */

#include "nir_builtin_builder.h"
#include "si_pipe.h"
#include "util/set.h"

static uint32_t
hash_state(const void *state)
{
   return _mesa_hash_data(state, sizeof(struct si_fetch_state));
}

static bool
states_equal(const void *a, const void *b)
{
   return !memcmp(a, b, sizeof(struct si_fetch_state));
}

const struct si_fetch_state *
si_fetch_keep_state(struct si_shader_selector *sel, const struct si_fetch_state *state)
{
   simple_mtx_lock(&sel->mutex);
   if (!sel->fetch.states)
      sel->fetch.states = _mesa_set_create(NULL, hash_state, states_equal);

   struct set *states = sel->fetch.states;
   const struct set_entry *entry = states ? _mesa_set_search(states, state) : NULL;
   const struct si_fetch_state *kept = entry ? entry->key : NULL;

   if (states && !kept && (kept = ralloc_memdup(states, state, sizeof(*state))))
      _mesa_set_add(states, kept);

   simple_mtx_unlock(&sel->mutex);
   return kept;
}

/* As nir_lower_point_smooth and nir_lower_poly_line_smooth have it. */
static nir_def *
smooth_coverage(nir_builder *b, const struct si_shader_key_ps *key)
{
   if (key->mono.poly_line_smoothing) {
      return nir_fmul_imm(b, nir_u2f32(b, nir_bit_count(b, nir_load_sample_mask_in(b))),
                          1.0 / SI_NUM_SMOOTH_AA_SAMPLES);
   }
   if (!key->mono.point_smoothing)
      return nir_imm_float(b, 1);

   nir_def *coord = nir_load_point_coord_maybe_flipped(
      b, nir_load_barycentric_pixel(b, 32, .interp_mode = INTERP_MODE_SMOOTH));
   nir_def *size = nir_frcp(b, nir_ddx(b, nir_channel(b, coord, 0)));
   nir_def *distance = nir_fast_distance(b, coord, nir_imm_vec2(b, 0.5, 0.5));
   nir_def *coverage =
      nir_fsat(b, nir_fsub(b, nir_fmul_imm(b, size, 0.5), nir_fmul(b, distance, size)));

   nir_demote_if(b, nir_feq_imm(b, coverage, 0));
   return coverage;
}

static bool
specialize(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   const struct si_shader_key_ps *key = data;

   if (intr->intrinsic == nir_intrinsic_load_smooth_coverage_amd) {
      b->cursor = nir_before_impl(b->impl);
      nir_def_replace(&intr->def, smooth_coverage(b, key));
      return true;
   }

   if (!key->opt.fetch_state || intr->intrinsic != nir_intrinsic_load_ubo ||
       !nir_src_is_intrinsic(intr->src[0]) ||
       nir_src_as_intrinsic(intr->src[0])->intrinsic != nir_intrinsic_load_fetch_block_amd ||
       !nir_src_is_const(intr->src[1]) ||
       nir_src_as_uint(intr->src[1]) >= sizeof(struct si_fetch_state))
      return false;

   const uint32_t *dwords = (const uint32_t *)key->opt.fetch_state;
   nir_const_value values[4] = {0};

   for (unsigned i = 0; i < intr->num_components; i++)
      values[i].u32 = dwords[nir_src_as_uint(intr->src[1]) / 4 + i];

   b->cursor = nir_before_instr(&intr->instr);
   nir_def_replace(&intr->def, nir_build_imm(b, intr->num_components, 32, values));
   return true;
}

bool
si_fetch_specialize(nir_shader *nir, const struct si_shader *shader)
{
   struct si_shader_key_ps key = shader->key.ps;

   nir_shader_intrinsics_pass(nir, specialize, nir_metadata_control_flow, &key);

   /* The general form has not been optimised yet either. */
   return nir_progress(true, nir_shader_get_entrypoint(nir), nir_metadata_control_flow);
}
