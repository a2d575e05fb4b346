/* SPDX-License-Identifier: MIT */

/* The draw state of framebuffer fetch, and runs of fetching draws. */

#include "si_build_pm4.h"
#include "si_fetch_state.h"
#include "si_fetch_surfaces.h"
#include "si_pops.h"

#define POSITION_AT_SAMPLE 2

bool
si_fetch_is_enabled(const struct si_screen *sscreen)
{
   return (sscreen->options.pops_fbfetch || sscreen->shader_debug_flags & DBG(FORCE_FETCH)) &&
          si_pops_screen_is_supported(sscreen);
}

static bool
is_fetching(const struct si_context *sctx)
{
   return sctx->shader.ps.cso && sctx->shader.ps.cso->fetch.enabled;
}

static void
set_tests(struct si_context *sctx, bool in_shader)
{
   if (sctx->fetch.tests != in_shader) {
      sctx->fetch.tests = in_shader;
      si_update_dsa_state(sctx);
      si_mark_atom_dirty(sctx, &sctx->atoms.s.db_render_state);
   }
}

static void
set_viewport_export(struct si_context *sctx, bool exported)
{
   if (sctx->shader.vs.key.ge.mono.export_viewport == exported)
      return;

   sctx->shader.vs.key.ge.mono.export_viewport = exported;
   sctx->shader.tes.key.ge.mono.export_viewport = exported;
   sctx->shader.gs.key.ge.mono.export_viewport = exported;
   sctx->ms_shader_state.key.ge.mono.export_viewport = exported;
   sctx->dirty_shaders_mask |= BITFIELD_BIT(MESA_SHADER_VERTEX) |
                               BITFIELD_BIT(MESA_SHADER_TESS_EVAL) |
                               BITFIELD_BIT(MESA_SHADER_GEOMETRY) | BITFIELD_BIT(MESA_SHADER_MESH);
}

struct si_shader_selector *
si_fetch_choose_shader(struct si_context *sctx)
{
   struct si_shader_selector *sel = sctx->bound.ps;
   struct si_fetch_context *fetch = &sctx->fetch;

   fetch->may_take_tests = sel && sel->info.base.fs.early_fragment_tests && !sel->fetch.enabled &&
                           si_pops_screen_is_supported(sctx->screen);

   if (sel && sel->fetch.twin &&
       (si_fetch_has_advanced_equation(sctx) || (fetch->may_take_tests && fetch->takes_tests)))
      return sel->fetch.twin;
   return sel;
}

void
si_fetch_bind_shader(struct si_context *sctx)
{
   sctx->shader.ps.key.ps.part.fetch_state = NULL;
   sctx->shader.ps.key.ps.opt.fetch_whole = false;

   if (sctx->fetch.blends == is_fetching(sctx))
      return;

   sctx->fetch.blends = is_fetching(sctx);
   set_tests(sctx, false);
   set_viewport_export(sctx, false);
   si_update_blend_state(sctx);
   si_update_ps_iter_samples(sctx);
   si_mark_atom_dirty(sctx, &sctx->atoms.s.fetch);
}

static void
return_depth(struct si_context *sctx)
{
   if (sctx->fetch.has_depth)
      si_fetch_flush_depth(sctx);
   sctx->fetch.has_depth = false;
}

void
si_fetch_end_run(struct si_context *sctx)
{
   if (sctx->fetch.has_colors)
      si_fetch_flush_colors(sctx);
   sctx->fetch.has_colors = false;
   return_depth(sctx);
}

void
si_fetch_report_bound_state(struct si_context *sctx)
{
   const char *obstacle =
      is_fetching(sctx) && si_fetch_has_tests(sctx) ? si_fetch_obstacle_to_early_tests(sctx) : NULL;

   if (!obstacle || obstacle == sctx->fetch.reported || !sctx->debug.debug_message)
      return;

   sctx->fetch.reported = obstacle;
   util_debug_message(&sctx->debug, PERF_INFO,
                      "A shader with framebuffer fetch has to test depth and stencil itself, which "
                      "is slower and turns the compression of that buffer off, because %s.",
                      obstacle);
}

/* Decompressing draws, and so ends the run. */
static void
take_surfaces(struct si_context *sctx, bool depth, struct si_fetch_view *views)
{
   struct si_fetch_context *fetch = &sctx->fetch;

   if (fetch->has_colors && (fetch->has_depth || !depth))
      return;

   if (!fetch->has_colors)
      si_fetch_reset_views(views);
   if (depth)
      si_fetch_take_depth(sctx, views);
   if (!fetch->has_colors)
      si_fetch_take_colors(sctx, views);
   si_check_dirty_buffers_textures(sctx);

   fetch->has_colors = true;
   fetch->has_depth = depth;
   fetch->flushes = sctx->num_gfx_cs_flushes;
   fetch->texture_changes = sctx->last_dirty_tex_counter;
   si_mark_atom_dirty(sctx, &sctx->atoms.s.fetch);
}

static void
set_state(struct si_context *sctx, const struct si_fetch_state *state)
{
   struct si_shader_key_ps *key = &sctx->shader.ps.key.ps;
   const bool changed =
      !key->part.fetch_state || memcmp(state, &sctx->fetch.state, sizeof(*state)) != 0;
   bool repeated = true;

   if (changed) {
      sctx->fetch.state = *state;
      key->part.fetch_state = si_fetch_keep_state(sctx->shader.ps.cso, state, &repeated);
      si_mark_atom_dirty(sctx, &sctx->atoms.s.fetch);
   }

   /* Many states are drawn with only once, to warm the cache up. */
   repeated |= sctx->screen->options.sync_compile;
   if (changed || key->opt.fetch_whole != repeated)
      sctx->dirty_shaders_mask |= BITFIELD_BIT(MESA_SHADER_FRAGMENT);
   key->opt.fetch_whole = repeated;
}

