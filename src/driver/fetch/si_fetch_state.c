/* SPDX-License-Identifier: MIT */

#include "si_fetch_state.h"

#include "si_pipe.h"
#include "util/format/u_format.h"
#include "util/hash_table.h"
#include "util/set.h"
#include "util/u_viewport.h"

static struct si_texture *
depth_texture(const struct si_context *sctx)
{
   return (struct si_texture *)sctx->framebuffer.state.zsbuf.texture;
}

unsigned
si_fetch_depth_bits(const struct si_texture *tex)
{
   return util_format_get_component_bits(tex->db_render_format, UTIL_FORMAT_COLORSPACE_ZS, 0);
}

static bool
has_depth(const struct si_context *sctx)
{
   return depth_texture(sctx) &&
          util_format_has_depth(util_format_description(depth_texture(sctx)->buffer.b.b.format));
}

static bool
tests_depth(const struct si_context *sctx)
{
   const struct si_state_dsa *dsa = sctx->bound.dsa;

   return has_depth(sctx) && (dsa->depth_enabled || dsa->depth_bounds_enabled);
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

bool
si_fetch_has_advanced_equation(const struct si_context *sctx)
{
   return sctx->bound.blend->state.advanced_blend_func &&
          sctx->screen->b.caps.blend_equation_advanced;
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

static bool
passing_shows(const struct si_context *sctx)
{
   return (tests_depth(sctx) && sctx->bound.dsa->depth_write_enabled) ||
          (tests_stencil(sctx) && sctx->bound.dsa->stencil_write_enabled) || is_counting(sctx);
}

const char *
si_fetch_obstacle_to_early_tests(const struct si_context *sctx)
{
   const struct si_fetch_selector *shader = &sctx->shader.ps.cso->fetch;
   const struct si_state_dsa *dsa = sctx->bound.dsa;
   const struct si_state_rasterizer *rs = sctx->queued.named.rasterizer;

   if (shader->reads & ~SI_FETCH_COLORS)
      return "it reads depth or stencil";
   if (sctx->framebuffer.nr_samples > 1 && !shades_samples(sctx))
      return "multisampling is disabled on a multisampled framebuffer";
   if ((rs->poly_stipple_enable || rs->point_smooth) && passing_shows(sctx))
      return "polygon stipple or smooth points are drawn by the shader";
   if (shader->early_tests)
      return NULL;
   if ((shader->writes_depth && dsa->depth_enabled) ||
       (shader->writes_stencil && tests_stencil(sctx)))
      return "it writes the depth or the stencil reference";
   if (shader->writes_memory)
      return "it writes memory, and does not ask for early fragment tests";
   if (may_kill(sctx) && passing_shows(sctx))
      return "it can drop samples while depth or stencil is written, or a query counts them";
   return NULL;
}

static bool
stores_every_sample(const struct si_context *sctx, const struct pipe_resource *texture)
{
   return !texture || MAX2(texture->nr_storage_samples, 1) >= sctx->framebuffer.nr_samples;
}

bool
si_fetch_must_take_tests(struct si_context *sctx, enum mesa_prim mode)
{
   const struct si_state_rasterizer *rs = sctx->queued.named.rasterizer;
   const struct si_shader_selector *last = si_get_vs(sctx)->cso;
   const struct pipe_framebuffer_state *fb = &sctx->framebuffer.state;

   if (last && last->stage != MESA_SHADER_VERTEX)
      mode = last->info.rast_prim;

   bool must = (mode == MESA_PRIM_POINTS ? rs->point_smooth
                                         : !util_prim_is_lines(mode) && rs->poly_stipple_enable) &&
               passing_shows(sctx) &&
               (si_ps_shows_test_order(&sctx->bound.ps->info, sctx->bound.dsa->alpha_func) ||
                (shades_samples(sctx) && sctx->bound.blend->alpha_to_coverage));

   /* Shaders cannot store to EQAA surfaces. */
   for (unsigned i = 0; must && i < fb->nr_cbufs; i++)
      must = stores_every_sample(sctx, fb->cbufs[i].texture);
   return must && stores_every_sample(sctx, fb->zsbuf.texture);
}

static void
add_surface(struct si_fetch_state *state, unsigned surface, const struct pipe_resource *texture)
{
   state->surfaces |= BITFIELD_BIT(surface);
   state->layered |= texture->target != PIPE_TEXTURE_2D;

   /* Where 1D textures are allocated as 2D, their descriptors say so. */
   if (((const struct si_texture *)texture)->surface.u.gfx9.resource_type == RADEON_RESOURCE_1D)
      state->one_dimensional |= BITFIELD_BIT(surface);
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

static struct si_fetch_target
describe_target(const struct si_context *sctx, unsigned index, enum pipe_format format)
{
   const struct pipe_blend_state *blend = &sctx->bound.blend->state;
   const struct pipe_rt_blend_state *rt = &blend->rt[blend->independent_blend_enable ? index : 0];
   const struct util_format_description *desc = util_format_description(format);
   struct si_fetch_target target = {type_of(util_format_linear(format)),
                                    util_format_is_srgb(format), rt->colormask};

   if (blend->logicop_enable) {
      target.logic = target.type != SI_FETCH_FLOAT && !target.srgb;
      target.logic_func = target.logic ? blend->logicop_func : 0;
   } else if (si_fetch_has_advanced_equation(sctx) && target.type < SI_FETCH_UINT) {
      target.advanced_func = blend->advanced_blend_func;
   } else if (rt->blend_enable && target.type < SI_FETCH_UINT) {
      target.blend = true;
      target.rgb =
         (struct si_fetch_equation){rt->rgb_func, color_factor(rt->rgb_src_factor, format),
                                    color_factor(rt->rgb_dst_factor, format)};
      target.alpha =
         (struct si_fetch_equation){rt->alpha_func, rt->alpha_src_factor, rt->alpha_dst_factor};
   }

   /* A missing channel reads as the integer 0 or 1, which two bits of SNORM leave as it is. */
   for (unsigned c = 0; c < 4 && (target.logic || target.type == SI_FETCH_SNORM); c++)
      target.bits[c] =
         desc->swizzle[c] <= PIPE_SWIZZLE_W ? desc->channel[desc->swizzle[c]].size : 2;
   return target;
}

static void
describe_colors(const struct si_context *sctx, struct si_fetch_state *state,
                struct si_fetch_values *values)
{
   const struct pipe_framebuffer_state *fb = &sctx->framebuffer.state;
   const struct pipe_blend_state *blend = &sctx->bound.blend->state;
   const struct pipe_depth_stencil_alpha_state *dsa = &sctx->bound.dsa->state;

   for (unsigned i = 0; i < fb->nr_cbufs; i++) {
      if (fb->cbufs[i].texture) {
         add_surface(state, i, fb->cbufs[i].texture);
         state->targets[i] = describe_target(sctx, i, fb->cbufs[i].format);
      }
   }

   state->clamp_color = values->clamp_color = sctx->queued.named.rasterizer->clamp_fragment_color;
   state->alpha_to_coverage = shades_samples(sctx) && blend->alpha_to_coverage;
   state->alpha_to_one = sctx->queued.named.rasterizer->multisample_enable && blend->alpha_to_one;
   state->alpha_test = dsa->alpha_enabled;
   state->alpha_func = dsa->alpha_enabled ? dsa->alpha_func : 0;

   values->alpha_reference = dsa->alpha_ref_value;
   memcpy(values->blend_color, sctx->blend_color.color, sizeof(values->blend_color));
}

static float
to_stored_scale(double z, unsigned bits)
{
   return bits == 32 ? z : round(z * BITFIELD_MASK(bits));
}

/* A shader that cannot tell the viewports apart gets one range that holds them all. */
static void
describe_depth_ranges(const struct si_context *sctx, struct si_fetch_state *state,
                      float (*ranges)[2])
{
   const unsigned count = sctx->vs_writes_viewport_index ? SI_MAX_VIEWPORTS : 1;

   for (unsigned i = 0; i < count; i++) {
      util_viewport_zmin_zmax(&sctx->viewports.states[i], sctx->queued.named.rasterizer->clip_halfz,
                              &ranges[i][0], &ranges[i][1]);
      if (sctx->shader.ps.cso->fetch.reads_viewport) {
         state->many_viewports |= ranges[i][0] != ranges[0][0] || ranges[i][1] != ranges[0][1];
      } else {
         ranges[0][0] = MIN2(ranges[0][0], ranges[i][0]);
         ranges[0][1] = MAX2(ranges[0][1], ranges[i][1]);
      }
   }
}

static void
describe_depth(const struct si_context *sctx, struct si_fetch_state *state,
               struct si_fetch_values *values)
{
   const struct pipe_depth_stencil_alpha_state *dsa = &sctx->bound.dsa->state;

   state->depth_test = dsa->depth_enabled;
   state->depth_func = dsa->depth_enabled ? dsa->depth_func : 0;
   state->depth_write = dsa->depth_enabled && dsa->depth_writemask;
   state->depth_bounds = dsa->depth_bounds_test;

   describe_depth_ranges(sctx, state, values->depth_ranges);
   values->depth_bounds[0] = to_stored_scale(dsa->depth_bounds_min, state->depth_bits);
   values->depth_bounds[1] = to_stored_scale(dsa->depth_bounds_max, state->depth_bits);
}

static void
describe_stencil(const struct si_context *sctx, struct si_fetch_state *state,
                 struct si_fetch_values *values)
{
   const struct pipe_depth_stencil_alpha_state *dsa = &sctx->bound.dsa->state;

   state->stencil_test = true;
   state->stencil_write = sctx->bound.dsa->stencil_write_enabled;

   for (unsigned i = 0; i < 2; i++) {
      const unsigned side = dsa->stencil[i].enabled ? i : 0;
      const struct pipe_stencil_state *s = &dsa->stencil[side];

      state->faces[i] = (struct si_fetch_face){s->func, s->fail_op, s->zfail_op, s->zpass_op};
      values->stencil[i].reference = sctx->stencil_ref.state.ref_value[side];
      values->stencil[i].value_mask = s->valuemask;
      values->stencil[i].write_mask = s->writemask;
   }
}

void
si_fetch_describe_draw(const struct si_context *sctx, bool tests_in_shader,
                       struct si_fetch_state *state, struct si_fetch_values *values)
{
   const struct si_fetch_selector *shader = &sctx->shader.ps.cso->fetch;
   const struct pipe_resource *zs = sctx->framebuffer.state.zsbuf.texture;
   const unsigned samples = MAX2(sctx->framebuffer.nr_samples, 1);

   memset(state, 0, sizeof(*state));
   memset(values, 0, sizeof(*values));
   state->shaded_samples = shades_samples(sctx) ? samples : 0;
   state->further_samples = shades_samples(sctx) ? 0 : samples - 1;
   values->multisampled = samples > 1;
   describe_colors(sctx, state, values);

   if (!tests_in_shader)
      return;

   state->tests_early = shader->early_tests;
   state->kills = is_counting(sctx);

   if (tests_depth(sctx) || (has_depth(sctx) && shader->reads & BITFIELD_BIT(SI_FETCH_DEPTH))) {
      add_surface(state, SI_FETCH_DEPTH, zs);
      state->depth_bits = si_fetch_depth_bits(depth_texture(sctx));
   }
   if (tests_stencil(sctx) ||
       (sctx->framebuffer.has_stencil && shader->reads & BITFIELD_BIT(SI_FETCH_STENCIL)))
      add_surface(state, SI_FETCH_STENCIL, zs);

   if (tests_depth(sctx))
      describe_depth(sctx, state, values);
   if (tests_stencil(sctx))
      describe_stencil(sctx, state, values);
}

static uint32_t
hash_state(const void *state)
{
   return _mesa_hash_data(state, sizeof(struct si_fetch_state));
}

static bool
states_equal(const void *a, const void *b)
{
   return !memcmp(a, b, sizeof(struct si_fetch_state));
}

const struct si_fetch_state *
si_fetch_keep_state(struct si_shader_selector *sel, const struct si_fetch_state *state, bool *found)
{
   simple_mtx_lock(&sel->mutex);
   if (!sel->fetch.states)
      sel->fetch.states = _mesa_set_create(NULL, hash_state, states_equal);

   struct set_entry *entry = _mesa_set_search_or_add(sel->fetch.states, state, found);
   if (!*found)
      entry->key = ralloc_memdup(sel->fetch.states, state, sizeof(*state));

   const struct si_fetch_state *kept = entry->key;
   simple_mtx_unlock(&sel->mutex);
   return kept;
}
