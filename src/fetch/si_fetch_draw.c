/* SPDX-License-Identifier: MIT */

/* Runs of fetching draws. With the option on, the context's draws, dispatches and changes of
 * framebuffer pass through here, so that a context without it pays nothing.
 */

#include "si_build_pm4.h"
#include "si_fetch.h"
#include "si_fetch_state.h"
#include "si_fetch_surfaces.h"
#include "si_pops.h"

#define POSITION_AT_SAMPLE 2

struct si_fetch_context {
   /* The driver's own entry points. */
   pipe_draw_func draw_vbo[2][2][2];
   pipe_draw_vertex_state_func draw_vertex_state[2][2][2];
   struct pipe_context real;

   /* Which surfaces the shaders have, and since when. */
   bool has_colors, has_depth;
   unsigned flushes, texture_changes;

   struct si_fetch_block block, uploaded;
   unsigned state_id;
   bool early_tests, position_at_sample;
   const char *reported;
};

/* What a draw puts aside. */
struct saved_state {
   struct si_state_blend *blend; /* NULL unless it fetches */
   struct si_state_dsa *dsa;
   unsigned min_samples;
   bool has_depth;
};

bool
si_fetch_is_enabled(const struct si_screen *sscreen)
{
   return sscreen->options.pops_fbfetch && si_pops_screen_is_supported(sscreen);
}

static bool
is_fetching(const struct si_context *sctx)
{
   return sctx->shader.ps.cso && sctx->shader.ps.cso->info.fetch.enabled;
}

static void
return_depth(struct si_context *sctx)
{
   if (sctx->fetch->has_depth)
      si_fetch_return_depth(sctx);
   sctx->fetch->has_depth = false;
}

void
si_fetch_end_run(struct si_context *sctx)
{
   if (sctx->fetch->has_colors)
      si_fetch_return_colors(sctx);
   sctx->fetch->has_colors = false;
   return_depth(sctx);
}

void
si_fetch_report_bound_state(struct si_context *sctx)
{
   const char *obstacle = is_fetching(sctx) ? si_fetch_obstacle_to_early_tests(sctx) : NULL;

   if (!obstacle || obstacle == sctx->fetch->reported || !sctx->debug.debug_message)
      return;

   sctx->fetch->reported = obstacle;
   util_debug_message(&sctx->debug, PERF_INFO,
                      "A shader with framebuffer fetch has to test depth and stencil itself, which "
                      "is slower and turns the compression of that buffer off, because %s.",
                      obstacle);
}

static void
set_state_id(struct si_context *sctx, unsigned id)
{
   if (sctx->shader.ps.key.ps.opt.fetch_state != id) {
      sctx->shader.ps.key.ps.opt.fetch_state = id;
      sctx->dirty_shaders_mask |= BITFIELD_BIT(MESA_SHADER_FRAGMENT);
   }
}

static void
upload_block(struct si_context *sctx)
{
   struct si_fetch_context *fetch = sctx->fetch;
   const struct pipe_constant_buffer buffer = {.user_buffer = &fetch->block,
                                               .buffer_size = sizeof(fetch->block)};
   const bool first = !sctx->internal_bindings.buffers[SI_PS_IMAGE_COLORBUF0];

   if (first ||
       memcmp(&fetch->block.state, &fetch->uploaded.state, sizeof(fetch->block.state)) != 0)
      fetch->state_id = si_fetch_state_id(&fetch->block.state);

   /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the shader gets the bits */
   if (first || memcmp(&fetch->block, &fetch->uploaded, sizeof(fetch->block)) != 0) {
      si_set_internal_const_buffer(sctx, SI_PS_IMAGE_COLORBUF0, &buffer);
      fetch->uploaded = fetch->block;
   }
}

