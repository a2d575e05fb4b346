/* SPDX-License-Identifier: MIT */

#include "si_fetch_nir.h"

#define TEXEL_ACCESS (ACCESS_COHERENT | ACCESS_FMASK_LOWERED_AMD)

nir_def *
si_fetch_load_field(struct si_fetch_builder *f, unsigned offset, unsigned count)
{
   nir_builder *b = &f->b;

   if (!f->known || offset >= sizeof(*f->known)) {
      return nir_load_ubo(b, count, 32, f->block, nir_imm_int(b, offset), .align_mul = 4,
                          .access = ACCESS_CAN_SPECULATE, .range = ~0);
   }

   nir_const_value values[4] = {0};
   for (unsigned i = 0; i < count; i++)
      values[i].u32 = ((const uint32_t *)f->known)[offset / 4 + i];
   return nir_build_imm(b, count, 32, values);
}

/* Loads if there is no texel to store. */
static nir_def *
access_shape(struct si_fetch_builder *f, unsigned surface, enum si_fetch_shape shape,
             nir_def *sample, nir_def *texel)
{
   nir_builder *b = &f->b;
   nir_def *descriptor = SI_FETCH_FIELDS(f, views[surface].descriptor, 8);
   const bool layered = !f->known || f->known->layered;
   nir_def *zero = nir_imm_int(b, 0);
   nir_def *layer =
      !layered
         ? zero
         : nir_iadd(b, SI_FETCH_FIELDS(f, views[surface].first_layer, 1),
                    nir_umin(b, f->layer, SI_FETCH_FIELDS(f, views[surface].further_layers, 1)));
   nir_def *second = shape == SI_FETCH_1D ? layer : nir_channel(b, f->pixel, 1);
   nir_def *coord = nir_vec4(b, nir_channel(b, f->pixel, 0), second, layer, nir_undef(b, 1, 32));
   const enum glsl_sampler_dim dim = shape == SI_FETCH_1D   ? GLSL_SAMPLER_DIM_1D
                                     : shape == SI_FETCH_2D ? GLSL_SAMPLER_DIM_2D
                                                            : GLSL_SAMPLER_DIM_MS;

   /* On GFX9 the back ends would work out a 2D image's layer themselves, inside the section. */
   const bool array = layered || (shape == SI_FETCH_2D && f->gfx_level == GFX9);

   if (shape != SI_FETCH_MULTISAMPLED)
      sample = zero;

   /* As integers, so that no pass takes the bits for a float's. */
   if (!texel) {
      return nir_bindless_image_load(b, 4, 32, descriptor, coord, sample, zero, .image_dim = dim,
                                     .image_array = array, .access = TEXEL_ACCESS,
                                     .dest_type = nir_type_uint32);
   }

   nir_bindless_image_store(b, descriptor, coord, sample, texel, zero, .image_dim = dim,
                            .image_array = array, .access = TEXEL_ACCESS,
                            .src_type = nir_type_uint32);
   return texel;
}

static nir_def *
access_texel(struct si_fetch_builder *f, unsigned surface, nir_def *sample, nir_def *texel)
{
   nir_builder *b = &f->b;
   nir_def *shape = SI_FETCH_STATE(f, shapes[surface]);
   nir_def *result = nir_imm_zero(b, 4, 32);

   for (unsigned i = SI_FETCH_2D; i <= SI_FETCH_MULTISAMPLED; i++) {
      nir_push_if(b, nir_ieq_imm(b, shape, i));
      nir_def *loaded = access_shape(f, surface, i, sample, texel);
      nir_pop_if(b, NULL);
      result = nir_if_phi(b, loaded, result);
   }
   return result;
}

nir_def *
si_fetch_load_texel(struct si_fetch_builder *f, unsigned surface, nir_def *sample)
{
   return access_texel(f, surface, sample, NULL);
}

void
si_fetch_store_texel(struct si_fetch_builder *f, unsigned surface, nir_def *sample, nir_def *texel)
{
   access_texel(f, surface, sample, nir_pad_vector_imm_int(&f->b, texel, 0, 4));
}

nir_def *
si_fetch_compare(nir_builder *b, nir_def *func, nir_def *less, nir_def *equal, nir_def *greater)
{
   nir_def *passes = nir_ior(b, nir_iand(b, less, nir_test_mask(b, func, PIPE_FUNC_LESS)),
                             nir_iand(b, greater, nir_test_mask(b, func, PIPE_FUNC_GREATER)));

   /* These two hold for a NaN too. */
   passes = nir_bcsel(b, nir_ieq_imm(b, func, PIPE_FUNC_NOTEQUAL), nir_inot(b, equal), passes);
   passes = nir_ior(b, passes, nir_ieq_imm(b, func, PIPE_FUNC_ALWAYS));
   return nir_ior(b, passes, nir_iand(b, equal, nir_test_mask(b, func, PIPE_FUNC_EQUAL)));
}
