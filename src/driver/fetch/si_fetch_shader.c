/* SPDX-License-Identifier: MIT */

/* Turns a shader that fetches into one without outputs:
 *
 *    begin;
 *    for each sample of the invocation, which has one unless multisampling is disabled:
 *       load the surfaces;
 *       the shader, with variables for its outputs;
 *       coverage and the alpha test;
 *       test depth and stencil, or ahead of the shader if that asks for early tests;
 *       merge and store the colours;
 *    end;
 *
 * The section's passes then move all that does not depend on the loads above the begin.
 */

#include "nir_control_flow.h"
#include "nir_discard.h"
#include "nir_interlock.h"
#include "si_fetch_nir.h"
#include "si_pipe.h"

struct lowering {
   struct si_fetch_builder f;
   const struct si_fetch_selector *info;
   nir_def *smooth_coverage;
   nir_variable *outputs[FRAG_RESULT_MAX];
   nir_def *texels[SI_FETCH_SURFACES];
   nir_def *fetched[PIPE_MAX_COLOR_BUFS];
};

static unsigned
target_of(gl_frag_result location)
{
   return location == FRAG_RESULT_COLOR ? 0 : location - FRAG_RESULT_DATA0;
}

/* Of the targets that gl_FragColor goes to, only the first. */
static unsigned
targets_of(uint64_t locations)
{
   return (locations >> FRAG_RESULT_COLOR & 1) |
          (locations >> FRAG_RESULT_DATA0 & BITFIELD_MASK(PIPE_MAX_COLOR_BUFS));
}

static void
load_surfaces(struct lowering *l)
{
   nir_builder *b = &l->f.b;
   const shader_info *info = &b->shader->info;

   u_foreach_bit64 (location, info->outputs_written) {
      l->outputs[location] = nir_local_variable_create(b->impl, glsl_uvec4_type(), NULL);
      nir_store_var(b, l->outputs[location], nir_imm_vec4(b, 0, 0, 0, 1), 0xf);
   }

   u_foreach_bit (i, targets_of(info->outputs_read | info->outputs_written) |
                        BITFIELD_BIT(SI_FETCH_DEPTH) | BITFIELD_BIT(SI_FETCH_STENCIL))
      l->texels[i] = si_fetch_load_texel(&l->f, nir_imm_int(b, i));

   u_foreach_bit (i, targets_of(info->outputs_read))
      l->fetched[i] = si_fetch_decode_color(&l->f, nir_imm_int(b, i), l->texels[i]);
}

static unsigned
location_of(nir_intrinsic_instr *intr)
{
   return nir_intrinsic_io_semantics(intr).location + nir_src_as_uint(*nir_get_io_offset_src(intr));
}

static void
replace_load(nir_builder *b, const struct lowering *l, nir_intrinsic_instr *intr)
{
   const unsigned components = BITFIELD_RANGE(nir_intrinsic_component(intr), intr->num_components);
   nir_def *value = nir_channels(b, l->fetched[target_of(location_of(intr))], components);
   const nir_alu_type type = nir_alu_type_get_base_type(nir_intrinsic_dest_type(intr));

   nir_def_replace(&intr->def, nir_convert_to_bit_size(b, value, type, intr->def.bit_size));
}

static void
replace_store(nir_builder *b, const struct lowering *l, nir_intrinsic_instr *intr)
{
   const nir_alu_type type = nir_alu_type_get_base_type(nir_intrinsic_src_type(intr));
   const int first = nir_intrinsic_component(intr);
   nir_def *value = nir_convert_to_bit_size(b, intr->src[0].ssa, type, 32);

   nir_store_var(b, l->outputs[location_of(intr)], nir_shift_channels(b, value, first, 4),
                 nir_intrinsic_write_mask(intr) << first);
   nir_instr_remove(&intr->instr);
}

/* The hardware's position is the sample's, for the sake of its depth. The driver's is the centre.
 */
static void
center_position(nir_builder *b, const struct lowering *l, nir_intrinsic_instr *intr)
{
   b->cursor = nir_after_instr(&intr->instr);

   nir_def *center =
      nir_fadd_imm(b, nir_u2f32(b, l->f.pixel), b->shader->info.fs.pixel_center_integer ? 0 : 0.5);
   nir_def *position = nir_vec4(b, nir_channel(b, center, 0), nir_channel(b, center, 1),
                                nir_channel(b, &intr->def, 2), nir_channel(b, &intr->def, 3));

   nir_def_rewrite_uses_after(&intr->def, position);
}