static struct saved_state
begin_draw(struct si_context *sctx)
{
   struct si_fetch_context *fetch = sctx->fetch;

   /* After a flush another process may have had the surfaces. */
   if (!is_fetching(sctx) || fetch->flushes != sctx->num_gfx_cs_flushes ||
       fetch->texture_changes != p_atomic_read(&sctx->screen->dirty_tex_counter))
      si_fetch_end_run(sctx);

   if (!is_fetching(sctx)) {
      set_state_id(sctx, 0);
      return (struct saved_state){0};
   }

   /* Giving the depth buffer back would take a flush in the middle of the run. */
   const bool has_tests = si_fetch_has_tests(sctx);
   const bool in_shader = si_fetch_obstacle_to_early_tests(sctx) ||
                          (fetch->has_depth && !sctx->shader.ps.cso->info.fetch.early_tests);

   si_fetch_report_bound_state(sctx);
   if (has_tests && !in_shader)
      return_depth(sctx);

   const struct saved_state saved = {sctx->queued.named.blend, sctx->queued.named.dsa,
                                     sctx->ps_iter_samples,
                                     fetch->has_depth || (has_tests && in_shader)};

   if (saved.has_depth && !fetch->has_depth)
      si_fetch_take_depth(sctx, fetch->block.views);
   if (!fetch->has_colors)
      si_fetch_take_colors(sctx, fetch->block.views);

   si_fetch_describe_draw(sctx, in_shader, &fetch->block);
   upload_block(sctx);
   set_state_id(sctx, fetch->state_id);

   fetch->early_tests = has_tests && !in_shader;
   si_mark_atom_dirty(sctx, &sctx->atoms.s.db_render_state);

   if (fetch->block.state.shaded_samples)
      sctx->b.set_min_samples(&sctx->b, fetch->block.state.shaded_samples);
   sctx->b.bind_blend_state(&sctx->b, sctx->noop_blend);
   if (!fetch->early_tests)
      sctx->b.bind_depth_stencil_alpha_state(&sctx->b, sctx->noop_dsa);
   return saved;
}

static void
end_draw(struct si_context *sctx, const struct saved_state *saved)
{
   struct si_fetch_context *fetch = sctx->fetch;

   if (!saved->blend)
      return;

   sctx->b.set_min_samples(&sctx->b, saved->min_samples);
   sctx->b.bind_blend_state(&sctx->b, saved->blend);
   sctx->b.bind_depth_stencil_alpha_state(&sctx->b, saved->dsa);

   /* Only now, since the draw may have begun with blits for its textures, or with a flush. */
   fetch->has_colors = true;
   fetch->has_depth = saved->has_depth;
   fetch->flushes = sctx->num_gfx_cs_flushes;
   fetch->texture_changes = sctx->last_dirty_tex_counter;
}

uint32_t
si_fetch_emit_state(struct si_context *sctx, uint32_t db_shader_control)
{
   struct si_fetch_context *fetch = sctx->fetch;
   const bool at_sample = is_fetching(sctx) && fetch->block.state.shaded_samples;

   if (is_fetching(sctx))
      si_fetch_list_first_color(sctx);

   /* It is written while it differs from the preamble, and once more to restore it. */
   if (at_sample || fetch->position_at_sample) {
      radeon_begin(&sctx->gfx_cs);
      radeon_set_context_reg(sctx->gfx_level >= GFX12 ? R_028658_SPI_BARYC_CNTL
                                                      : R_0286E0_SPI_BARYC_CNTL,
                             S_0286E0_POS_FLOAT_LOCATION(at_sample ? POSITION_AT_SAMPLE : 0));
      radeon_end_update_context_roll();
      fetch->position_at_sample = at_sample;
   }

   if (!is_fetching(sctx))
      return db_shader_control;

   /* These are the two forms that any shader which writes memory gets. */
   db_shader_control &= C_02880C_Z_ORDER & C_02880C_EXEC_ON_HIER_FAIL &
                        C_02880C_DEPTH_BEFORE_SHADER & C_02880C_EXEC_ON_NOOP;
   if (!fetch->early_tests)
      return db_shader_control | S_02880C_Z_ORDER(V_02880C_LATE_Z) | S_02880C_EXEC_ON_HIER_FAIL(1);

   return db_shader_control | S_02880C_DEPTH_BEFORE_SHADER(1) |
          S_02880C_Z_ORDER(V_02880C_EARLY_Z_THEN_LATE_Z) | S_02880C_EXEC_ON_NOOP(1);
}

