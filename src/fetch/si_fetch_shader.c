/* SPDX-License-Identifier: MIT */

/* Turns a shader that fetches into one without outputs:
 *
 *    begin; load the surfaces;
 *    the shader, with variables for its outputs;
 *    coverage and the alpha test;
 *    for each sample of the invocation: test depth and stencil; merge and store the colours;
 *    end;
 *
 * The section's passes then move all that does not depend on the loads above the begin.
 */

#include "nir_interlock.h"
#include "si_fetch.h"
#include "si_fetch_nir.h"
#include "si_pipe.h"
#include "si_pops.h"

struct lowering {
   struct si_fetch_builder f;
   const struct si_fetch_info *info;
   nir_def *first_sample;
   nir_variable *outputs[FRAG_RESULT_MAX];
   nir_variable *texels[SI_FETCH_SURFACES]; /* of the current sample */
   nir_def *fetched[PIPE_MAX_COLOR_BUFS];
};

static nir_variable *
create_vector(nir_builder *b)
{
   return nir_local_variable_create(b->impl, glsl_uvec4_type(), NULL);
}

/* Makes the whole shader a section, of the granularity that it may have asked for itself. */
static void
enclose(nir_shader *nir)
{
   nir_builder b = nir_builder_at(nir_before_impl(nir_shader_get_entrypoint(nir)));
   nir_interlock_section section;

   if (!nir_find_interlock_section(nir, &section))
      nir->info.fs.sample_interlock_ordered = true;
   nir->info.uses_interlock = true;

   nir_begin_invocation_interlock(&b);
   b.cursor = nir_after_impl(b.impl);
   nir_end_invocation_interlock(&b);
   nir_progress(true, b.impl, nir_metadata_control_flow);

   NIR_PASS(_, nir, nir_lower_interlock);
}

static unsigned
target_of(gl_frag_result location)
{
   return location == FRAG_RESULT_COLOR ? 0 : location - FRAG_RESULT_DATA0;
}

/* The colour targets that these outputs stand for. */
static unsigned
targets_of(uint64_t locations)
{
   return locations & BITFIELD64_BIT(FRAG_RESULT_COLOR)
             ? BITFIELD_MASK(PIPE_MAX_COLOR_BUFS)
             : locations >> FRAG_RESULT_DATA0 & BITFIELD_MASK(PIPE_MAX_COLOR_BUFS);
}

static void
load_texels(struct lowering *l, nir_def *sample)
{
   for (unsigned i = 0; i < SI_FETCH_SURFACES; i++) {
      if (l->texels[i])
         nir_store_var(&l->f.b, l->texels[i], si_fetch_load_texel(&l->f, i, sample), 0xf);
   }
}

