/* SPDX-License-Identifier: MIT */

/* Turns a shader that fetches into one without outputs, whatever the state:
 *
 *    begin;
 *    the shader, with load_fetch_amd where it reads the framebuffer;
 *    store_fetch_amd for each slot;
 *    end;
 */

#include "nir_discard.h"
#include "nir_interlock.h"
#include "si_fetch_nir.h"
#include "si_pipe.h"

struct outputs {
   nir_variable *slots[SI_FETCH_SLOTS];
   nir_alu_type types[SI_FETCH_SLOTS];
   struct si_fetch_selector *info;
};

static unsigned
location_of(nir_intrinsic_instr *intr)
{
   return nir_intrinsic_io_semantics(intr).location + nir_src_as_uint(*nir_get_io_offset_src(intr));
}

static unsigned
surface_of(gl_frag_result location)
{
   return location == FRAG_RESULT_DEPTH     ? SI_FETCH_DEPTH
          : location == FRAG_RESULT_STENCIL ? SI_FETCH_STENCIL
          : location == FRAG_RESULT_COLOR   ? 0
                                            : location - FRAG_RESULT_DATA0;
}

static void
replace_load(nir_builder *b, struct outputs *o, nir_intrinsic_instr *intr)
{
   const unsigned surface = surface_of(location_of(intr));
   const unsigned components = BITFIELD_RANGE(nir_intrinsic_component(intr), intr->num_components);
   const nir_alu_type type = nir_alu_type_get_base_type(nir_intrinsic_dest_type(intr));
   nir_def *value = nir_channels(b, nir_load_fetch_amd(b, .base = surface), components);

   o->info->reads |= BITFIELD_BIT(surface);
   nir_def_replace(&intr->def, nir_convert_to_bit_size(b, value, type, intr->def.bit_size));
}

static void
write_slot(nir_builder *b, struct outputs *o, enum si_fetch_slot slot, nir_def *value, int first,
           unsigned mask)
{
   if (!o->slots[slot]) {
      nir_builder top = nir_builder_at(nir_before_impl(b->impl));

      o->slots[slot] = nir_local_variable_create(b->impl, glsl_uvec4_type(), NULL);
      nir_store_var(&top, o->slots[slot], nir_imm_vec4(&top, 0, 0, 0, 1), 0xf);
   }
   nir_store_var(b, o->slots[slot], nir_shift_channels(b, value, first, 4), mask << first);
}

static void
replace_store(nir_builder *b, struct outputs *o, nir_intrinsic_instr *intr)
{
   const nir_alu_type type = nir_alu_type_get_base_type(nir_intrinsic_src_type(intr));
   const gl_frag_result location = location_of(intr);
   nir_def *value = nir_convert_to_bit_size(b, intr->src[0].ssa, type, 32);

   if (location == FRAG_RESULT_DEPTH) {
      write_slot(b, o, SI_FETCH_SCALARS, value, SI_FETCH_OUT_DEPTH, 1);
   } else if (location == FRAG_RESULT_STENCIL) {
      write_slot(b, o, SI_FETCH_SCALARS, value, SI_FETCH_OUT_STENCIL, 1);
   } else if (location == FRAG_RESULT_SAMPLE_MASK) {
      write_slot(b, o, SI_FETCH_SCALARS, value, SI_FETCH_OUT_MASK, 1);
   } else {
      const enum si_fetch_slot slot = location == FRAG_RESULT_DUAL_SRC_BLEND
                                         ? SI_FETCH_SECOND_SOURCE
                                         : SI_FETCH_COLOR + surface_of(location);

      write_slot(b, o, slot, value, nir_intrinsic_component(intr), nir_intrinsic_write_mask(intr));
      o->types[slot] = type;
   }
   nir_instr_remove(&intr->instr);
}

/* The hardware's position is the sample's, for the sake of its depth. The driver's is the centre.
 */
static void
center_position(nir_builder *b, nir_intrinsic_instr *intr)
{
   b->cursor = nir_after_instr(&intr->instr);

   nir_def *center = nir_fadd_imm(b, nir_u2f32(b, nir_load_pixel_coord(b)),
                                  b->shader->info.fs.pixel_center_integer ? 0 : 0.5);
   nir_def *position = nir_vec4(b, nir_channel(b, center, 0), nir_channel(b, center, 1),
                                nir_channel(b, &intr->def, 2), nir_channel(b, &intr->def, 3));

   nir_def_rewrite_uses_after(&intr->def, position);
}

/* An invocation has one sample, or the whole pixel as sample 0. The hardware's mask is left to
 * smooth edges: a prolog would overwrite it if the shader read it.
 */
static void
replace_sample_mask(nir_builder *b, nir_intrinsic_instr *intr)
{
   b->cursor = nir_before_impl(b->impl);

   nir_def *live = nir_b2i32(b, nir_inot(b, nir_load_helper_invocation(b, 1)));

   nir_def_replace(&intr->def, nir_ishl(b, live, nir_load_sample_id(b)));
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
      center_position(b, intr);
   else if (intr->intrinsic == nir_intrinsic_load_sample_mask_in)
      replace_sample_mask(b, intr);
   else
      return false;
   return true;
}

