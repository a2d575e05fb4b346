/* SPDX-License-Identifier: MIT */

#include "si_fetch_nir.h"

#define TEXEL_ACCESS                                                                               \
   (ACCESS_COHERENT | ACCESS_ORDERED | ACCESS_IN_SECTION | ACCESS_FMASK_LOWERED_AMD)

nir_def *
si_fetch_load_dwords(struct si_fetch_builder *f, nir_def *offset, unsigned count)
{
   return nir_load_ubo(&f->b, count, 32, f->block, offset, .align_mul = 4,
                       .access = ACCESS_CAN_SPECULATE, .range = ~0);
}

nir_def *
si_fetch_load_viewport(nir_builder *b)
{
   return nir_load_input(b, 1, 32, nir_imm_int(b, 0), .dest_type = nir_type_uint32,
                         .io_semantics.location = VARYING_SLOT_VIEWPORT,
                         .io_semantics.num_slots = 1);
}

#define VIEW(f, surface, field, count)                                                             \
   si_fetch_load_dwords(f,                                                                         \
                        nir_imm_int(&(f)->b, offsetof(struct si_fetch_block, views[0].field) +     \
                                                (surface) * sizeof(struct si_fetch_view)),         \
                        count)

static nir_def *
coordinates(struct si_fetch_builder *f, unsigned surface, enum glsl_sampler_dim dim)
{
   nir_builder *b = &f->b;
   nir_def *layer = nir_imm_int(b, 0);

   if (!f->state || f->state->layered) {
      layer = nir_iadd(b, VIEW(f, surface, first_layer, 1),
                       nir_umin(b, si_fetch_component(f, SI_FETCH_PLACE, SI_FETCH_LAYER),
                                VIEW(f, surface, further_layers, 1)));
   }

   return nir_vec4(b, si_fetch_component(f, SI_FETCH_PLACE, SI_FETCH_X),
                   dim == GLSL_SAMPLER_DIM_1D ? layer
                                              : si_fetch_component(f, SI_FETCH_PLACE, SI_FETCH_Y),
                   layer, nir_undef(b, 1, 32));
}

static nir_def *
sample_index(struct si_fetch_builder *f, enum glsl_sampler_dim dim)
{
   return dim == GLSL_SAMPLER_DIM_MS ? si_fetch_component(f, SI_FETCH_PLACE, SI_FETCH_SAMPLE)
                                     : nir_imm_int(&f->b, 0);
}

static enum glsl_sampler_dim
dim_of(const struct si_fetch_state *state, unsigned surface)
{
   return state->shaded_samples || state->further_samples  ? GLSL_SAMPLER_DIM_MS
          : state->one_dimensional & BITFIELD_BIT(surface) ? GLSL_SAMPLER_DIM_1D
                                                           : GLSL_SAMPLER_DIM_2D;
}

/* As integers, so that no pass takes the bits for a float's. */
static nir_def *
load(struct si_fetch_builder *f, unsigned surface, bool decoded, enum glsl_sampler_dim dim)
{
   return nir_bindless_image_load(
      &f->b, 4, 32, decoded ? VIEW(f, surface, decoded, 8) : VIEW(f, surface, raw, 8),
      coordinates(f, surface, dim), sample_index(f, dim), nir_imm_int(&f->b, 0), .image_dim = dim,
      .image_array = true, .access = TEXEL_ACCESS, .dest_type = nir_type_uint32);
}

/* A surface that is not there has null descriptors. */
static void
load_without_state(struct si_fetch_builder *f)
{
   nir_builder *b = &f->b;
   nir_def *samples[SI_FETCH_SURFACES];

   nir_push_if(b, nir_i2b(b, SI_FETCH_VALUE(f, multisampled)));
   u_foreach_bit (i, f->shader->reads)
      samples[i] = load(f, i, true, GLSL_SAMPLER_DIM_MS);
   nir_push_else(b, NULL);
   u_foreach_bit (i, f->shader->reads)
      f->decoded[i] = load(f, i, true, GLSL_SAMPLER_DIM_2D);
   nir_pop_if(b, NULL);

   u_foreach_bit (i, f->shader->reads)
      f->decoded[i] = nir_if_phi(b, samples[i], f->decoded[i]);
}

void
si_fetch_load_surfaces(struct si_fetch_builder *f)
{
   const struct si_fetch_state *state = f->state;

   if (!state) {
      load_without_state(f);
      return;
   }

   for (unsigned i = 0; i < SI_FETCH_SURFACES; i++) {
      if (!(state->surfaces & BITFIELD_BIT(i))) {
         f->raw[i] = f->decoded[i] = nir_imm_zero(&f->b, 4, 32);
         continue;
      }

      const bool differ = i == SI_FETCH_DEPTH
                             ? state->depth_bits != 32
                             : i < SI_FETCH_DEPTH && si_fetch_is_encoded(&state->targets[i]);

      f->raw[i] = load(f, i, false, dim_of(state, i));
      f->decoded[i] = differ ? load(f, i, true, dim_of(state, i)) : f->raw[i];
   }
}

void
si_fetch_store_texel(struct si_fetch_builder *f, unsigned surface, nir_def *texel)
{
   nir_builder *b = &f->b;
   const enum glsl_sampler_dim dim = dim_of(f->state, surface);

   nir_bindless_image_store(b, VIEW(f, surface, raw, 8), coordinates(f, surface, dim),
                            sample_index(f, dim), nir_pad_vector_imm_int(b, texel, 0, 4),
                            nir_imm_int(b, 0), .image_dim = dim, .image_array = true,
                            .access = TEXEL_ACCESS, .src_type = nir_type_uint32);
}
