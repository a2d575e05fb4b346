/* SPDX-License-Identifier: MIT */

#include "si_fetch_state.h"

#include "si_pipe.h"
#include "util/format/u_format.h"
#include "util/u_viewport.h"

static struct si_texture *
depth_texture(const struct si_context *sctx)
{
   return (struct si_texture *)sctx->framebuffer.state.zsbuf.texture;
}

static bool
tests_depth(const struct si_context *sctx)
{
   const struct si_state_dsa *dsa = sctx->bound.dsa;

   return depth_texture(sctx) && (dsa->depth_enabled || dsa->depth_bounds_enabled) &&
          util_format_has_depth(util_format_description(depth_texture(sctx)->buffer.b.b.format));
}

static bool
tests_stencil(const struct si_context *sctx)
{
   return sctx->framebuffer.has_stencil && sctx->bound.dsa->stencil_enabled;
}

bool
si_fetch_has_tests(const struct si_context *sctx)
{
   return tests_depth(sctx) || tests_stencil(sctx);
}

static bool
is_counting(const struct si_context *sctx)
{
   return sctx->occlusion_query_mode != SI_OCCLUSION_QUERY_MODE_DISABLE &&
          !sctx->occlusion_queries_disabled;
}

static bool
shades_samples(const struct si_context *sctx)
{
   return sctx->framebuffer.nr_samples > 1 && sctx->queued.named.rasterizer->multisample_enable;
}

static bool
may_kill(const struct si_context *sctx)
{
   const struct si_fetch_selector *shader = &sctx->shader.ps.cso->fetch;

   return shader->discards || sctx->bound.dsa->alpha_func != PIPE_FUNC_ALWAYS ||
          (shades_samples(sctx) &&
           (shader->writes_sample_mask || sctx->bound.blend->alpha_to_coverage));
}

const char *
si_fetch_obstacle_to_early_tests(const struct si_context *sctx)
{
   const struct si_fetch_selector *shader = &sctx->shader.ps.cso->fetch;
   const struct si_state_dsa *dsa = sctx->bound.dsa;
   const struct si_state_rasterizer *rs = sctx->queued.named.rasterizer;
   const bool passing_shows = (tests_depth(sctx) && dsa->depth_write_enabled) ||
                              (tests_stencil(sctx) && dsa->stencil_write_enabled) ||
                              is_counting(sctx);

   if (!si_fetch_has_tests(sctx))
      return NULL;
   if (sctx->framebuffer.nr_samples > 1 && !shades_samples(sctx))
      return "multisampling is disabled on a multisampled framebuffer";
   if ((rs->poly_stipple_enable || rs->point_smooth) && passing_shows)
      return "polygon stipple or smooth points are drawn by the shader";
   if (shader->early_tests)
      return NULL;
   if ((shader->writes_depth && dsa->depth_enabled) ||
       (shader->writes_stencil && tests_stencil(sctx)))
      return "it writes the depth or the stencil reference";
   if (shader->writes_memory)
      return "it writes memory, and does not ask for early fragment tests";
   if (may_kill(sctx) && passing_shows)
      return "it can drop samples while depth or stencil is written, or a query counts them";
   return NULL;
}

static enum si_fetch_shape
shape_of(const struct pipe_resource *texture)
{
   if (texture->nr_samples > 1)
      return SI_FETCH_MULTISAMPLED;

   /* Where 1D textures are allocated as 2D, their descriptors say so. */
   return ((const struct si_texture *)texture)->surface.u.gfx9.resource_type == RADEON_RESOURCE_1D
             ? SI_FETCH_1D
             : SI_FETCH_2D;
}

static enum si_fetch_type
type_of(enum pipe_format format)
{
   return util_format_is_pure_uint(format)   ? SI_FETCH_UINT
          : util_format_is_pure_sint(format) ? SI_FETCH_SINT
          : util_format_is_snorm(format)     ? SI_FETCH_SNORM
          : util_format_is_unorm(format)     ? SI_FETCH_UNORM
                                             : SI_FETCH_FLOAT;
}

