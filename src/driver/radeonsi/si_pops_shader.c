/* SPDX-License-Identifier: MIT */

/* The arguments of a POPS shader, and the NIR passes that it goes through. */

#include "ac_nir.h"
#include "nir_builder.h"
#include "nir_interlock.h"
#include "si_pipe.h"
#include "si_pops.h"
#include "si_shader_internal.h"

/* What hoisting may add to the registers that are live during the wait. 32 VGPRs cost at most half
 * of the waves, most of which would only be waiting, and 64 SGPRs hold eight image descriptors.
 */
#define MAX_HOISTED_VGPRS 32
#define MAX_HOISTED_SGPRS 64

static enum si_pops_mode
get_mode(const shader_info *info)
{
   if (info->fs.pixel_interlock_ordered || info->fs.pixel_interlock_unordered)
      return SI_POPS_PIXEL;
   return info->fs.orders_whole_invocation ? SI_POPS_SAMPLE_IF_SAMPLE_SHADING : SI_POPS_SAMPLE;
}

struct si_pops_info
si_pops_gather_info(const struct si_screen *sscreen, nir_shader *nir)
{
   struct si_pops_info info = {SI_POPS_OFF};

   /* The begin is unconditional, so no variant can lose it. */
   if (!nir_has_ordered_section(nir))
      return info;

   info.mode = get_mode(&nir->info);
   info.intrawave = sscreen->options.pops_intrawave &&
                    si_pops_uses_sgprs(sscreen->info.gfx_level, info) &&
                    !nir_interlock_needs_whole_subgroup(nir);
   info.has_local_barriers = nir->info.fs.accesses_own_pixel_only &&
                             !nir->info.fs.uses_sample_shading &&
                             nir_measure_interlock(nir).obstacles & NIR_INTERLOCK_OBSTACLE_BARRIER;
   return info;
}

static bool
may_shrink(const struct si_screen *sscreen)
{
   return !(sscreen->shader_debug_flags & DBG(NO_POPS_SHRINK));
}

void
si_pops_preprocess_nir(const struct si_shader *shader, nir_shader *nir)
{
   struct si_screen *sscreen = shader->selector->screen;
   bool progress = false;

   if (!may_shrink(sscreen))
      return;

   NIR_INTERLOCK_PASS(progress, nir, nir_opt_interlock_barriers,
                      shader->key.ps.opt.pops_exclusive_pixel);
   NIR_INTERLOCK_PASS(progress, nir, nir_opt_interlock_flatten_loops);
   NIR_INTERLOCK_PASS(progress, nir, nir_opt_interlock_loads, si_nir_resources_overlap);

   /* Copies of a value for channels that the image lacks would be made in the section. */
   NIR_PASS(progress, nir, nir_opt_shrink_stores, true);
   if (progress)
      si_nir_opts(sscreen, nir, false);
}

void
si_pops_declare_args(const struct si_shader *shader, struct si_shader_args *args)
{
   const struct si_shader_selector *sel = shader->selector;

   if (si_pops_uses_sgprs(sel->screen->info.gfx_level, sel->info.pops))
      ac_add_arg(&args->ac, AC_ARG_SGPR, 1, AC_ARG_VALUE, &args->ac.pops_collision_wave_id);
   if (sel->info.pops.intrawave)
      ac_add_arg(&args->ac, AC_ARG_SGPR, 1, AC_ARG_VALUE, &args->pops_intrawave_collision);
}

static bool
resolve_intrawave_collisions(nir_shader *nir, const struct si_shader_args *args, unsigned wave_size)
{
   nir_interlock_section section;

   if (!nir_find_interlock_section(nir, &section))
      return nir_no_progress(nir_shader_get_entrypoint(nir));

   nir_builder builder = nir_builder_at(nir_before_instr(&section.begin->instr));
   nir_builder *b = &builder;

   /* One bit for each quad that opens a new layer. The rest are junk, and so may all of them be in
    * a wave without any overlap.
    */
   nir_def *collision = ac_nir_load_arg(b, &args->ac, args->ac.pops_collision_wave_id);
   nir_def *openers = ac_nir_load_arg(b, &args->ac, args->pops_intrawave_collision);
   openers = nir_iand_imm(b, openers, BITFIELD_MASK(wave_size / 4));
   openers = nir_iand(b, openers, nir_ishr_imm(b, collision, 31));

   nir_def *lane = nir_mbcnt_amd(b, nir_imm_intN_t(b, ~0ull, wave_size), nir_imm_int(b, 0));
   nir_def *quad = nir_ushr_imm(b, lane, 2);
   nir_def *up_to_quad = nir_iadd_imm(b, nir_ishl(b, nir_imm_int(b, 2), quad), -1);
   nir_def *layer = nir_bit_count(b, nir_iand(b, openers, up_to_quad));
   nir_def *last_layer = nir_bit_count(b, openers);

   nir_progress(true, b->impl, nir_metadata_control_flow);
   nir_repeat_interlock_per_layer(nir, layer, last_layer);
   return true;
}