static void
build_start(struct lowering *l)
{
   struct si_fetch_builder *f = &l->f;
   nir_builder *b = &f->b;
   const shader_info *info = &b->shader->info;
   const unsigned targets = targets_of(info->outputs_read | info->outputs_written);

   /* The slot of the fetch that this replaces holds the block's descriptor. */
   f->block = nir_trim_vector(b, nir_load_fbfetch_image_desc_amd(b), 4);
   f->pixel = nir_u2u32(b, nir_load_pixel_coord(b));
   f->layer = nir_load_layer_id(b);
   l->first_sample =
      nir_bcsel(b, SI_FETCH_FLAG(f, shaded_samples), nir_load_sample_id(b), nir_imm_int(b, 0));

   u_foreach_bit64 (location, info->outputs_written) {
      l->outputs[location] = create_vector(b);
      nir_store_var(b, l->outputs[location], nir_imm_vec4(b, 0, 0, 0, 1), 0xf);
   }

   u_foreach_bit (i, targets | BITFIELD_BIT(SI_FETCH_DEPTH) | BITFIELD_BIT(SI_FETCH_STENCIL))
      l->texels[i] = create_vector(b);
   load_texels(l, l->first_sample);

   u_foreach_bit (i, targets)
      l->fetched[i] = si_fetch_decode_color(f, i, nir_load_var(b, l->texels[i]));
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

static nir_def *
scalar_output(struct lowering *l, gl_frag_result location)
{
   return l->outputs[location]
             ? nir_channel(&l->f.b, nir_load_var(&l->f.b, l->outputs[location]), 0)
             : NULL;
}

/* Gives NULL for one that the shader does not write. `smooth` is the coverage of a smooth edge. */
static nir_def *
color_output(struct lowering *l, gl_frag_result location, unsigned target, nir_def *smooth)
{
   struct si_fetch_builder *f = &l->f;
   nir_builder *b = &f->b;

   if (!l->outputs[location])
      return NULL;

   nir_def *color = nir_load_var(b, l->outputs[location]);
   nir_def *is_float = nir_ult_imm(b, SI_FETCH_STATE(f, targets[target].type), SI_FETCH_UINT);
   nir_def *changed = nir_bcsel(b, SI_FETCH_FLAG(f, clamp_color), nir_fsat(b, color), color);

   if (smooth)
      changed =
         nir_vector_insert_imm(b, changed, nir_fmul(b, nir_channel(b, changed, 3), smooth), 3);
   return nir_bcsel(b, is_float, changed, color);
}

static nir_def *
apply_alpha_to_one(struct si_fetch_builder *f, unsigned target, nir_def *color)
{
   nir_builder *b = &f->b;
   nir_def *is_float = nir_ult_imm(b, SI_FETCH_STATE(f, targets[target].type), SI_FETCH_UINT);

   return nir_bcsel(b, nir_iand(b, is_float, SI_FETCH_FLAG(f, alpha_to_one)),
                    nir_vector_insert_imm(b, color, nir_imm_float(b, 1), 3), color);
}

/* Whether the sample mask, alpha to coverage and the alpha test let the invocation live. */
static nir_def *
is_covered(struct lowering *l, nir_def *color)
{
   struct si_fetch_builder *f = &l->f;
   nir_builder *b = &f->b;
   nir_def *mask = scalar_output(l, FRAG_RESULT_SAMPLE_MASK);
   nir_def *dead = nir_imm_false(b);

   if (mask) {
      dead = nir_iand(b, SI_FETCH_FLAG(f, shaded_samples),
                      nir_inot(b, nir_test_mask(b, nir_ushr(b, mask, l->first_sample), 1)));
   }

   if (color) {
      nir_def *share = nir_fmul(b, nir_fsat(b, nir_channel(b, color, 3)),
                                nir_u2f32(b, SI_FETCH_STATE(f, shaded_samples)));
      nir_def *beyond = nir_flt(b, share, nir_fadd_imm(b, nir_u2f32(b, l->first_sample), 0.5));
      dead = nir_ior(b, dead, nir_iand(b, beyond, SI_FETCH_FLAG(f, alpha_to_coverage)));

      nir_def *alpha = nir_channel(b, apply_alpha_to_one(f, 0, color), 3);
      nir_def *reference = SI_FETCH_VALUE(f, alpha_reference);
      nir_def *passes =
         si_fetch_compare(b, SI_FETCH_STATE(f, alpha_func), nir_flt(b, alpha, reference),
                          nir_feq(b, alpha, reference), nir_flt(b, reference, alpha));
      dead = nir_ior(b, dead, nir_iand(b, nir_inot(b, passes), SI_FETCH_FLAG(f, alpha_test)));
   }
   return nir_inot(b, dead);
}

struct sources {
   nir_def *colors[PIPE_MAX_COLOR_BUFS], *second;
   struct si_fetch_depth_inputs depth;
};

/* Returns whether it passes. */
static nir_def *
write_sample(struct lowering *l, const struct sources *sources, nir_def *sample)
{
   struct si_fetch_builder *f = &l->f;
   nir_builder *b = &f->b;
   struct si_fetch_depth_inputs depth = sources->depth;

   depth.stored_depth = nir_channel(b, nir_load_var(b, l->texels[SI_FETCH_DEPTH]), 0);
   depth.stored_stencil = nir_channel(b, nir_load_var(b, l->texels[SI_FETCH_STENCIL]), 0);
   nir_def *passes = si_fetch_test_depth(f, &depth, sample);

   for (unsigned i = 0; i < PIPE_MAX_COLOR_BUFS; i++) {
      if (!sources->colors[i])
         continue;

      nir_push_if(b, nir_iand(b, passes, SI_FETCH_FLAG(f, targets[i].colormask)));
      nir_def *texel = si_fetch_merge_color(f, i, apply_alpha_to_one(f, i, sources->colors[i]),
                                            sources->second, nir_load_var(b, l->texels[i]));
      si_fetch_store_texel(f, i, sample, texel);
      nir_pop_if(b, NULL);
   }
   return passes;
}

/* Returns whether any passes. */
static nir_def *
write_samples(struct lowering *l, const struct sources *sources)
{
   struct si_fetch_builder *f = &l->f;
   nir_builder *b = &f->b;

   if (f->known && !f->known->further_samples)
      return write_sample(l, sources, l->first_sample);

   nir_variable *done = nir_local_variable_create(b->impl, glsl_uint_type(), NULL);
   nir_variable *any = nir_local_variable_create(b->impl, glsl_bool_type(), NULL);

   nir_store_var(b, done, nir_imm_int(b, 0), 1);
   nir_store_var(b, any, nir_imm_false(b), 1);
   nir_push_loop(b);
   {
      nir_def *count = nir_load_var(b, done);
      nir_def *sample = nir_iadd(b, l->first_sample, count);
      nir_def *passes = write_sample(l, sources, sample);

      nir_store_var(b, any, nir_ior(b, nir_load_var(b, any), passes), 1);
      nir_break_if(b, nir_uge(b, count, SI_FETCH_STATE(f, further_samples)));
      nir_store_var(b, done, nir_iadd_imm(b, count, 1), 1);
      load_texels(l, nir_iadd_imm(b, sample, 1));
   }
   nir_pop_loop(b, NULL);
   return nir_load_var(b, any);
}

static void
build_end(struct lowering *l, bool smooth_edges)
{
   struct si_fetch_builder *f = &l->f;
   nir_builder *b = &f->b;
   struct sources sources = {0};
   nir_def *smooth = NULL;

   /* This stands for the hardware's coverage until si_fetch_lower_coverage. */
   if (smooth_edges) {
      smooth = nir_fmul_imm(b, nir_u2f32(b, nir_bit_count(b, nir_load_sample_mask(b))),
                            1.0 / SI_NUM_SMOOTH_AA_SAMPLES);
   }

   for (unsigned i = 0; i < PIPE_MAX_COLOR_BUFS; i++) {
      const bool all = l->outputs[FRAG_RESULT_COLOR];

      sources.colors[i] = color_output(l, all ? FRAG_RESULT_COLOR : FRAG_RESULT_DATA0 + i, i,
                                       all || i == 0 ? smooth : NULL);
   }

   sources.second = color_output(l, FRAG_RESULT_DUAL_SRC_BLEND, 0, NULL);
   sources.second =
      sources.second ? apply_alpha_to_one(f, 0, sources.second) : nir_imm_zero(b, 4, 32);

   if (!l->info->early_tests) {
      sources.depth.z = scalar_output(l, FRAG_RESULT_DEPTH);
      sources.depth.reference = scalar_output(l, FRAG_RESULT_STENCIL);
   }
   if (!sources.depth.z)
      sources.depth.z = nir_channel(b, nir_load_frag_coord(b), 2);

   nir_def *dead = nir_imm_false(b);
   nir_push_if(b, is_covered(l, sources.colors[0]));
   nir_def *passes = write_samples(l, &sources);
   nir_pop_if(b, NULL);
   passes = nir_if_phi(b, passes, dead);

   nir_demote_if(b, nir_iand(b, nir_inot(b, passes), SI_FETCH_FLAG(f, kills)));
}

static bool
lower(nir_shader *nir, const struct si_fetch_info *info, const struct si_fetch_state *known,
      bool smooth_edges)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);
   struct lowering l = {{nir_builder_at(nir_before_impl(impl)), known}, info};

   nir_shader_gather_info(nir, impl);
   build_start(&l);
   nir_progress(true, impl, nir_metadata_none);
   nir_function_intrinsics_pass(impl, replace_io, nir_metadata_control_flow, &l);

   l.f.b.cursor = nir_after_impl(impl);
   build_end(&l, smooth_edges);
   nir_progress(true, impl, nir_metadata_none);

   NIR_PASS(_, nir, nir_lower_vars_to_ssa);
   enclose(nir);
   nir_shader_gather_info(nir, impl);
   return true;
}

