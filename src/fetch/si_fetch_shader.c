/* SPDX-License-Identifier: MIT */

/* Turns a shader that fetches into one without outputs:
 *
 *    begin; load the surfaces;
 *    the shader, with variables for its outputs;
 *    coverage and the alpha test;
 *    for each sample of the invocation: test depth and stencil;
 *    for each that passes: merge and store the colours;
 *    end;
 *
 * The section's passes then move all that does not depend on the loads above the begin. If the
 * shader asks for early tests, they come ahead of it, and its discards only hold the colours back.
 */

#include "nir_interlock.h"
#include "si_fetch.h"
#include "si_fetch_nir.h"
#include "si_pipe.h"
#include "si_pops.h"

#define COLOR_SURFACES BITFIELD_MASK(PIPE_MAX_COLOR_BUFS)
#define DEPTH_SURFACES (BITFIELD_BIT(SI_FETCH_DEPTH) | BITFIELD_BIT(SI_FETCH_STENCIL))

struct lowering {
   struct si_fetch_builder f;
   const struct si_fetch_info *info;
   nir_def *first_sample;
   nir_variable *outputs[FRAG_RESULT_MAX];
   nir_variable *texels[SI_FETCH_SURFACES]; /* of the current sample */
   nir_def *fetched[PIPE_MAX_COLOR_BUFS];
   nir_def *discarded; /* only after early tests */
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
load_texels(struct lowering *l, unsigned surfaces, nir_def *sample)
{
   u_foreach_bit (i, surfaces) {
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

   u_foreach_bit (i, targets | DEPTH_SURFACES)
      l->texels[i] = create_vector(b);
   load_texels(l, COLOR_SURFACES | DEPTH_SURFACES, l->first_sample);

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
   struct lowering *l = data;

   b->cursor = nir_before_instr(&intr->instr);

   if (l->info->early_tests && (intr->intrinsic == nir_intrinsic_demote_if ||
                                intr->intrinsic == nir_intrinsic_terminate_if)) {
      l->discarded = intr->src[0].ssa;
      nir_instr_remove(&intr->instr);
      return true;
   }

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
   nir_def *dead = l->discarded ? l->discarded : nir_imm_false(b);

   if (mask) {
      nir_def *kept = nir_test_mask(b, nir_ushr(b, mask, l->first_sample), 1);
      dead = nir_ior(b, dead, nir_iand(b, SI_FETCH_FLAG(f, shaded_samples), nir_inot(b, kept)));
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
   nir_def *passed;
};

/* Each of these returns a bit for the sample, which is the invocation's nth. */
typedef nir_def *(*sample_func)(struct lowering *l, const void *data, nir_def *n);

/* The first sample's texels of these surfaces are loaded already. */
static nir_def *
for_each_sample(struct lowering *l, unsigned surfaces, sample_func func, const void *data)
{
   struct si_fetch_builder *f = &l->f;
   nir_builder *b = &f->b;

   if (f->known && !f->known->further_samples)
      return nir_b2i32(b, func(l, data, nir_imm_int(b, 0)));

   nir_variable *done = nir_local_variable_create(b->impl, glsl_uint_type(), NULL);
   nir_variable *bits = nir_local_variable_create(b->impl, glsl_uint_type(), NULL);

   nir_store_var(b, done, nir_imm_int(b, 0), 1);
   nir_store_var(b, bits, nir_imm_int(b, 0), 1);
   nir_push_loop(b);
   {
      nir_def *n = nir_load_var(b, done), *next = nir_iadd_imm(b, n, 1);
      nir_def *bit = nir_ishl(b, nir_b2i32(b, func(l, data, n)), n);

      nir_store_var(b, bits, nir_ior(b, nir_load_var(b, bits), bit), 1);
      nir_break_if(b, nir_uge(b, n, SI_FETCH_STATE(f, further_samples)));
      nir_store_var(b, done, next, 1);
      load_texels(l, surfaces, next);
   }
   nir_pop_loop(b, NULL);
   return nir_load_var(b, bits);
}

static nir_def *
test_sample(struct lowering *l, const void *data, nir_def *n)
{
   nir_builder *b = &l->f.b;
   struct si_fetch_depth_inputs in = *(const struct si_fetch_depth_inputs *)data;

   in.stored_depth = nir_channel(b, nir_load_var(b, l->texels[SI_FETCH_DEPTH]), 0);
   in.stored_stencil = nir_channel(b, nir_load_var(b, l->texels[SI_FETCH_STENCIL]), 0);
   return si_fetch_test_depth(&l->f, &in, nir_iadd(b, l->first_sample, n));
}

/* Both are NULL unless the shader exports them. */
static nir_def *
test_samples(struct lowering *l, nir_def *z, nir_def *reference)
{
   nir_builder *b = &l->f.b;
   const struct si_fetch_depth_inputs in = {
      si_fetch_clamp_depth(&l->f, z ? z : nir_channel(b, nir_load_frag_coord(b), 2)), reference};

   return for_each_sample(l, DEPTH_SURFACES, test_sample, &in);
}

static nir_def *
write_sample(struct lowering *l, const void *data, nir_def *n)
{
   struct si_fetch_builder *f = &l->f;
   nir_builder *b = &f->b;
   const struct sources *sources = data;
   nir_def *passes = nir_test_mask(b, nir_ushr(b, sources->passed, n), 1);

   for (unsigned i = 0; i < PIPE_MAX_COLOR_BUFS; i++) {
      if (!sources->colors[i])
         continue;

      nir_push_if(b, nir_iand(b, passes, SI_FETCH_FLAG(f, targets[i].colormask)));
      nir_def *texel = si_fetch_merge_color(f, i, apply_alpha_to_one(f, i, sources->colors[i]),
                                            sources->second, nir_load_var(b, l->texels[i]));
      si_fetch_store_texel(f, i, nir_iadd(b, l->first_sample, n), texel);
      nir_pop_if(b, NULL);
   }
   return passes;
}

/* `passed` is NULL unless the tests are done already. */
static void
build_end(struct lowering *l, nir_def *passed, bool smooth_edges)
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

   nir_def *none = nir_imm_int(b, 0);
   nir_push_if(b, is_covered(l, sources.colors[0]));
   sources.passed = passed ? passed
                           : test_samples(l, scalar_output(l, FRAG_RESULT_DEPTH),
                                          scalar_output(l, FRAG_RESULT_STENCIL));
   for_each_sample(l, COLOR_SURFACES, write_sample, &sources);
   nir_pop_if(b, NULL);

   if (!passed) {
      nir_def *failed = nir_ieq_imm(b, nir_if_phi(b, sources.passed, none), 0);
      nir_demote_if(b, nir_iand(b, failed, SI_FETCH_FLAG(f, kills)));
   }
}

static bool
lower(nir_shader *nir, const struct si_screen *sscreen, const struct si_fetch_info *info,
      const struct si_fetch_state *known, bool smooth_edges)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);
   struct lowering l = {{nir_builder_at(nir_before_impl(impl)), sscreen->info.gfx_level, known},
                        info};

