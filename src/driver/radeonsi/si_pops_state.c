/* SPDX-License-Identifier: MIT */

/* POPS draw state. It is part of the db_render_state atom, which a change of fragment shader,
 * framebuffer, multisample enable or sample shading dirties while a POPS shader is bound.
 */

#include "si_build_pm4.h"
#include "si_pops.h"
#include "util/u_framebuffer.h"

static struct si_pops_draw
describe_draw(struct si_context *sctx)
{
   const struct si_shader_selector *ps = sctx->shader.ps.cso;
   const struct pipe_resource *depth = sctx->framebuffer.state.zsbuf.texture;

   return (struct si_pops_draw){
      .gfx_level = sctx->gfx_level,
      .has_missed_overlap_bug = sctx->screen->info.has_pops_missed_overlap_bug,
      .shader = ps ? ps->info.pops : (struct si_pops_info){SI_POPS_OFF},
      .multisample_enable = sctx->queued.named.rasterizer->multisample_enable,
      .framebuffer_samples = sctx->framebuffer.nr_samples,
      .depth_samples = depth ? MAX2(depth->nr_samples, 1) : 0,
      .shaded_samples = si_get_ps_iter_samples(sctx),
   };
}

void
si_pops_update_key(struct si_context *sctx)
{
   const struct si_pops_draw draw = describe_draw(sctx);
   struct si_shader_key_ps *key = &sctx->shader.ps.key.ps;

   /* Nothing orders other samples or other layers, though they have the same coordinates. */
   const bool exclusive = draw.shader.has_local_barriers && si_pops_overlap_samples(&draw) == 1 &&
                          (!draw.multisample_enable || draw.shaded_samples <= 1) &&
                          util_framebuffer_get_num_layers(&sctx->framebuffer.state) <= 1;

   if (key->opt.pops_exclusive_pixel != exclusive) {
      key->opt.pops_exclusive_pixel = exclusive;
      sctx->dirty_shaders_mask |= BITFIELD_BIT(MESA_SHADER_FRAGMENT);
   }

   /* The granularity depends on the same state. */
   si_mark_atom_dirty(sctx, &sctx->atoms.s.db_render_state);
}

uint32_t
si_pops_emit_state(struct si_context *sctx)
{
   struct si_pops_context *pops = &sctx->pops;
   const struct si_pops_draw draw = describe_draw(sctx);
   const struct si_pops_regs regs = si_pops_draw_regs(&draw);

   /* The first two are written while they differ from the preamble, and once more to restore them.
    */
   radeon_begin(&sctx->gfx_cs);
   if (regs.pa_sc_shader_control || pops->pa_sc_shader_control_set) {
      radeon_opt_set_context_reg(R_028C40_PA_SC_SHADER_CONTROL, AC_TRACKED_PA_SC_SHADER_CONTROL,
                                 regs.pa_sc_shader_control);
   }
   if (regs.drain_on_overlap || pops->db_dfsm_control_set) {
      radeon_set_context_reg(R_028060_DB_DFSM_CONTROL,
                             S_028060_PUNCHOUT_MODE(V_028060_FORCE_OFF) |
                                S_028060_POPS_DRAIN_PS_ON_OVERLAP(regs.drain_on_overlap));
   }

   /* Overlaps are found by the index of a sample, which means nothing at another count. */
   if (draw.shader.mode != SI_POPS_OFF) {
      const unsigned samples = si_pops_overlap_samples(&draw);

      if (pops->overlap_samples && pops->overlap_samples != samples &&
          !sctx->screen->options.pops_unsafe_no_flush)
         radeon_event_write(V_028A90_PS_PARTIAL_FLUSH);
      pops->overlap_samples = samples;
   }
   radeon_end_update_context_roll();

   pops->pa_sc_shader_control_set = regs.pa_sc_shader_control;
   pops->db_dfsm_control_set = regs.drain_on_overlap;

   si_pops_warn_of_msaa(sctx, &draw);
   return regs.db_shader_control;
}

void
si_pops_report_bound_state(struct si_context *sctx)
{
   struct si_shader_selector *sel = sctx->shader.ps.cso;

   if (!sel || !sel->info.pops.mode)
      return;

   const struct si_pops_draw draw = describe_draw(sctx);
   si_pops_warn_of_msaa(sctx, &draw);

   if (p_atomic_xchg(&sel->pops_reported, true))
      return;

   util_queue_fence_wait(&sel->ready);
   for (unsigned i = 0; i < ARRAY_SIZE(sel->main_parts.variants); i++) {
      if (sel->main_parts.variants[i])
         si_pops_report_section(sel->main_parts.variants[i], &sctx->debug);
   }
}