static bool
replace_io(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   b->cursor = nir_before_instr(&intr->instr);

   if (intr->intrinsic == nir_intrinsic_load_output)
      replace_load(b, data, intr);
   else if (intr->intrinsic == nir_intrinsic_store_output)
      replace_store(b, data, intr);
   else if (intr->intrinsic == nir_intrinsic_load_frag_coord)
      center_position(b, data, intr);
   else
      return false;
   return true;
}

/* NULL if the shader does not write it. */
static nir_def *
output(struct lowering *l, gl_frag_result location)
{
   return l->outputs[location] ? nir_load_var(&l->f.b, l->outputs[location]) : NULL;
}

static nir_def *
scalar_output(struct lowering *l, gl_frag_result location)
{
   nir_def *value = output(l, location);

   return value ? nir_channel(&l->f.b, value, 0) : NULL;
}

static nir_def *
if_float(struct si_fetch_builder *f, nir_def *target, nir_def *changed, nir_def *color)
{
   nir_def *is_float = nir_ult_imm(&f->b, SI_FETCH_TARGET(f, target, type, 1), SI_FETCH_UINT);

   return nir_bcsel(&f->b, is_float, changed, color);
}

/* `coverage` is NULL for the second source. */
static nir_def *
clamp_and_smooth(struct si_fetch_builder *f, nir_def *target, nir_def *color, nir_def *coverage)
{
   nir_builder *b = &f->b;
   nir_def *changed = nir_bcsel(b, SI_FETCH_FLAG(f, clamp_color), nir_fsat(b, color), color);

   if (coverage)
      changed =
         nir_vector_insert_imm(b, changed, nir_fmul(b, nir_channel(b, changed, 3), coverage), 3);
   return if_float(f, target, changed, color);
}

static nir_def *
apply_alpha_to_one(struct si_fetch_builder *f, nir_def *target, nir_def *color)
{
   nir_builder *b = &f->b;
   nir_def *opaque = nir_vector_insert_imm(b, color, nir_imm_float(b, 1), 3);

   return if_float(f, target, nir_bcsel(b, SI_FETCH_FLAG(f, alpha_to_one), opaque, color), color);
}

/* Whether the sample mask, alpha to coverage or the alpha test drop the sample. */
static nir_def *
is_dropped(struct lowering *l)
{
   struct si_fetch_builder *f = &l->f;
   nir_builder *b = &f->b;
   nir_def *mask = scalar_output(l, FRAG_RESULT_SAMPLE_MASK);
   nir_def *color =
      output(l, l->outputs[FRAG_RESULT_COLOR] ? FRAG_RESULT_COLOR : FRAG_RESULT_DATA0);
   nir_def *dead = nir_imm_false(b), *target = nir_imm_int(b, 0);

   if (mask) {
      nir_def *kept = nir_test_mask(b, nir_ushr(b, mask, f->sample), 1);
      dead = nir_iand(b, SI_FETCH_FLAG(f, shaded_samples), nir_inot(b, kept));
   }

   if (color) {
      color = clamp_and_smooth(f, target, color, l->smooth_coverage);

      nir_def *share = nir_fmul(b, nir_fsat(b, nir_channel(b, color, 3)),
                                nir_u2f32(b, SI_FETCH_STATE(f, shaded_samples)));
      nir_def *beyond = nir_flt(b, share, nir_fadd_imm(b, nir_u2f32(b, f->sample), 0.5));
      dead = nir_ior(b, dead, nir_iand(b, beyond, SI_FETCH_FLAG(f, alpha_to_coverage)));

      nir_def *alpha = nir_channel(b, apply_alpha_to_one(f, target, color), 3);
      nir_def *reference = SI_FETCH_VALUE(f, alpha_reference);
      nir_def *passes =
         si_fetch_compare(b, SI_FETCH_STATE(f, alpha_func), nir_flt(b, alpha, reference),
                          nir_feq(b, alpha, reference), nir_flt(b, reference, alpha));
      dead = nir_ior(b, dead, nir_iand(b, nir_inot(b, passes), SI_FETCH_FLAG(f, alpha_test)));
   }
   return dead;
}

