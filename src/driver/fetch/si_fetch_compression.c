/* SPDX-License-Identifier: MIT */

/* Suspends the compression of a surface that shaders store to, until it is next cleared.
 *
 * Suspended DCC marks every block as uncompressed, and all writers leave it so. Readers need not
 * know, and it can resume at any time. HTILE is switched off, as for a small mipmap level: even an
 * expanded tile has a range of depths, which a shader would not keep up.
 */

#include "ac_descriptors.h"
#include "si_fetch_surfaces.h"
#include "si_pipe.h"

/* Every context then works its registers and descriptors out again. */
static void
announce_change(struct si_texture *tex)
{
   p_atomic_inc(&si_screen(tex->buffer.b.b.screen)->dirty_tex_counter);
}

bool
si_fetch_stores_compress(const struct si_context *sctx, struct si_texture *tex,
                         enum pipe_format format)
{
   struct si_screen *sscreen = sctx->screen;

   /* GFX12 has no decompression. */
   return sctx->gfx_level >= GFX12 ||
          (sscreen->always_allow_dcc_stores && !tex->is_depth && !tex->surface.fmask_offset &&
           ac_surface_supports_dcc_image_stores(sctx->gfx_level, &tex->surface) &&
           vi_dcc_formats_compatible(sscreen, tex->buffer.b.b.format, format));
}

void
si_fetch_suspend_dcc(struct si_context *sctx, struct si_texture *tex)
{
   if (tex->fetch.dcc_suspended)
      return;

   si_decompress_dcc(sctx, tex);

   /* Another process would compress it again, so there it lasts for one run. */
   if (!tex->buffer.b.is_shared) {
      tex->fetch.dcc_suspended = true;
      announce_change(tex);
   }
}

/* Before anything that may compress the texture, or needs the colour block to know its DCC. */
void
si_fetch_resume_dcc(struct si_texture *tex)
{
   if (unlikely(tex->fetch.dcc_suspended)) {
      tex->fetch.dcc_suspended = false;
      announce_change(tex);
   }
}

void
si_fetch_suspend_hiz(struct si_context *sctx, struct si_texture *tex)
{
   const unsigned levels = sctx->gfx_level >= GFX12
                              ? tex->surface.u.gfx9.zs.hiz.offset && !tex->gfx12_force_disable_hiz
                           : tex->surface.meta_offset ? tex->surface.num_meta_levels
                                                      : 0;
   if (!levels)
      return;

   if (sctx->gfx_level >= GFX12) {
      tex->gfx12_force_disable_hiz = true;
   } else {
      si_blit_decompress_zs_in_place(sctx, tex, BITFIELD_MASK(levels),
                                     tex->surface.has_stencil ? BITFIELD_MASK(levels) : 0, 0,
                                     util_max_layer(&tex->buffer.b.b, 0));
      tex->surface.num_meta_levels = 0;
      tex->depth_cleared_level_mask = tex->depth_cleared_level_mask_once = 0;
      tex->stencil_cleared_level_mask_once = 0;
   }
   tex->fetch.suspended_hiz_levels = levels;
   tex->fetch.hiz_was_suspended = true;
   announce_change(tex);
}

/* Leaves it as a new texture is. On GFX12 that has no valid ranges until all of it is cleared. */
static void
resume_hiz(struct si_context *sctx, const struct pipe_surface *surface)
{
   struct si_texture *tex = (struct si_texture *)surface->texture;

   if (sctx->gfx_level >= GFX12) {
      if (surface->texture->last_level || surface->first_layer ||
          surface->last_layer != util_max_layer(surface->texture, 0) || sctx->render_cond ||
          !sctx->screen->options.alt_hiz_logic)
         return;
      tex->gfx12_force_disable_hiz = false;
   } else {
      struct si_clear_info fill;

      si_init_buffer_clear(
         &fill, surface->texture, tex->surface.meta_offset, tex->surface.meta_size,
         tex->htile_stencil_disabled ? HTILE_Z_UNCOMPRESSED : HTILE_ZS_UNCOMPRESSED);
      si_barrier_before_image_fast_clear(sctx, SI_CLEAR_TYPE_HTILE);
      si_execute_clears(sctx, &fill, 1, false);
      si_barrier_after_image_fast_clear(sctx);
      tex->surface.num_meta_levels = tex->fetch.suspended_hiz_levels;
   }
   tex->fetch.suspended_hiz_levels = 0;
   announce_change(tex);
   si_check_dirty_buffers_textures(sctx);
}

void
si_fetch_before_clear(struct si_context *sctx, unsigned buffers)
{
   const struct pipe_framebuffer_state *fb = &sctx->framebuffer.state;

   u_foreach_bit (i, (buffers & PIPE_CLEAR_COLOR) / PIPE_CLEAR_COLOR0)
      si_fetch_resume_dcc((struct si_texture *)fb->cbufs[i].texture);

   if (buffers & PIPE_CLEAR_DEPTH &&
       ((struct si_texture *)fb->zsbuf.texture)->fetch.suspended_hiz_levels)
      resume_hiz(sctx, &fb->zsbuf);
}

void
si_fetch_update_depth_surface(struct si_context *sctx)
{
   const struct pipe_surface *surface = &sctx->framebuffer.state.zsbuf;
   struct si_texture *tex = (struct si_texture *)surface->texture;

   if (!tex || !tex->fetch.hiz_was_suspended)
      return;

   si_init_depth_surface(sctx);
   if (sctx->gfx_level >= GFX12) {
      sctx->framebuffer.gfx12_has_hiz =
         tex->surface.u.gfx9.zs.hiz.offset && !tex->gfx12_force_disable_hiz;
      si_mark_atom_dirty(sctx, &sctx->atoms.s.msaa_config);
   } else {
      sctx->framebuffer.DB_has_shader_readable_metadata |=
         vi_tc_compat_htile_enabled(tex, surface->level, PIPE_MASK_ZS);
   }
}
