/* SPDX-License-Identifier: MIT */

/* The work of the colour block, in the shader. Images convert to the format, but for sRGB and
 * SNORM.
 */

#include "nir_format_convert.h"
#include "si_fetch_nir.h"

static nir_def *
has_type(struct si_fetch_builder *f, nir_def *target, enum si_fetch_type type)
{
   return nir_ieq_imm(&f->b, SI_FETCH_TARGET(f, target, type, 1), type);
}

static nir_def *
convert_if_srgb(struct si_fetch_builder *f, nir_def *target, nir_def *color,
                nir_def *(*convert)(nir_builder *, nir_def *))
{
   nir_builder *b = &f->b;

   nir_push_if(b, nir_i2b(b, SI_FETCH_TARGET(f, target, srgb, 1)));
   nir_def *converted = nir_vector_insert_imm(b, convert(b, color), nir_channel(b, color, 3), 3);
   nir_pop_if(b, NULL);
   return nir_if_phi(b, converted, color);
}

static nir_def *
clamp_signed(nir_builder *b, nir_def *color)
{
   return nir_fclamp(b, color, nir_imm_float(b, -1), nir_imm_float(b, 1));
}

static nir_def *
spare_bits(struct si_fetch_builder *f, nir_def *target)
{
   return nir_isub_imm(&f->b, 32, SI_FETCH_TARGET(f, target, bits, 4));
}

static nir_def *
largest_integer(struct si_fetch_builder *f, nir_def *target, bool is_signed)
{
   nir_builder *b = &f->b;

   return nir_u2f32(b,
                    nir_ushr(b, nir_imm_int(b, is_signed ? INT32_MAX : -1), spare_bits(f, target)));
}

static nir_def *
to_integer(struct si_fetch_builder *f, nir_def *target, nir_def *color, bool is_signed)
{
   nir_builder *b = &f->b;

   color = is_signed ? clamp_signed(b, color) : nir_fsat(b, color);
   return nir_f2i32(b,
                    nir_fround_even(b, nir_fmul(b, color, largest_integer(f, target, is_signed))));
}

nir_def *
si_fetch_decode_color(struct si_fetch_builder *f, nir_def *target, nir_def *texel)
{
   nir_builder *b = &f->b;

   nir_push_if(b, has_type(f, target, SI_FETCH_SNORM));
   nir_def *scaled =
      clamp_signed(b, nir_fdiv(b, nir_i2f32(b, texel), largest_integer(f, target, true)));
   nir_pop_if(b, NULL);
   return convert_if_srgb(f, target, nir_if_phi(b, scaled, texel), nir_format_srgb_to_linear);
}

static nir_def *
clamp_to_type(struct si_fetch_builder *f, nir_def *target, nir_def *color)
{
   nir_builder *b = &f->b;

   color = nir_bcsel(b, has_type(f, target, SI_FETCH_SNORM), clamp_signed(b, color), color);
   return nir_bcsel(b, has_type(f, target, SI_FETCH_UNORM), nir_fsat(b, color), color);
}

struct operands {
   nir_def *source, *second_source, *destination, *constant;
};

static nir_def *
weigh(nir_builder *b, const struct operands *in, nir_def *color, unsigned c, nir_def *factor)
{
   nir_def *one = nir_imm_float(b, 1);
   nir_def *source_alpha = nir_channel(b, in->source, 3);
   nir_def *destination_alpha = nir_channel(b, in->destination, 3);
   nir_def *const weights[] = {
      [PIPE_BLENDFACTOR_SRC_COLOR] = nir_channel(b, in->source, c),
      [PIPE_BLENDFACTOR_SRC_ALPHA] = source_alpha,
      [PIPE_BLENDFACTOR_DST_ALPHA] = destination_alpha,
      [PIPE_BLENDFACTOR_DST_COLOR] = nir_channel(b, in->destination, c),
      [PIPE_BLENDFACTOR_SRC_ALPHA_SATURATE] =
         c == 3 ? one : nir_fmin(b, source_alpha, nir_fsub(b, one, destination_alpha)),
      [PIPE_BLENDFACTOR_CONST_COLOR] = nir_channel(b, in->constant, c),
      [PIPE_BLENDFACTOR_CONST_ALPHA] = nir_channel(b, in->constant, 3),
      [PIPE_BLENDFACTOR_SRC1_COLOR] = nir_channel(b, in->second_source, c),
      [PIPE_BLENDFACTOR_SRC1_ALPHA] = nir_channel(b, in->second_source, 3),
   };
   nir_def *plain = nir_iand_imm(b, factor, ~PIPE_BLENDFACTOR_INVERT_BIT), *weight = one;

   for (unsigned i = PIPE_BLENDFACTOR_SRC_COLOR; i < ARRAY_SIZE(weights); i++)
      weight = nir_bcsel(b, nir_ieq_imm(b, plain, i), weights[i], weight);

   weight = nir_bcsel(b, nir_ine(b, plain, factor), nir_fsub(b, one, weight), weight);

   /* A factor of zero leaves out even what is not finite. */
   return nir_bcsel(b, nir_ieq_imm(b, factor, PIPE_BLENDFACTOR_ZERO), nir_imm_float(b, 0),
                    nir_fmul(b, nir_channel(b, color, c), weight));
}