#define FOR_PIPELINE(table) (table)[!!sctx->shader.tes.cso][!!sctx->shader.gs.cso][sctx->ngg]

static void
draw_vbo(struct pipe_context *ctx, const struct pipe_draw_info *info, unsigned drawid_offset,
         const struct pipe_draw_indirect_info *indirect,
         const struct pipe_draw_start_count_bias *draws, unsigned num_draws)
{
   struct si_context *sctx = (struct si_context *)ctx;
   const struct saved_state saved = begin_draw(sctx);

   FOR_PIPELINE(sctx->fetch->draw_vbo)(ctx, info, drawid_offset, indirect, draws, num_draws);
   end_draw(sctx, &saved);
}

static void
draw_vertex_state(struct pipe_context *ctx, struct pipe_vertex_state *state, uint32_t mask,
                  struct pipe_draw_vertex_state_info info,
                  const struct pipe_draw_start_count_bias *draws, unsigned num_draws)
{
   struct si_context *sctx = (struct si_context *)ctx;
   const struct saved_state saved = begin_draw(sctx);

   FOR_PIPELINE(sctx->fetch->draw_vertex_state)(ctx, state, mask, info, draws, num_draws);
   end_draw(sctx, &saved);
}

static void
draw_mesh_tasks(struct pipe_context *ctx, const struct pipe_grid_info *info)
{
   struct si_context *sctx = (struct si_context *)ctx;
   const struct saved_state saved = begin_draw(sctx);

   sctx->fetch->real.draw_mesh_tasks(ctx, info);
   end_draw(sctx, &saved);
}

static void
launch_grid(struct pipe_context *ctx, const struct pipe_grid_info *info)
{
   struct si_context *sctx = (struct si_context *)ctx;

   si_fetch_end_run(sctx);
   sctx->fetch->real.launch_grid(ctx, info);
}

static void
set_framebuffer_state(struct pipe_context *ctx, const struct pipe_framebuffer_state *state)
{
   struct si_context *sctx = (struct si_context *)ctx;

   si_fetch_end_run(sctx);
   sctx->fetch->real.set_framebuffer_state(ctx, state);
}

static void
texture_barrier(struct pipe_context *ctx, unsigned flags)
{
   struct si_context *sctx = (struct si_context *)ctx;

   /* Fetch that is declared as not coherent is coherent all the same. */
   if (flags == PIPE_TEXTURE_BARRIER_FRAMEBUFFER)
      return;

   si_fetch_end_run(sctx);
   sctx->fetch->real.texture_barrier(ctx, flags);
}

bool
si_fetch_init_context(struct si_context *sctx)
{
   if (!sctx->is_gfx_queue || !si_fetch_is_enabled(sctx->screen))
      return true;

   struct si_fetch_context *fetch = sctx->fetch = CALLOC_STRUCT(si_fetch_context);
   if (!fetch)
      return false;

   memcpy(fetch->draw_vbo, sctx->draw_vbo, sizeof(fetch->draw_vbo));
   memcpy(fetch->draw_vertex_state, sctx->draw_vertex_state, sizeof(fetch->draw_vertex_state));
   for (unsigned i = 0; i < 8; i++) {
      sctx->draw_vbo[i / 4][i / 2 % 2][i % 2] = draw_vbo;
      sctx->draw_vertex_state[i / 4][i / 2 % 2][i % 2] = draw_vertex_state;
   }

   fetch->real = sctx->b;
   sctx->b.launch_grid = launch_grid;
   sctx->b.set_framebuffer_state = set_framebuffer_state;
   sctx->b.texture_barrier = texture_barrier;
   if (sctx->b.draw_mesh_tasks)
      sctx->b.draw_mesh_tasks = draw_mesh_tasks;
   return true;
}
