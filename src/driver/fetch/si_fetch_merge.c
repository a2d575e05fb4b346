/* SPDX-License-Identifier: MIT */

/* The operations that follow a fragment shader, in their order, for one sample. */

#include "si_fetch_nir.h"

static bool
is_float(const struct si_fetch_builder *f, unsigned target)
{
   return f->state->targets[target].type < SI_FETCH_UINT;
}

static nir_def *
clamp(struct si_fetch_builder *f, unsigned target, nir_def *color)
{
   return f->state->clamp_color && is_float(f, target) ? nir_fsat(&f->b, color) : color;
}

static nir_def *
finish_color(struct si_fetch_builder *f, unsigned target, nir_def *color)
{
   color = clamp(f, target, color);
   if (f->state->alpha_to_one && is_float(f, target))
      color = nir_vector_insert_imm(&f->b, color, nir_imm_float(&f->b, 1), 3);
   return color;
}

nir_def *
si_fetch_smooth(struct si_fetch_builder *f, nir_def *color)
{
   nir_builder *b = &f->b;

   if (!f->smooths)
      return color;

   nir_def *alpha = nir_channel(b, color, 3);
   nir_def *clamps = nir_i2b(b, SI_FETCH_VALUE(f, clamp_color));
   nir_def *scaled = nir_fmul(b, nir_bcsel(b, clamps, nir_fsat(b, alpha), alpha),
                              si_fetch_component(f, SI_FETCH_RASTER, SI_FETCH_COVERAGE));

   return nir_vector_insert_imm(b, color, nir_bcsel(b, f->smooths, scaled, alpha), 3);
}

/* NULL if the shader has no output for it. */
static nir_def *
source_of(struct si_fetch_builder *f, unsigned target)
{
   if (!(f->shader->unchanged & BITFIELD_BIT(target)))
      return f->slots[SI_FETCH_COLOR + (f->shader->broadcasts ? 0 : target)];
   return is_float(f, target) ? si_fetch_smooth(f, f->decoded[target]) : f->decoded[target];
}

/* Whether the sample mask, alpha to coverage or the alpha test drop the sample. */
static nir_def *
is_dropped(struct si_fetch_builder *f)
{
   nir_builder *b = &f->b;
   const struct si_fetch_state *state = f->state;
   nir_def *sample = si_fetch_component(f, SI_FETCH_PLACE, SI_FETCH_SAMPLE);
   nir_def *color = source_of(f, 0), *dead = nir_imm_false(b);

   if (f->shader->writes_sample_mask && state->shaded_samples) {
      nir_def *mask = si_fetch_component(f, SI_FETCH_SCALARS, SI_FETCH_OUT_MASK);

      dead = nir_inot(b, nir_test_mask(b, nir_ushr(b, mask, sample), 1));
   }

   if (color && state->alpha_to_coverage) {
      nir_def *share =
         nir_fmul_imm(b, nir_fsat(b, nir_channel(b, color, 3)), state->shaded_samples);

      dead = nir_ior(b, dead, nir_flt(b, share, nir_fadd_imm(b, nir_u2f32(b, sample), 0.5)));
   }

   if (color && state->alpha_test) {
      nir_def *passes =
         si_fetch_compare(b, state->alpha_func, nir_channel(b, finish_color(f, 0, color), 3),
                          SI_FETCH_VALUE(f, alpha_reference));

      dead = nir_ior(b, dead, nir_inot(b, passes));
   }
   return dead;
}

static void
write_colors(struct si_fetch_builder *f)
{
   nir_def *second = f->slots[SI_FETCH_SECOND_SOURCE];

   if (second)
      second = finish_color(f, 0, second);

   u_foreach_bit (i, f->state->surfaces & SI_FETCH_COLORS) {
      const struct si_fetch_target *t = &f->state->targets[i];
      nir_def *source = source_of(f, i);

      if (!source || !t->colormask)
         continue;

      source = finish_color(f, i, source);
      if (source != f->decoded[i] || t->blend || t->advanced_func || t->logic)
         si_fetch_store_texel(f, i, si_fetch_merge_color(f, i, source, second));
   }
}

nir_def *
si_fetch_merge(struct si_fetch_builder *f, nir_def *passed, nir_def *discarded)
{
   nir_builder *b = &f->b;
   nir_def *writes = nir_inot(b, nir_ior(b, discarded, is_dropped(f)));

   if (!passed) {
      nir_push_if(b, writes);
      passed = si_fetch_test_depth(f);
      nir_pop_if(b, NULL);
      passed = writes = nir_if_phi(b, passed, writes);
   }

   nir_push_if(b, writes);
   write_colors(f);
   nir_pop_if(b, NULL);
   return passed;
}
