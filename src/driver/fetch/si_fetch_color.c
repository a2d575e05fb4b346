/* SPDX-License-Identifier: MIT */

/* The work of the colour block, in the shader. Stores convert to the format, but for sRGB and
 * SNORM.
 */

#include "nir_format_convert.h"
#include "nir_lower_blend.h"
#include "si_fetch_nir.h"

static bool
replace_blend_color(nir_builder *b, nir_intrinsic_instr *intr, void *color)
{
   if (intr->intrinsic != nir_intrinsic_load_blend_const_color_rgba)
      return false;

   nir_def_replace(&intr->def, color);
   return true;
}

static nir_def *
blend(struct si_fetch_builder *f, const struct si_fetch_target *t, nir_def *source,
      nir_def *second_source, nir_def *destination)
{
   nir_builder *b = &f->b;
   nir_def *color = SI_FETCH_VALUES(f, blend_color, 4);

   /* The format only says what to clamp to. A load has filled in the channels that it lacks. */
   const nir_lower_blend_rt rt = {
      .format = t->type == SI_FETCH_UNORM   ? PIPE_FORMAT_R8G8B8A8_UNORM
                : t->type == SI_FETCH_SNORM ? PIPE_FORMAT_R8G8B8A8_SNORM
                                            : PIPE_FORMAT_R32G32B32A32_FLOAT,
      .rgb = {t->rgb.func, t->rgb.src_factor, t->rgb.dst_factor},
      .alpha = {t->alpha.func, t->alpha.src_factor, t->alpha.dst_factor},
   };
   nir_def *result = nir_color_blend(b, source, second_source, destination, &rt, false);

   nir_function_intrinsics_pass(b->impl, replace_blend_color, nir_metadata_none, color);
   return result;
}

static nir_def *
blend_advanced(nir_builder *b, const struct si_fetch_target *t, nir_def *source,
               nir_def *destination)
{
   const nir_lower_blend_options options = {
      .rt[0] = {.blend_mode = t->advanced_func,
                .src_premultiplied = true,
                .dst_premultiplied = true,
                .overlap = PIPE_BLEND_OVERLAP_UNCORRELATED},
   };

   if (t->type != SI_FETCH_FLOAT) {
      source = nir_fclamp(b, source, nir_imm_float(b, t->type == SI_FETCH_SNORM ? -1 : 0),
                          nir_imm_float(b, 1));
   }
   return nir_blend_advanced(b, &options, 0, source, destination);
}

/* nir_color_logicop takes the channels in the order of memory, and loses the lowest SNORM value. */
static nir_def *
apply_logic(nir_builder *b, const struct si_fetch_target *t, const unsigned *bits, nir_def *source,
            nir_def *texel)
{
   nir_def *result = nir_imm_zero(b, 4, 32);

   if (t->type == SI_FETCH_UNORM) {
      source = nir_format_float_to_unorm(b, source, bits);
      texel = nir_format_float_to_unorm(b, texel, bits);
   }

   /* The function's number is its truth table. */
   u_foreach_bit (row, t->logic_func) {
      result = nir_ior(
         b, result,
         nir_iand(b, row & 2 ? source : nir_inot(b, source), row & 1 ? texel : nir_inot(b, texel)));
   }

   if (t->type == SI_FETCH_SNORM || t->type == SI_FETCH_SINT)
      return nir_format_sign_extend_ivec(b, result, bits);

   result = nir_format_mask_uvec(b, result, bits);
   return t->type == SI_FETCH_UNORM ? nir_format_unorm_to_float(b, result, bits) : result;
}

nir_def *
si_fetch_merge_color(struct si_fetch_builder *f, unsigned target, nir_def *source,
                     nir_def *second_source)
{
   nir_builder *b = &f->b;
   const struct si_fetch_target *t = &f->state->targets[target];
   const unsigned bits[] = {t->bits[0], t->bits[1], t->bits[2], t->bits[3]};

   if (t->advanced_func)
      source = blend_advanced(b, t, source, f->decoded[target]);
   if (t->blend)
      source = blend(f, t, source, second_source, f->decoded[target]);
   if (t->type == SI_FETCH_SNORM)
      source = nir_format_float_to_snorm(b, source, bits);
   if (t->logic)
      source = apply_logic(b, t, bits, source, f->raw[target]);
   if (t->srgb) {
      source = nir_vector_insert_imm(b, nir_format_linear_to_srgb(b, source),
                                     nir_channel(b, source, 3), 3);
   }
   return nir_color_mask(b, source, f->raw[target], t->colormask);
}