/* Intensity loads as alpha too, but the colour block takes 1. */
static enum pipe_blendfactor
color_factor(enum pipe_blendfactor factor, enum pipe_format format)
{
   if (!util_format_is_intensity(format))
      return factor;
   return factor == PIPE_BLENDFACTOR_SRC_ALPHA_SATURATE ? PIPE_BLENDFACTOR_ZERO
                                                        : util_blend_dst_alpha_to_one(factor);
}

static struct si_fetch_equation
equation_of(unsigned func, unsigned src_factor, unsigned dst_factor)
{
   if (func == PIPE_BLEND_MIN || func == PIPE_BLEND_MAX)
      return (struct si_fetch_equation){func, PIPE_BLENDFACTOR_ONE, PIPE_BLENDFACTOR_ONE};
   return (struct si_fetch_equation){func, src_factor, dst_factor};
}

static struct si_fetch_target
describe_target(const struct pipe_blend_state *blend, unsigned index, enum pipe_format format)
{
   const struct pipe_rt_blend_state *rt = &blend->rt[blend->independent_blend_enable ? index : 0];
   const struct util_format_description *desc = util_format_description(format);
   struct si_fetch_target target = {type_of(util_format_linear(format)),
                                    util_format_is_srgb(format), rt->colormask};

   if (blend->logicop_enable) {
      target.logic = target.type != SI_FETCH_FLOAT && !target.srgb;
   } else if (rt->blend_enable && target.type < SI_FETCH_UINT) {
      target.blend = true;
      target.equations[0] = equation_of(rt->rgb_func, color_factor(rt->rgb_src_factor, format),
                                        color_factor(rt->rgb_dst_factor, format));
      target.equations[1] = equation_of(rt->alpha_func, rt->alpha_src_factor, rt->alpha_dst_factor);
   }

   /* A missing channel reads as the integer 0 or 1, which two bits of SNORM leave as it is. */
   for (unsigned c = 0; c < 4 && (target.logic || target.type == SI_FETCH_SNORM); c++)
      target.bits[c] =
         desc->swizzle[c] <= PIPE_SWIZZLE_W ? desc->channel[desc->swizzle[c]].size : 2;
   return target;
}

static void
describe_colors(const struct si_context *sctx, struct si_fetch_block *block)
{
   const struct pipe_framebuffer_state *fb = &sctx->framebuffer.state;
   const struct pipe_blend_state *blend = &sctx->bound.blend->state;
   const struct pipe_depth_stencil_alpha_state *dsa = &sctx->bound.dsa->state;
   struct si_fetch_state *state = &block->state;

   for (unsigned i = 0; i < fb->nr_cbufs; i++) {
      if (fb->cbufs[i].texture) {
         state->last_target = i;
         state->shapes[i] = shape_of(fb->cbufs[i].texture);
         state->targets[i] = describe_target(blend, i, fb->cbufs[i].format);
      }
   }

   state->clamp_color = sctx->queued.named.rasterizer->clamp_fragment_color;
   state->alpha_to_coverage = shades_samples(sctx) && blend->alpha_to_coverage;
   state->alpha_to_one = sctx->queued.named.rasterizer->multisample_enable && blend->alpha_to_one;
   state->alpha_test = dsa->alpha_enabled;
   state->alpha_func = dsa->alpha_enabled ? dsa->alpha_func : 0;
   state->logic_func = blend->logicop_enable ? blend->logicop_func : 0;

   block->values.alpha_reference = dsa->alpha_ref_value;
   memcpy(block->values.blend_color, sctx->blend_color.color, sizeof(block->values.blend_color));
}

static float
to_stored_scale(double z, unsigned bits)
{
   return bits == 32 ? z : round(z * BITFIELD_MASK(bits));
}

