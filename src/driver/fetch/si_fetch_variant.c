/* SPDX-License-Identifier: MIT */

/* From a lowered shader to its main part, which hands its slots to an epilog, or to a whole
 * variant for one state:
 *
 *    begin;
 *    for each sample of the invocation, which has one unless multisampling is disabled:
 *       load the surfaces;
 *       the shader;
 *       merge;
 *    end;
 *
 * The section's passes then move all that does not depend on the loads above the begin.
 */

#include "nir_control_flow.h"
#include "nir_discard.h"
#include "nir_interlock.h"
#include "si_fetch_nir.h"
#include "si_pipe.h"
#include "si_shader_internal.h"

bool
si_fetch_needs_whole_variant(const struct si_shader_selector *sel,
                             const struct si_shader_key_ps *key)
{
   const struct si_fetch_state *state = key->part.fetch_state;

   return sel->screen->use_monolithic_shaders || key->mono.force_mono ||
          key->mono.unstippled_face || key->mono.interpolate_at_sample_force_center ||
          state->further_samples || state->tests_early || state->one_dimensional & sel->fetch.reads;
}

static nir_def *
find_coverage(struct si_fetch_builder *f, nir_def *points, nir_def *edges, bool at_centroid)
{
   nir_builder *b = &f->b;
   nir_def *of_edge = si_nir_edge_coverage(b);

   nir_push_if(b, points);
   nir_def *of_point = si_nir_point_coverage(b, at_centroid);

   nir_demote_if(b, nir_feq_imm(b, of_point, 0));
   nir_pop_if(b, NULL);

   nir_def *coverage = nir_if_phi(b, of_point, of_edge);

   f->smooths = nir_ior(b, points, edges);
   return coverage;
}

static bool
replace_fetch(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   struct si_fetch_builder *f = data;

   if (intr->intrinsic == nir_intrinsic_load_fetch_amd) {
      nir_def_replace(&intr->def, f->decoded[nir_intrinsic_base(intr)]);
      return true;
   }
   if (intr->intrinsic != nir_intrinsic_store_fetch_amd)
      return false;

   const enum si_fetch_slot slot = nir_intrinsic_base(intr);
   nir_def *value = intr->src[0].ssa;

   f->b.cursor = nir_instr_remove(&intr->instr);
   if (nir_intrinsic_src_type(intr) == nir_type_float32 && slot != SI_FETCH_SECOND_SOURCE)
      value = si_fetch_smooth(f, value);
   if (si_fetch_handed_slots(f->shader) & BITFIELD_BIT(slot))
      f->slots[slot] = value;
   return true;
}

/* Leaves the cursor at the end of the section. */
static void
run_shader(struct si_fetch_builder *f, nir_interlock_section section)
{
   nir_function_intrinsics_pass(f->b.impl, replace_fetch, nir_metadata_none, f);
   f->b.cursor = nir_before_instr(&section.end->instr);
}

static void
find_place(struct si_fetch_builder *f, nir_def *sample, nir_def *coverage)
{
   nir_builder *b = &f->b;
   nir_def *pixel = nir_u2u32(b, nir_load_pixel_coord(b));

   f->slots[SI_FETCH_PLACE] =
      nir_vec4(b, nir_channel(b, pixel, 0), nir_channel(b, pixel, 1), nir_load_layer_id(b), sample);
   f->slots[SI_FETCH_RASTER] = nir_vec3(b, nir_channel(b, nir_load_frag_coord(b), 2),
                                        nir_b2i32(b, nir_load_front_face(b, 1)), coverage);
}

/* Smooth points have one sample, so either place will do. Both would take a prolog. */
static bool
prefers_centroid(const struct si_shader_info *info)
{
   return !info->uses_sysval_persp_center &&
          (info->uses_sysval_persp_centroid || info->uses_persp_centroid_color);
}