/* Both are NULL unless the shader exports them. */
static nir_def *
test_sample(struct lowering *l, nir_def *z, nir_def *reference)
{
   nir_builder *b = &l->f.b;
   const struct si_fetch_depth_inputs in = {
      .z = si_fetch_clamp_depth(&l->f, z ? z : nir_channel(b, nir_load_frag_coord(b), 2),
                                l->info->reads_viewport),
      .reference = reference,
      .stored_depth = nir_channel(b, l->texels[SI_FETCH_DEPTH], 0),
      .stored_stencil = nir_channel(b, l->texels[SI_FETCH_STENCIL], 0),
   };

   return si_fetch_test_depth(&l->f, &in);
}

/* `texel` is NULL if it has not been loaded. */
static void
write_color(struct lowering *l, nir_def *target, nir_def *color, nir_def *second, nir_def *texel)
{
   struct si_fetch_builder *f = &l->f;
   nir_builder *b = &f->b;

   nir_push_if(b, nir_ine_imm(b, SI_FETCH_TARGET(f, target, colormask, 1), 0));
   color = apply_alpha_to_one(f, target, clamp_and_smooth(f, target, color, l->smooth_coverage));
   texel = texel ? texel : si_fetch_load_texel(f, target);
   si_fetch_store_texel(f, target, si_fetch_merge_color(f, target, color, second, texel));
   nir_pop_if(b, NULL);
}

/* A loop, since hardly any draw has such targets and each would be as much code as the first. */
static void
write_further_targets(struct lowering *l, nir_def *color, nir_def *second)
{
   nir_builder *b = &l->f.b;
   nir_variable *last = nir_local_variable_create(b->impl, glsl_uint_type(), NULL);

   nir_store_var(b, last, nir_imm_int(b, 0), 1);
   nir_push_if(b, SI_FETCH_FLAG(&l->f, last_target));
   nir_push_loop(b);
   {
      nir_def *target = nir_iadd_imm(b, nir_load_var(b, last), 1);

      write_color(l, target, color, second, NULL);
      nir_break_if(b, nir_uge(b, target, SI_FETCH_STATE(&l->f, last_target)));
      nir_store_var(b, last, target, 1);
   }
   nir_pop_loop(b, NULL);
   nir_pop_if(b, NULL);
}

static void
write_colors(struct lowering *l)
{
   struct si_fetch_builder *f = &l->f;
   nir_builder *b = &f->b;
   nir_def *first = nir_imm_int(b, 0), *second = output(l, FRAG_RESULT_DUAL_SRC_BLEND);

   second = second ? apply_alpha_to_one(f, first, clamp_and_smooth(f, first, second, NULL))
                   : nir_imm_zero(b, 4, 32);

   if (l->outputs[FRAG_RESULT_COLOR]) {
      write_color(l, first, output(l, FRAG_RESULT_COLOR), second, l->texels[0]);
      write_further_targets(l, output(l, FRAG_RESULT_COLOR), second);
   }

   for (unsigned i = 0; i < PIPE_MAX_COLOR_BUFS; i++) {
      if (l->outputs[FRAG_RESULT_DATA0 + i])
         write_color(l, nir_imm_int(b, i), output(l, FRAG_RESULT_DATA0 + i), second, l->texels[i]);
   }
}

/* Returns whether the sample counts for a query. `passed` is NULL unless the tests are done. */
static nir_def *
finish_sample(struct lowering *l, nir_def *passed, nir_def *discarded)
{
   nir_builder *b = &l->f.b;
   nir_def *writes = nir_inot(b, nir_ior(b, discarded, is_dropped(l)));

   if (!passed) {
      nir_push_if(b, writes);
      passed =
         test_sample(l, scalar_output(l, FRAG_RESULT_DEPTH), scalar_output(l, FRAG_RESULT_STENCIL));
      nir_pop_if(b, NULL);
      passed = writes = nir_if_phi(b, passed, writes);
   }

   nir_push_if(b, writes);
   write_colors(l);
   nir_pop_if(b, NULL);
   return passed;
}

