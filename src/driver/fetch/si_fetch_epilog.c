/* SPDX-License-Identifier: MIT */

/* The epilog of a fetching shader: the rest of its section, for one state. It is small, so that a
 * draw need not wait for the program's own code, and shaders with like outputs share it through
 * the cache.
 */

#include "ac_nir.h"
#include "nir_interlock.h"
#include "si_fetch_nir.h"
#include "si_pipe.h"
#include "si_shader_internal.h"

void
si_fetch_declare_epilog_args(const struct si_shader *shader, struct si_shader_args *args)
{
   u_foreach_bit (i, shader->selector->fetch.epilog_slots)
      ac_add_arg(&args->ac, AC_ARG_VGPR, 4, AC_ARG_VALUE, &args->fetch_slots[i]);
}

static void
build(struct si_shader *epilog, const struct si_shader *shader)
{
   struct si_shader_selector *sel = epilog->selector;
   struct si_shader_args args;
   struct si_fetch_builder f = {
      .b = nir_builder_init_simple_shader(MESA_SHADER_FRAGMENT, sel->screen->nir_options,
                                          "fetch epilog"),
      .shader = &shader->selector->fetch,
      .state = shader->key.ps.part.fetch_state,
   };
   nir_builder *b = &f.b;

   sel->nir = b->shader;
   sel->nir->info.use_aco_amd = true;
   sel->nir->info.io_lowered = true;
   si_init_shader_args(epilog, &args, &sel->nir->info);

   u_foreach_bit (i, sel->fetch.epilog_slots)
      f.slots[i] = ac_nir_load_arg(b, &args.ac, args.fetch_slots[i]);

   /* The main part has smoothed the outputs that it hands over. */
   if (f.shader->unchanged &&
       (shader->key.ps.mono.point_smoothing || shader->key.ps.mono.poly_line_smoothing))
      f.smooths = nir_imm_true(b);

   f.block = nir_load_fetch_block_amd(b);
   si_fetch_load_surfaces(&f);

   nir_def *counts = si_fetch_merge(&f, NULL, nir_imm_false(b));
   if (f.state->kills)
      nir_demote_if(b, nir_inot(b, counts));

   nir_enclose_in_interlock(sel->nir);
   si_nir_gather_info(sel->screen, sel->nir, &sel->info, false);
   sel->info.pops.intrawave = false;
   sel->info.pops.finds_open = true;
}

static bool
compile(struct si_shader *epilog)
{
   struct si_screen *sscreen = epilog->selector->screen;
   unsigned char key[BLAKE3_KEY_LEN];

   si_get_ir_cache_key(epilog->selector, false, false, epilog->wave_size, key);

   simple_mtx_lock(&sscreen->shader_cache_mutex);
   const bool cached = si_shader_cache_load_shader(sscreen, key, epilog);
   simple_mtx_unlock(&sscreen->shader_cache_mutex);

   if (cached)
      return true;

   si_nir_opts(sscreen, epilog->selector->nir, false);
   if (!si_compile_shader(sscreen, NULL, epilog, NULL))
      return false;

   simple_mtx_lock(&sscreen->shader_cache_mutex);
   si_shader_cache_insert_shader(sscreen, key, epilog, true);
   simple_mtx_unlock(&sscreen->shader_cache_mutex);
   return true;
}

struct si_shader_part *
si_fetch_create_epilog(struct si_shader *shader)
{
   struct si_shader_selector sel = {
      .screen = shader->selector->screen,
      .stage = MESA_SHADER_FRAGMENT,
      .fetch.epilog_slots = si_fetch_handed_slots(&shader->selector->fetch),
   };
   struct si_shader epilog = {
      .selector = &sel,
      .is_monolithic = true,
      .wave_size = shader->wave_size,
      .key.ps.part.epilog.alpha_func = PIPE_FUNC_ALWAYS,
   };
   struct si_shader_part *part = CALLOC_STRUCT(si_shader_part);

   build(&epilog, shader);
   const bool ok = part && compile(&epilog);
   ralloc_free(sel.nir);

   if (!ok) {
      FREE(part);
      return NULL;
   }

   assert(!epilog.config.scratch_bytes_per_wave && !epilog.binary.num_symbols);
   part->binary = epilog.binary;
   part->num_sgprs = epilog.config.num_sgprs;
   part->num_vgprs = epilog.config.num_vgprs;
   shader->info.uses_discard |= epilog.info.uses_discard;
   shader->info.uses_vmem_load_other |= epilog.info.uses_vmem_load_other;
   return part;
}

void
si_fetch_destroy_epilog(struct si_shader *shader)
{
   if (shader->epilog && shader->selector->fetch.enabled) {
      si_shader_binary_clean(&shader->epilog->binary);
      FREE(shader->epilog);
   }
}