static bool
note_unchanged(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   struct si_fetch_selector *info = data;

   if (intr->intrinsic != nir_intrinsic_store_fetch_amd || info->broadcasts)
      return false;

   const unsigned target = nir_intrinsic_base(intr) - SI_FETCH_COLOR;
   bool same = target < PIPE_MAX_COLOR_BUFS;

   for (unsigned c = 0; c < 4 && same; c++) {
      const nir_scalar value = nir_scalar_resolved(intr->src[0].ssa, c);
      const nir_intrinsic_instr *load = nir_def_as_intrinsic_or_null(value.def);

      same = load && load->intrinsic == nir_intrinsic_load_fetch_amd &&
             nir_intrinsic_base(load) == target && value.comp == c;
   }

   if (same)
      info->unchanged |= BITFIELD_BIT(target);
   return false;
}

static bool
lower(nir_shader *nir, struct si_fetch_selector *info)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);
   struct outputs o = {.info = info};

   nir_function_intrinsics_pass(impl, replace_io, nir_metadata_none, &o);

   nir_builder builder = nir_builder_at(nir_after_impl(impl));
   nir_builder *b = &builder;

   if (info->reads_viewport)
      write_slot(b, &o, SI_FETCH_SCALARS, si_fetch_load_viewport(b), SI_FETCH_VIEWPORT, 1);

   for (unsigned i = 0; i < SI_FETCH_SLOTS; i++) {
      if (o.slots[i]) {
         nir_store_fetch_amd(b, nir_load_var(b, o.slots[i]), .base = i,
                             .src_type =
                                o.types[i] == nir_type_float ? nir_type_float32 : nir_type_uint32);
         info->slots |= BITFIELD_BIT(i);
      }
   }

   nir_lower_discard_flags(impl);
   nir_function_intrinsics_pass(impl, note_unchanged, nir_metadata_all, info);

   /* The shader may have asked for a granularity itself. */
   if (!nir_has_ordered_section(nir))
      nir->info.fs.sample_interlock_ordered = true;
   return nir_enclose_in_interlock(nir);
}

/* The same shader, marked as fetching. */
static struct si_shader_selector *
create_twin(struct pipe_context *ctx, nir_shader *copy)
{
   copy->info.fs.fbfetch_coherent = true;
   return ctx->create_fs_state(
      ctx, &(struct pipe_shader_state){.type = PIPE_SHADER_IR_NIR, .ir.nir = copy});
}

static bool
is_twin(const nir_shader *nir)
{
   return nir->info.fs.fbfetch_coherent &&
          (nir->info.fs.advanced_blend_modes || nir->info.fs.early_fragment_tests);
}

void
si_fetch_require_twin(struct pipe_context *ctx, struct si_shader_selector *sel)
{
   util_queue_fence_wait(&sel->ready);
   simple_mtx_lock(&sel->mutex);
   if (!sel->fetch.twin)
      sel->fetch.twin = create_twin(ctx, si_deserialize_shader(sel));
   simple_mtx_unlock(&sel->mutex);
}

void
si_fetch_init_selector(struct pipe_context *ctx, struct si_shader_selector *sel, bool forced)
{
   nir_shader *nir = sel->nir;

   if (nir->info.stage != MESA_SHADER_FRAGMENT)
      return;

   forced |= is_twin(nir);
   if (!forced && !si_fetch_is_enabled(sel->screen))
      return;

   nir_shader_gather_info(nir, nir_shader_get_entrypoint(nir));

   if (!nir->info.fs.uses_fbfetch_output && !forced) {
      if (nir->info.fs.advanced_blend_modes)
         sel->fetch.twin = create_twin(ctx, nir_shader_clone(NULL, nir));
      return;
   }

   const uint64_t outputs = nir->info.outputs_written, inputs = nir->info.inputs_read;
   const unsigned back_colors = util_bitcount64(inputs & (VARYING_BIT_COL0 | VARYING_BIT_COL1));

   sel->fetch = (struct si_fetch_selector){
      .enabled = true,
      .discards = nir->info.fs.uses_discard,
      .writes_memory = nir->info.writes_memory,
      .writes_depth = outputs & BITFIELD64_BIT(FRAG_RESULT_DEPTH),
      .writes_stencil = outputs & BITFIELD64_BIT(FRAG_RESULT_STENCIL),
      .writes_sample_mask = outputs & BITFIELD64_BIT(FRAG_RESULT_SAMPLE_MASK),
      .broadcasts = outputs & BITFIELD64_BIT(FRAG_RESULT_COLOR),
      .early_tests = nir->info.fs.early_fragment_tests || nir->info.fs.post_depth_coverage,
      .reads_viewport =
         inputs & VARYING_BIT_VIEWPORT || nir->num_inputs + back_colors < SI_NUM_INTERP,
   };

   NIR_PASS(_, nir, lower, &sel->fetch);
   NIR_PASS(_, nir, nir_opt_copy_prop);
   NIR_PASS(_, nir, nir_opt_dce);
   NIR_PASS(_, nir, nir_recompute_io_bases, nir_var_shader_in);
}

static bool
pass_viewport_on(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   if (!nir_intrinsic_has_io_semantics(intr) || nir_intrinsic_infos[intr->intrinsic].has_dest)
      return false;

   nir_io_semantics semantics = nir_intrinsic_io_semantics(intr);
   if (semantics.location != VARYING_SLOT_VIEWPORT)
      return false;

   semantics.no_varying = false;
   nir_intrinsic_set_io_semantics(intr, semantics);
   return true;
}

bool
si_fetch_export_viewport(nir_shader *nir)
{
   return nir_shader_intrinsics_pass(nir, pass_viewport_on, nir_metadata_all, NULL);
}
