/* SPDX-License-Identifier: MIT */

#include "si_fetch_surfaces.h"

#include "si_fetch_state.h"
#include "si_pipe.h"
#include "util/format/u_format.h"

void
si_fetch_reset_views(struct si_fetch_view *views)
{
   for (unsigned i = 0; i < SI_FETCH_SURFACES; i++)
      views[i] = (struct si_fetch_view){.decoded[3] = S_008F1C_TYPE(V_008F1C_SQ_RSRC_IMG_1D)};
}

/* It has all layers, since not every chip honours the first layer of a 3D image. */
static void
make_descriptor(struct si_context *sctx, const struct pipe_surface *surface,
                enum pipe_format format, bool stencil, uint32_t *descriptor)
{
   static const unsigned char swizzle[4] = {0, 1, 2, 3};
   const struct pipe_resource *res = surface->texture;
   struct si_texture *tex = (struct si_texture *)surface->texture;
   const unsigned level = surface->level;
   uint32_t fmask[8];

   /* GFX12 has no decompression. A shader there has to know that the memory is compressed. */
   const unsigned dcc = sctx->gfx_level < GFX12 ? SI_IMAGE_ACCESS_DCC_OFF : 0;

   si_make_texture_descriptor(sctx->screen, tex, false, res->target, format, swizzle, level, level,
                              0, util_max_layer(res, level), res->width0, res->height0, res->depth0,
                              false, descriptor, fmask);
   si_set_mutable_tex_desc_fields(sctx->screen, tex, &tex->surface.u.legacy.level[level], level,
                                  level, 1, stencil, PIPE_IMAGE_ACCESS_READ_WRITE | dcc,
                                  descriptor);
}

static struct si_fetch_view
make_view(struct si_context *sctx, const struct pipe_surface *surface, enum pipe_format raw,
          enum pipe_format decoded, bool stencil)
{
   struct si_fetch_view view = {
      .first_layer = surface->first_layer,
      .further_layers = surface->last_layer - surface->first_layer,
   };

   make_descriptor(sctx, surface, raw, stencil, view.raw);
   make_descriptor(sctx, surface, decoded, stencil, view.decoded);
   return view;
}

void
si_fetch_flush_colors(struct si_context *sctx)
{
   si_make_CB_shader_coherent(sctx, sctx->framebuffer.nr_samples, true, false);
   si_set_barrier_flags(sctx, SI_BARRIER_SYNC_PS | SI_BARRIER_SYNC_CS);
}

void
si_fetch_flush_depth(struct si_context *sctx)
{
   si_make_DB_shader_coherent(sctx, sctx->framebuffer.nr_samples, true, true);
   si_set_barrier_flags(sctx, SI_BARRIER_SYNC_PS | SI_BARRIER_SYNC_CS);
}

static void
decompress_color(struct si_context *sctx, struct si_texture *tex, unsigned level)
{
   struct pipe_resource *res = &tex->buffer.b.b;

   /* What another process may use keeps its DCC, with every block marked as uncompressed. */
   if (vi_dcc_enabled(tex, level) && !si_texture_disable_dcc(sctx, tex)) {
      si_decompress_dcc(sctx, tex);
      tex->displayable_dcc_dirty = true;
   }

   si_decompress_subresource(&sctx->b, res, PIPE_MASK_RGBA, level, 0, util_max_layer(res, level),
                             true);
}

void
si_fetch_take_colors(struct si_context *sctx, struct si_fetch_view *views)
{
   const struct pipe_framebuffer_state *fb = &sctx->framebuffer.state;

   for (unsigned i = 0; i < fb->nr_cbufs; i++) {
      const struct pipe_surface surface = fb->cbufs[i];

      if (surface.texture) {
         decompress_color(sctx, (struct si_texture *)surface.texture, surface.level);
         views[i] = make_view(sctx, &surface, util_format_snorm_to_sint(util_format_linear(surface.format)), surface.format, false);
      }
   }
   si_fetch_flush_colors(sctx);
}

/* For good, since even an expanded tile has a range of depths that the shader would not keep up.
 * A texture that is shared has neither kind.
 */
static bool
drop_hierarchical_depth(struct si_context *sctx, struct si_texture *tex)
{
   if (sctx->gfx_level >= GFX12) {
      const bool had = tex->surface.u.gfx9.zs.hiz.offset && !tex->gfx12_force_disable_hiz;

      tex->gfx12_force_disable_hiz = true;
      return had;
   }

   if (!tex->surface.meta_offset)
      return false;

   const unsigned levels = BITFIELD_MASK(tex->surface.num_meta_levels);
   si_blit_decompress_zs_in_place(sctx, tex, levels, tex->surface.has_stencil ? levels : 0, 0,
                                  util_max_layer(&tex->buffer.b.b, 0));

   tex->surface.meta_offset = 0;
   tex->surface.num_meta_levels = 0;
   tex->tc_compatible_htile = tex->enable_tc_compatible_htile_next_clear = false;
   tex->depth_cleared_level_mask = tex->stencil_cleared_level_mask_once = 0;
   tex->depth_cleared_level_mask_once = 0;
   return true;
}

void
si_fetch_take_depth(struct si_context *sctx, struct si_fetch_view *views)
{
   const struct pipe_surface surface = sctx->framebuffer.state.zsbuf;
   struct si_texture *tex = (struct si_texture *)surface.texture;
   const unsigned bits = si_fetch_depth_bits(tex);

   /* Every context then works its registers and descriptors out again. */
   if (drop_hierarchical_depth(sctx, tex))
      p_atomic_inc(&sctx->screen->dirty_tex_counter);

   views[SI_FETCH_DEPTH] =
      make_view(sctx, &surface, bits == 16 ? PIPE_FORMAT_R16_UINT : PIPE_FORMAT_R32_UINT,
                bits == 16   ? PIPE_FORMAT_Z16_UNORM
                : bits == 24 ? PIPE_FORMAT_Z24X8_UNORM
                             : PIPE_FORMAT_Z32_FLOAT,
                false);
   if (tex->surface.has_stencil) {
      views[SI_FETCH_STENCIL] =
         make_view(sctx, &surface, PIPE_FORMAT_R8_UINT, PIPE_FORMAT_R8_UINT, true);
   }
   si_fetch_flush_depth(sctx);
}
