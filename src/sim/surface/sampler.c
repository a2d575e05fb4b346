/* SPDX-License-Identifier: MIT */

#include "surface/sampler.h"

#include "chip/regs.h"
#include "memory/vm.h"

#define FILTER_ANISOTROPIC 2

void
sampler_init(struct sampler *s, struct texture *t, const uint32_t desc[4])
{
   s->texture = t;
   s->axes = t->dim == DIM_3D ? 3 : t->dim == DIM_1D || t->dim == DIM_1D_ARRAY ? 1 : 2;
   for (unsigned i = 0; i < 3; i++)
      s->wrap[i] = desc[0] >> 3 * i & 7;
   s->min_filter = SMP_FIELD(desc, 2, XY_MIN_FILTER);
   s->mag_filter = SMP_FIELD(desc, 2, XY_MAG_FILTER);
   s->mip_filter = SMP_FIELD(desc, 2, MIP_FILTER);
   s->reduction = SMP_FIELD(desc, 0, FILTER_MODE);
   s->comparison = SMP_FIELD(desc, 0, DEPTH_COMPARE_FUNC);
   s->border_type = SMP_FIELD(desc, 3, BORDER_COLOR_TYPE);
   s->border_index = SMP_FIELD(desc, 3, BORDER_COLOR_PTR);
   s->unnormalized = SMP_FIELD(desc, 0, FORCE_UNNORMALIZED);
   s->truncates = SMP_FIELD(desc, 0, TRUNC_COORD);
   s->seamless = t->dim == DIM_CUBE && !SMP_FIELD(desc, 0, DISABLE_CUBE_WRAP);
   s->bias = (float)util_sign_extend(SMP_FIELD(desc, 2, LOD_BIAS), 14) / 256;
   s->min_lod = (float)SMP_FIELD(desc, 1, MIN_LOD) / 256;
   s->max_lod = (float)SMP_FIELD(desc, 1, MAX_LOD) / 256;

   /* ANISO_OVERRIDE turns it off for a view of one level. */
   const bool anisotropic = s->min_filter & FILTER_ANISOTROPIC &&
                            (t->last_level > t->first_level || !SMP_FIELD(desc, 2, ANISO_OVERRIDE));
   s->max_taps = anisotropic ? 1 << MIN2(SMP_FIELD(desc, 0, MAX_ANISO_RATIO), 4) : 1;
}

four_words
sampler_border_color(const struct sampler *s)
{
   /* By BC_SWIZZLE: the component of the colour that each channel in memory takes. */
   static const uint8_t orders[8][4] = {
      {0, 1, 2, 3}, {0, 3, 1, 2}, {3, 2, 1, 0}, {3, 0, 1, 2}, {2, 1, 0, 3}, {1, 0, 3, 2},
   };
   const uint32_t one = format_is_integer(&s->texture->format) ? 1 : fui(1);
   uint32_t rgba[4] = {0, 0, 0, s->border_type ? one : 0};

   if (s->border_type == 2)
      rgba[0] = rgba[1] = rgba[2] = one;
   if (s->border_type == 3)
      vm_read(s->border_table + 16ull * s->border_index, rgba, sizeof(rgba));

   const uint8_t *order = orders[s->texture->border_swizzle];
   return (four_words){rgba[order[0]], rgba[order[1]], rgba[order[2]], rgba[order[3]]};
}
