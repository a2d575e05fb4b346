/* SPDX-License-Identifier: MIT */

/* Tells from two descriptors whether they may reach the same memory. It is scalar work that depends
 * on no ordered data, and so ends up ahead of the section.
 */

#include "nir_builder.h"
#include "si_pops.h"
#include "sid.h"

/* The fields are in the same places from GFX9 to GFX12. */
struct extent {
   nir_def *start; /* in units of 256 bytes, and modulo 2^32, which can only add overlaps */
   nir_def *size;  /* NULL for an image, whose size only addrlib knows */
   nir_def *linear;
};

static struct extent
buffer_extent(nir_builder *b, nir_def *descriptor)
{
   nir_def *high = nir_channel(b, descriptor, 1);
   nir_def *stride = nir_umax_imm(b, nir_ubfe_imm(b, high, 16, 14), 1);

   /* Rounded up at both ends. */
   nir_def *records = nir_iadd_imm(b, nir_ushr_imm(b, nir_channel(b, descriptor, 2), 8), 2);

   return (struct extent){
      .start =
         nir_ior(b, nir_ushr_imm(b, nir_channel(b, descriptor, 0), 8), nir_ishl_imm(b, high, 24)),
      .size = nir_imul(b, records, stride),
   };
}

static struct extent
get_extent(nir_builder *b, nir_def *resource)
{
   if (!nir_def_is_deref(resource))
      return buffer_extent(b, nir_ssbo_descriptor_amd(b, resource));

   const struct glsl_type *type = nir_def_as_deref(resource)->type;
   const enum glsl_sampler_dim dim = glsl_get_sampler_dim(type);
   nir_def *descriptor = nir_image_deref_descriptor_amd(
      b, dim == GLSL_SAMPLER_DIM_BUF ? 4 : 8, 32, resource, .image_dim = dim,
      .image_array = glsl_sampler_type_is_array(type));

   if (dim == GLSL_SAMPLER_DIM_BUF)
      return buffer_extent(b, descriptor);

   return (struct extent){
      .start = nir_channel(b, descriptor, 0),
      .linear = nir_inot(b, nir_test_mask(b, nir_channel(b, descriptor, 3), ~C_008F1C_SW_MODE)),
   };
}

nir_def *
si_nir_resources_overlap(nir_builder *b, nir_def *first, nir_def *second)
{
   const struct extent x = get_extent(b, first), y = get_extent(b, second);

   if (x.size && y.size) {
      return nir_ior(b, nir_ult(b, nir_isub(b, x.start, y.start), y.size),
                     nir_ult(b, nir_isub(b, y.start, x.start), x.size));
   }

   /* All views of a texture start at one address. Only a linear image has a layout that lets a
    * program share its memory with anything else.
    */
   if (x.size || y.size)
      return x.size ? y.linear : x.linear;
   return nir_ior(b, nir_ieq(b, x.start, y.start), nir_ior(b, x.linear, y.linear));
}