   /* That leaves one discard, at the end. */
   if (info->early_tests)
      NIR_PASS(_, nir, nir_defer_interlock_discards);

   nir_shader_gather_info(nir, impl);
   l.f.b.cursor = nir_before_impl(impl);
   build_start(&l);

   nir_def *passed = info->early_tests ? test_samples(&l, NULL, NULL) : NULL;
   nir_progress(true, impl, nir_metadata_none);
   nir_function_intrinsics_pass(impl, replace_io, nir_metadata_control_flow, &l);

   /* Only now, or it would be taken for the shader's own. */
   if (passed) {
      l.f.b.cursor = nir_after_instr_and_phis(nir_def_instr(passed));
      nir_demote_if(&l.f.b, nir_ieq_imm(&l.f.b, passed, 0));
   }

   l.f.b.cursor = nir_after_impl(impl);
   build_end(&l, passed, smooth_edges);
   nir_progress(true, impl, nir_metadata_none);

   NIR_PASS(_, nir, nir_lower_vars_to_ssa);
   NIR_PASS(_, nir, nir_recompute_io_bases, nir_var_shader_in);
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
   lower(general, sel->screen, &info, NULL, false);
   si_nir_gather_info(sel->screen, general, &sel->info, false);
   sel->info.fetch = info;

   /* A loop over layers would keep all of the state alive, in hundreds of spilled SGPRs. */
   sel->info.pops.intrawave = false;
   ralloc_free(general);
}

bool
si_fetch_lower_nir(nir_shader *nir, const struct si_shader *shader)
{
   const struct si_shader_key_ps *key = &shader->key.ps;

   /* Later on it would find no colour. */
   if (key->mono.point_smoothing)
      NIR_PASS(_, nir, nir_lower_point_smooth, true);

   return lower(nir, shader->selector->screen, &shader->selector->info.fetch,
                si_fetch_state_of(key->opt.fetch_state), key->mono.poly_line_smoothing);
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