static nir_def *
apply_equations(struct si_fetch_builder *f, nir_def *target, const struct operands *in)
{
   nir_builder *b = &f->b;
   nir_def *channels[4];

   for (unsigned c = 0; c < 4; c++) {
      nir_def *equation = SI_FETCH_TARGET(f, target, equations[c == 3], 3);
      nir_def *s = weigh(b, in, in->source, c, nir_channel(b, equation, 1));
      nir_def *d = weigh(b, in, in->destination, c, nir_channel(b, equation, 2));
      nir_def *const results[] = {
         [PIPE_BLEND_SUBTRACT] = nir_fsub(b, s, d),
         [PIPE_BLEND_REVERSE_SUBTRACT] = nir_fsub(b, d, s),
         [PIPE_BLEND_MIN] = nir_fmin(b, s, d),
         [PIPE_BLEND_MAX] = nir_fmax(b, s, d),
      };

      channels[c] = nir_fadd(b, s, d);
      for (unsigned i = PIPE_BLEND_SUBTRACT; i < ARRAY_SIZE(results); i++) {
         channels[c] =
            nir_bcsel(b, nir_ieq_imm(b, nir_channel(b, equation, 0), i), results[i], channels[c]);
      }
   }
   return nir_vec(b, channels, 4);
}

static nir_def *
blend(struct si_fetch_builder *f, nir_def *target, nir_def *source, nir_def *second_source,
      nir_def *texel)
{
   const struct operands in = {
      clamp_to_type(f, target, source),
      clamp_to_type(f, target, second_source),
      si_fetch_decode_color(f, target, texel),
      clamp_to_type(f, target, SI_FETCH_FIELDS(f, values.blend_color, 4)),
   };

   return apply_equations(f, target, &in);
}

/* nir_color_logicop needs the state to be known, and takes the channels in the order of memory. */
static nir_def *
apply_logic(struct si_fetch_builder *f, nir_def *target, nir_def *source, nir_def *texel)
{
   nir_builder *b = &f->b;
   nir_def *unorm = has_type(f, target, SI_FETCH_UNORM), *spare = spare_bits(f, target);
   nir_def *is_signed =
      nir_ior(b, has_type(f, target, SI_FETCH_SNORM), has_type(f, target, SI_FETCH_SINT));
   nir_def *operands[2] = {source, texel};
   nir_def *result = nir_imm_zero(b, 4, 32);

   for (unsigned i = 0; i < 2; i++)
      operands[i] = nir_bcsel(b, unorm, to_integer(f, target, operands[i], false), operands[i]);

   /* The function's number is its truth table. */
   for (unsigned row = 0; row < 4; row++) {
      nir_def *match = nir_iand(b, row & 2 ? operands[0] : nir_inot(b, operands[0]),
                                row & 1 ? operands[1] : nir_inot(b, operands[1]));
      nir_def *holds = nir_test_mask(b, SI_FETCH_STATE(f, logic_func), BITFIELD_BIT(row));

      result = nir_bcsel(b, holds, nir_ior(b, result, match), result);
   }

   result = nir_ishl(b, result, spare);
   result = nir_bcsel(b, is_signed, nir_ishr(b, result, spare), nir_ushr(b, result, spare));
   return nir_bcsel(b, unorm, nir_fdiv(b, nir_i2f32(b, result), largest_integer(f, target, false)),
                    result);
}

nir_def *
si_fetch_merge_color(struct si_fetch_builder *f, nir_def *target, nir_def *source,
                     nir_def *second_source, nir_def *texel)
{
   nir_builder *b = &f->b;

   nir_push_if(b, nir_i2b(b, SI_FETCH_TARGET(f, target, blend, 1)));
   nir_def *blended = blend(f, target, source, second_source, texel);
   nir_pop_if(b, NULL);
   source = nir_if_phi(b, blended, source);

   nir_push_if(b, has_type(f, target, SI_FETCH_SNORM));
   nir_def *integer = to_integer(f, target, source, true);
   nir_pop_if(b, NULL);
   source = nir_if_phi(b, integer, source);

   nir_push_if(b, nir_i2b(b, SI_FETCH_TARGET(f, target, logic, 1)));
   nir_def *combined = apply_logic(f, target, source, texel);
   nir_pop_if(b, NULL);
   source = nir_if_phi(b, combined, source);

   source = convert_if_srgb(f, target, source, nir_format_linear_to_srgb);

   nir_def *mask = SI_FETCH_TARGET(f, target, colormask, 1);
   nir_def *written = nir_ine_imm(b, nir_iand(b, mask, nir_imm_ivec4(b, 1, 2, 4, 8)), 0);
   return nir_bcsel(b, written, source, texel);
}