/* A shader that cannot tell the viewports apart gets one range that holds them all. */
static void
describe_depth_ranges(const struct si_context *sctx, struct si_fetch_block *block)
{
   float(*ranges)[2] = block->values.depth_ranges;
   const unsigned count = sctx->vs_writes_viewport_index ? SI_MAX_VIEWPORTS : 1;

   block->state.many_viewports = count > 1 && sctx->shader.ps.cso->fetch.reads_viewport;

   for (unsigned i = 0; i < count; i++) {
      util_viewport_zmin_zmax(&sctx->viewports.states[i], sctx->queued.named.rasterizer->clip_halfz,
                              &ranges[i][0], &ranges[i][1]);
      if (!block->state.many_viewports) {
         ranges[0][0] = MIN2(ranges[0][0], ranges[i][0]);
         ranges[0][1] = MAX2(ranges[0][1], ranges[i][1]);
      }
   }
}

static void
describe_depth(const struct si_context *sctx, struct si_fetch_block *block)
{
   const struct pipe_depth_stencil_alpha_state *dsa = &sctx->bound.dsa->state;
   const struct si_texture *tex = depth_texture(sctx);
   struct si_fetch_state *state = &block->state;

   state->shapes[SI_FETCH_DEPTH] = shape_of(&tex->buffer.b.b);
   state->depth_bits =
      util_format_get_component_bits(tex->db_render_format, UTIL_FORMAT_COLORSPACE_ZS, 0);
   state->depth_test = dsa->depth_enabled;
   state->depth_func = dsa->depth_enabled ? dsa->depth_func : 0;
   state->depth_write = dsa->depth_enabled && dsa->depth_writemask;
   state->depth_bounds = dsa->depth_bounds_test;

   describe_depth_ranges(sctx, block);
   block->values.depth_bounds[0] = to_stored_scale(dsa->depth_bounds_min, state->depth_bits);
   block->values.depth_bounds[1] = to_stored_scale(dsa->depth_bounds_max, state->depth_bits);
}

static void
describe_stencil(const struct si_context *sctx, struct si_fetch_block *block)
{
   const struct pipe_depth_stencil_alpha_state *dsa = &sctx->bound.dsa->state;

   block->state.shapes[SI_FETCH_STENCIL] = shape_of(&depth_texture(sctx)->buffer.b.b);
   block->state.stencil_write = sctx->bound.dsa->stencil_write_enabled;

   for (unsigned i = 0; i < 2; i++) {
      const unsigned side = dsa->stencil[i].enabled ? i : 0;
      const struct pipe_stencil_state *s = &dsa->stencil[side];

      block->state.faces[i] = (struct si_fetch_face){s->func, s->fail_op, s->zfail_op, s->zpass_op};
      block->values.stencil[i].reference = sctx->stencil_ref.state.ref_value[side];
      block->values.stencil[i].value_mask = s->valuemask;
      block->values.stencil[i].write_mask = s->writemask;
   }
}

static bool
is_layered(const struct pipe_framebuffer_state *fb)
{
   for (unsigned i = 0; i <= fb->nr_cbufs; i++) {
      const struct pipe_resource *texture =
         i < fb->nr_cbufs ? fb->cbufs[i].texture : fb->zsbuf.texture;

      if (texture && texture->target != PIPE_TEXTURE_2D)
         return true;
   }
   return false;
}

void
si_fetch_describe_draw(const struct si_context *sctx, bool tests_in_shader,
                       struct si_fetch_block *block)
{
   const unsigned samples = MAX2(sctx->framebuffer.nr_samples, 1);

   memset(block, 0, offsetof(struct si_fetch_block, views));
   block->state.shaded_samples = shades_samples(sctx) ? samples : 0;
   block->state.further_samples = shades_samples(sctx) ? 0 : samples - 1;
   block->state.layered = is_layered(&sctx->framebuffer.state);
   block->state.kills = is_counting(sctx);

   describe_colors(sctx, block);
   if (tests_in_shader && tests_depth(sctx))
      describe_depth(sctx, block);
   if (tests_in_shader && tests_stencil(sctx))
      describe_stencil(sctx, block);
}