static void
make_main_part(struct si_fetch_builder *f, nir_interlock_section section,
               const struct si_shader_info *info)
{
   nir_builder *b = &f->b;
   unsigned location = FRAG_RESULT_MAX;

   nir_def *coverage =
      find_coverage(f, nir_i2b(b, SI_FETCH_VALUE(f, smooth_points)),
                    nir_i2b(b, SI_FETCH_VALUE(f, smooth_edges)), prefers_centroid(info));

   b->cursor = nir_after_instr(&section.begin->instr);
   find_place(f, nir_load_sample_id(b), coverage);
   si_fetch_load_surfaces(f);
   run_shader(f, section);

   b->cursor = nir_after_impl(b->impl);
   u_foreach_bit (i, si_fetch_handed_slots(f->shader)) {
      nir_store_output(b, f->slots[i], nir_imm_int(b, 0), .src_type = nir_type_uint32,
                       .io_semantics.location = location++, .io_semantics.num_slots = 1);
   }
}

static void
make_whole(struct si_fetch_builder *f, nir_interlock_section section,
           const struct si_shader_key_ps *key)
{
   nir_builder *b = &f->b;
   const struct si_fetch_state *state = f->state;
   nir_variable *done = nir_local_variable_create(b->impl, glsl_uint_type(), NULL);
   nir_variable *counts = nir_local_variable_create(b->impl, glsl_bool_type(), NULL);
   nir_def *coverage = nir_undef(b, 1, 32);

   if (key->mono.point_smoothing || key->mono.poly_line_smoothing) {
      coverage = find_coverage(f, nir_imm_bool(b, key->mono.point_smoothing),
                               nir_imm_bool(b, key->mono.poly_line_smoothing), false);
   }
   nir_store_var(b, done, nir_imm_int(b, 0), 1);
   nir_store_var(b, counts, nir_imm_false(b), 1);

   b->cursor = nir_after_instr(&section.begin->instr);
   nir_def *index = nir_load_var(b, done), *passed = NULL;

   find_place(f, state->shaded_samples ? nir_load_sample_id(b) : index, coverage);
   si_fetch_load_surfaces(f);
   if (state->tests_early) {
      passed = si_fetch_test_depth(f);
      nir_demote_if(b, nir_inot(b, passed));
   }
   run_shader(f, section);

   /* A real discard would end the further samples too, or undo the count of the early tests. */
   nir_variable *discarded = NULL;
   if (state->further_samples || (state->tests_early && state->kills))
      discarded = nir_defer_section_discards(section);

   b->cursor = nir_before_instr(&section.end->instr);
   passed = si_fetch_merge(f, passed, discarded ? nir_load_var(b, discarded) : nir_imm_false(b));
   nir_store_var(b, counts, nir_ior(b, nir_load_var(b, counts), passed), 1);

   if (discarded && state->further_samples) {
      nir_cf_list body;

      nir_store_var(b, discarded, nir_imm_false(b), 1);
      nir_store_var(b, done, nir_iadd_imm(b, index, 1), 1);
      nir_cf_extract(&body, nir_after_instr(&section.begin->instr),
                     nir_before_instr(&section.end->instr));

      b->cursor = nir_before_instr(&section.end->instr);
      nir_loop *loop = nir_push_loop(b);
      nir_cf_reinsert(&body, b->cursor);
      b->cursor = nir_after_cf_list(&loop->body);
      nir_break_if(b, nir_uge_imm(b, index, state->further_samples));
      nir_pop_loop(b, loop);
   }

   if (state->kills)
      nir_demote_if(b, nir_inot(b, nir_load_var(b, counts)));
   nir_lower_discard_flags(b->impl);
}

bool
si_fetch_specialize(nir_shader *nir, const struct si_shader *shader)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);
   nir_interlock_section section;
   struct si_fetch_builder f = {
      .b = nir_builder_at(nir_before_impl(impl)),
      .shader = &shader->selector->fetch,
      .state = shader->key.ps.part.fetch_state,
   };

   nir_find_interlock_section(nir, &section);
   f.block = nir_load_fetch_block_amd(&f.b);
   if (shader->is_monolithic)
      make_whole(&f, section, &shader->key.ps);
   else
      make_main_part(&f, section, &shader->selector->info);

   nir_progress(true, impl, nir_metadata_none);
   nir_shader_gather_info(nir, impl);
   return true;
}