static void
set_block(struct si_context *sctx, struct si_fetch_block *block)
{
   struct si_fetch_block *current = &sctx->fetch.block;

   block->values.smooth_points = sctx->shader.ps.key.ps.mono.point_smoothing;
   block->values.smooth_edges = sctx->shader.ps.key.ps.mono.poly_line_smoothing;

   if (!sctx->internal_bindings.buffers[SI_PS_CONST_FETCH] ||
       /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the shader gets the bits */
       memcmp(block, current, sizeof(*block)) != 0) {
      *current = *block;
      sctx->descriptors[SI_DESCS_INTERNAL].num_active_slots = SI_NUM_INTERNAL_BINDINGS;
      si_set_internal_const_buffer(
         sctx, SI_PS_CONST_FETCH,
         &(struct pipe_constant_buffer){.user_buffer = current, .buffer_size = sizeof(*current)});
   }
}

void
si_fetch_update_smoothing(struct si_context *sctx)
{
   struct si_fetch_block block = sctx->fetch.block;

   set_block(sctx, &block);
}

void
si_fetch_prepare_draw(struct si_context *sctx, enum mesa_prim mode)
{
   struct si_fetch_context *fetch = &sctx->fetch;

   if (fetch->may_take_tests && sctx->bound.ps) {
      const bool took_tests = fetch->takes_tests;

      fetch->takes_tests = si_fetch_must_take_tests(sctx, mode);
      if (fetch->takes_tests)
         si_fetch_require_twin(&sctx->b, sctx->bound.ps);
      if (fetch->takes_tests || took_tests)
         sctx->b.bind_fs_state(&sctx->b, sctx->bound.ps);
   }

   /* After a flush another process may have had the surfaces. */
   if (!is_fetching(sctx) || fetch->flushes != sctx->num_gfx_cs_flushes ||
       fetch->texture_changes != sctx->last_dirty_tex_counter)
      si_fetch_end_run(sctx);
   if (!is_fetching(sctx))
      return;

   /* Giving the depth buffer back would take a flush in the middle of the run. */
   const bool early =
      !si_fetch_obstacle_to_early_tests(sctx) &&
      (sctx->shader.ps.cso->fetch.early_tests || (si_fetch_has_tests(sctx) && !fetch->has_depth));
   struct si_fetch_state state;
   struct si_fetch_block block;

   si_fetch_report_bound_state(sctx);
   if (early && si_fetch_has_tests(sctx))
      return_depth(sctx);

   si_fetch_describe_draw(sctx, !early, &state, &block.values);
   memcpy(block.views, fetch->block.views, sizeof(block.views));
   take_surfaces(sctx, state.surfaces & ~SI_FETCH_COLORS, block.views);

   set_tests(sctx, !early);
   set_viewport_export(sctx, state.many_viewports);
   set_state(sctx, &state);
   set_block(sctx, &block);
}

void
si_fetch_emit_state(struct si_context *sctx, unsigned index)
{
   struct si_fetch_context *fetch = &sctx->fetch;
   struct pipe_resource *first_color = sctx->framebuffer.state.cbufs[0].texture;
   const bool at_sample = fetch->blends && fetch->state.shaded_samples;

   /* With RB+, the framebuffer's atom leaves out a first target that the colour block skips. */
   if (fetch->blends && first_color) {
      radeon_add_to_buffer_list(sctx, &sctx->gfx_cs, si_resource(first_color),
                                RADEON_USAGE_READWRITE | RADEON_USAGE_CB_NEEDS_IMPLICIT_SYNC |
                                   RADEON_PRIO_COLOR_BUFFER);
   }

   /* It is written while it differs from the preamble, and once more to restore it. */
   if (at_sample || fetch->position_at_sample) {
      radeon_begin(&sctx->gfx_cs);
      radeon_set_context_reg(sctx->gfx_level >= GFX12 ? R_028658_SPI_BARYC_CNTL
                                                      : R_0286E0_SPI_BARYC_CNTL,
                             S_0286E0_POS_FLOAT_LOCATION(at_sample ? POSITION_AT_SAMPLE : 0));
      radeon_end_update_context_roll();
      fetch->position_at_sample = at_sample;
   }
}

uint32_t
si_fetch_db_shader_control(const struct si_context *sctx, uint32_t db_shader_control)
{
   /* These are the two forms that any shader which writes memory gets. */
   db_shader_control &= C_02880C_Z_ORDER & C_02880C_EXEC_ON_HIER_FAIL &
                        C_02880C_DEPTH_BEFORE_SHADER & C_02880C_EXEC_ON_NOOP;
   if (sctx->fetch.tests)
      return db_shader_control | S_02880C_Z_ORDER(V_02880C_LATE_Z) | S_02880C_EXEC_ON_HIER_FAIL(1);

   return db_shader_control | S_02880C_DEPTH_BEFORE_SHADER(1) |
          S_02880C_Z_ORDER(V_02880C_EARLY_Z_THEN_LATE_Z) | S_02880C_EXEC_ON_NOOP(1);
}
