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
                enum pipe_format format, bool stencil, unsigned dcc, uint32_t *descriptor)
{
   static const unsigned char swizzle[4] = {0, 1, 2, 3};
   const struct pipe_resource *res = surface->texture;
   struct si_texture *tex = (struct si_texture *)surface->texture;
   const unsigned level = surface->level;
   uint32_t fmask[8];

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
   const unsigned dcc = si_fetch_stores_compress(sctx, (struct si_texture *)surface->texture, raw)
                           ? SI_IMAGE_ACCESS_ALLOW_DCC_STORE
                           : SI_IMAGE_ACCESS_DCC_OFF;

   make_descriptor(sctx, surface, raw, stencil, dcc, view.raw);
   make_descriptor(sctx, surface, decoded, stencil, dcc, view.decoded);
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

static struct si_fetch_view
take_color(struct si_context *sctx, struct pipe_surface surface)
{
   struct si_texture *tex = (struct si_texture *)surface.texture;
   const enum pipe_format raw = util_format_snorm_to_sint(util_format_linear(surface.format));

   if (vi_dcc_enabled(tex, surface.level)) {
      if (!si_fetch_stores_compress(sctx, tex, raw))
         si_fetch_suspend_dcc(sctx, tex);
      si_mark_display_dcc_dirty(sctx, tex);
   }

   si_decompress_subresource(&sctx->b, surface.texture, PIPE_MASK_RGBA, surface.level, 0,
                             util_max_layer(surface.texture, surface.level), true);
   return make_view(sctx, &surface, raw, surface.format, false);
}

void
si_fetch_take_colors(struct si_context *sctx, struct si_fetch_view *views)
{
   const struct pipe_framebuffer_state *fb = &sctx->framebuffer.state;

   for (unsigned i = 0; i < fb->nr_cbufs; i++) {
      if (fb->cbufs[i].texture)
         views[i] = take_color(sctx, fb->cbufs[i]);
   }
   si_fetch_flush_colors(sctx);
}

void
si_fetch_take_depth(struct si_context *sctx, struct si_fetch_view *views)
{
   const struct pipe_surface surface = sctx->framebuffer.state.zsbuf;
   struct si_texture *tex = (struct si_texture *)surface.texture;
   const unsigned bits = si_fetch_depth_bits(tex);

   si_fetch_suspend_hiz(sctx, tex);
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