static bool
lower(nir_shader *nir, const struct si_fetch_selector *info)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);
   struct lowering l = {{nir_builder_at(nir_before_impl(impl))}, info};
   struct si_fetch_builder *f = &l.f;
   nir_builder *b = &f->b;
   nir_variable *done = nir_local_variable_create(impl, glsl_uint_type(), NULL);
   nir_variable *counts = nir_local_variable_create(impl, glsl_bool_type(), NULL);

   b->constant_fold_alu = true;
   f->block = nir_load_fetch_block_amd(b);
   f->pixel = nir_u2u32(b, nir_load_pixel_coord(b));
   f->layer = nir_load_layer_id(b);
   l.smooth_coverage = nir_load_smooth_coverage_amd(b);
   nir_store_var(b, done, nir_imm_int(b, 0), 1);
   nir_store_var(b, counts, nir_imm_false(b), 1);

   /* A real discard would end the further samples too, or undo the count of the early tests. */
   nir_def *further = SI_FETCH_STATE(f, further_samples), *kills = SI_FETCH_FLAG(f, kills);
   nir_def *defers =
      nir_i2b(b, info->early_tests ? nir_ior(b, further, nir_b2i32(b, kills)) : further);

   nir_def *index = nir_load_var(b, done), *passed = NULL;
   f->sample = nir_bcsel(b, SI_FETCH_FLAG(f, shaded_samples), nir_load_sample_id(b), index);
   load_surfaces(&l);
   if (info->early_tests) {
      passed = test_sample(&l, NULL, NULL);
      nir_demote_if(b, nir_inot(b, passed));
   }

   nir_progress(true, impl, nir_metadata_none);
   nir_function_intrinsics_pass(impl, replace_io, nir_metadata_none, &l);
   nir_variable *discarded = nir_defer_discards_if(impl, defers);

   b->cursor = nir_after_impl(impl);
   passed = finish_sample(&l, passed, nir_load_var(b, discarded));
   nir_store_var(b, counts, nir_ior(b, nir_load_var(b, counts), passed), 1);
   nir_store_var(b, discarded, nir_imm_false(b), 1);
   nir_store_var(b, done, nir_iadd_imm(b, index, 1), 1);

   nir_cf_list body;
   nir_cf_extract(&body, nir_after_def(defers), nir_after_impl(impl));
   b->cursor = nir_after_impl(impl);
   nir_loop *loop = nir_push_loop(b);
   nir_cf_reinsert(&body, b->cursor);
   b->cursor = nir_after_cf_list(&loop->body);
   nir_break_if(b, nir_uge(b, index, further));
   nir_pop_loop(b, loop);

   nir_demote_if(b, nir_iand(b, kills, nir_inot(b, nir_load_var(b, counts))));
   nir_lower_discard_flags(impl);

   /* The shader may have asked for a granularity itself. */
   if (!nir_has_ordered_section(nir))
      nir->info.fs.sample_interlock_ordered = true;
   return nir_enclose_in_interlock(nir);
}

void
si_fetch_init_selector(struct si_shader_selector *sel, bool forced)
{
   nir_shader *nir = sel->nir;

   if (nir->info.stage != MESA_SHADER_FRAGMENT || !si_fetch_is_enabled(sel->screen))
      return;

   nir_shader_gather_info(nir, nir_shader_get_entrypoint(nir));
   if (!nir->info.fs.uses_fbfetch_output && !forced)
      return;

   const uint64_t outputs = nir->info.outputs_written, inputs = nir->info.inputs_read;
   const unsigned back_colors = util_bitcount64(inputs & (VARYING_BIT_COL0 | VARYING_BIT_COL1));

   sel->fetch = (struct si_fetch_selector){
      .enabled = true,
      .discards = nir->info.fs.uses_discard,
      .writes_memory = nir->info.writes_memory,
      .writes_depth = outputs & BITFIELD64_BIT(FRAG_RESULT_DEPTH),
      .writes_stencil = outputs & BITFIELD64_BIT(FRAG_RESULT_STENCIL),
      .writes_sample_mask = outputs & BITFIELD64_BIT(FRAG_RESULT_SAMPLE_MASK),
      .early_tests = nir->info.fs.early_fragment_tests || nir->info.fs.post_depth_coverage,
      .reads_viewport =
         inputs & VARYING_BIT_VIEWPORT || nir->num_inputs + back_colors < SI_NUM_INTERP,
   };

   NIR_PASS(_, nir, lower, &sel->fetch);
   NIR_PASS(_, nir, nir_opt_copy_prop);
   NIR_PASS(_, nir, nir_opt_dce);
   NIR_PASS(_, nir, nir_recompute_io_bases, nir_var_shader_in);
}
