/* SPDX-License-Identifier: MIT */

#include "si_fetch_nir.h"

#define TEXEL_ACCESS (ACCESS_COHERENT | ACCESS_FMASK_LOWERED_AMD)

nir_def *
si_fetch_load_element(struct si_fetch_builder *f, unsigned offset, nir_def *index, unsigned stride,
                      unsigned count)
{
   nir_builder *b = &f->b;
   nir_def *at =
      index ? nir_iadd_imm(b, nir_imul_imm(b, index, stride), offset) : nir_imm_int(b, offset);

   return nir_load_ubo(b, count, 32, f->block, at, .align_mul = 4, .access = ACCESS_CAN_SPECULATE,
                       .range = ~0);
}

/* Loads if there is no texel to store. */
static nir_def *
access_shape(struct si_fetch_builder *f, nir_def *descriptor, enum si_fetch_shape shape,
             nir_def *layer, nir_def *texel)
{
   nir_builder *b = &f->b;
   nir_def *zero = nir_imm_int(b, 0);
   nir_def *second = shape == SI_FETCH_1D ? layer : nir_channel(b, f->pixel, 1);
   nir_def *coord = nir_vec4(b, nir_channel(b, f->pixel, 0), second, layer, nir_undef(b, 1, 32));
   nir_def *sample = shape == SI_FETCH_MULTISAMPLED ? f->sample : zero;
   const enum glsl_sampler_dim dim = shape == SI_FETCH_1D   ? GLSL_SAMPLER_DIM_1D
                                     : shape == SI_FETCH_2D ? GLSL_SAMPLER_DIM_2D
                                                            : GLSL_SAMPLER_DIM_MS;

   /* As integers, so that no pass takes the bits for a float's. */
   if (!texel) {
      return nir_bindless_image_load(b, 4, 32, descriptor, coord, sample, zero, .image_dim = dim,
                                     .image_array = true, .access = TEXEL_ACCESS,
                                     .dest_type = nir_type_uint32);
   }

   nir_bindless_image_store(b, descriptor, coord, sample, texel, zero, .image_dim = dim,
                            .image_array = true, .access = TEXEL_ACCESS,
                            .src_type = nir_type_uint32);
   return texel;
}

static nir_def *
access_texel(struct si_fetch_builder *f, nir_def *surface, nir_def *texel)
{
   nir_builder *b = &f->b;
   nir_def *shape = SI_FETCH_ELEMENT(f, state.shapes, surface, , 1);
   nir_def *descriptor = SI_FETCH_ELEMENT(f, views, surface, .descriptor, 8);
   nir_def *layer =
      nir_iadd(b, SI_FETCH_ELEMENT(f, views, surface, .first_layer, 1),
               nir_umin(b, f->layer, SI_FETCH_ELEMENT(f, views, surface, .further_layers, 1)));
   nir_def *result = nir_imm_zero(b, 4, 32);

   layer = nir_bcsel(b, SI_FETCH_FLAG(f, layered), layer, nir_imm_int(b, 0));

   for (unsigned i = SI_FETCH_2D; i <= SI_FETCH_MULTISAMPLED; i++) {
      nir_push_if(b, nir_ieq_imm(b, shape, i));
      nir_def *loaded = access_shape(f, descriptor, i, layer, texel);
      nir_pop_if(b, NULL);
      result = nir_if_phi(b, loaded, result);
   }
   return result;
}

nir_def *
si_fetch_load_texel(struct si_fetch_builder *f, nir_def *surface)
{
   return access_texel(f, surface, NULL);
}

void
si_fetch_store_texel(struct si_fetch_builder *f, nir_def *surface, nir_def *texel)
{
   access_texel(f, surface, nir_pad_vector_imm_int(&f->b, texel, 0, 4));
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