void
si_fetch_init_selector(struct si_shader_selector *sel)
{
   nir_shader *nir = sel->nir;

   if (nir->info.stage != MESA_SHADER_FRAGMENT || !nir->info.fs.uses_fbfetch_output ||
       !si_fetch_is_enabled(sel->screen))
      return;

   const struct si_fetch_info info = {
      .enabled = true,
      .discards = nir->info.fs.uses_discard,
      .writes_memory = nir->info.writes_memory,
      .writes_depth = sel->info.writes_z,
      .writes_stencil = sel->info.writes_stencil,
      .writes_sample_mask = sel->info.writes_samplemask,
      .early_tests = nir->info.fs.early_fragment_tests,
   };

   /* The section comes first, so that the shader's own accesses are guarded as in any other. */
   enclose(nir);
   si_pops_prepare_nir(sel->screen, nir);

   /* No variant needs more than the one that loads its state. */
   nir_shader *general = nir_shader_clone(NULL, nir);
   lower(general, &info, NULL, false);
   si_nir_gather_info(sel->screen, general, &sel->info, false);
   sel->info.fetch = info;
   ralloc_free(general);
}

bool
si_fetch_lower_nir(nir_shader *nir, const struct si_shader *shader)
{
   const struct si_shader_key_ps *key = &shader->key.ps;

   /* Later on it would find no colour. */
   if (key->mono.point_smoothing)
      NIR_PASS(_, nir, nir_lower_point_smooth, true);

   return lower(nir, &shader->selector->info.fetch, si_fetch_state_of(key->opt.fetch_state),
                key->mono.poly_line_smoothing);
}

static bool
load_coverage(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   if (intr->intrinsic != nir_intrinsic_load_sample_mask)
      return false;

   b->cursor = nir_before_instr(&intr->instr);
   nir_def_replace(&intr->def, nir_load_sample_mask_in(b));
   return true;
}

bool
si_fetch_lower_coverage(nir_shader *nir)
{
   return nir_shader_intrinsics_pass(nir, load_coverage, nir_metadata_control_flow, NULL);
}