void
si_pops_finalize_nir(struct si_shader *shader, nir_shader *nir, const struct si_shader_args *args)
{
   const struct si_screen *sscreen = shader->selector->screen;
   const bool intrawave = shader->selector->info.pops.intrawave;
   const bool shrink = may_shrink(sscreen);
   const bool ends_with_export = sscreen->info.gfx_level >= GFX11;
   const bool llvm = !nir->info.use_aco_amd;
   const bool stays_open = shader->selector->info.pops.leaves_open && !shader->is_monolithic;

   if (ends_with_export)
      NIR_INTERLOCK_PASS(_, nir, nir_extend_interlock_over_writes);

   if (shrink) {
      const nir_shrink_interlock_options options = {
         .ends_with_shader = ends_with_export,
         .hoist_later_textures = !llvm,
         .discards_leave = !llvm,
         .conditional_begin = !intrawave && !stays_open && !shader->selector->info.pops.finds_open,
         .await_grouped_loads = sscreen->info.gfx_level == GFX9,
         .interleave = sscreen->info.gfx_level >= GFX10,
         .max_divergent_dwords = MAX_HOISTED_VGPRS,
         .max_uniform_dwords = MAX_HOISTED_SGPRS,
      };
      NIR_INTERLOCK_PASS(_, nir, nir_opt_shrink_interlock, &options);
   }

   const nir_interlock_stats stats = nir_measure_interlock(nir);
   shader->info.pops.instructions = stats.instructions;
   shader->info.pops.accesses = stats.accesses;
   shader->info.pops.obstacles = shrink && !stays_open ? stats.obstacles : 0;

   /* ACO's early exits leave the section properly. */
   if (llvm)
      NIR_INTERLOCK_PASS(_, nir, nir_defer_interlock_discards);
   if (intrawave)
      NIR_INTERLOCK_PASS(_, nir, resolve_intrawave_collisions, args, shader->wave_size);

   /* With a separate epilog ACO would wait at its export, which knows nothing of this part. For
    * LLVM any barrier is a full wait, and ac_llvm_pops.c emits just what is needed.
    */
   if (!llvm) {
      NIR_PASS(_, nir, nir_add_interlock_barriers,
               stays_open || (ends_with_export && !shader->is_monolithic));
      return;
   }

   shader->info.pops.llvm_fault = si_nir_find_llvm_fault(nir);

   if (shrink)
      NIR_PASS(_, nir, si_nir_pin_pops_inputs, ends_with_export);
   NIR_PASS(_, nir, si_nir_wake_helpers, sscreen->info.gfx_level >= GFX11);
}

bool
si_pops_falls_back_to_aco(struct si_shader *shader)
{
   const enum si_llvm_fault fault =
      shader->config.spilled_sgprs ? SI_LLVM_FAULT_SPILLS : shader->info.pops.llvm_fault;

   if (fault) {
      si_shader_binary_clean(&shader->binary);
      memset(&shader->binary, 0, sizeof(shader->binary));
      memset(&shader->config, 0, sizeof(shader->config));
      memset(&shader->info, 0, sizeof(shader->info));
      shader->info.pops.llvm_fault = fault;
   }
   return fault;
}

bool
si_pops_needs_color_space(const struct si_shader *shader)
{
   /* GFX11 has no null target, and a part that exits early cannot know what the epilog exports. */
   return shader->selector->info.pops.mode && !shader->is_monolithic &&
          shader->selector->screen->info.gfx_level >= GFX11;
}
