/* SPDX-License-Identifier: MIT */

#include "backend/blend.h"

#include "base/numeric.h"
#include "base/speed.h"
#include "core/wave.h"

VECTORIZED void
blend_prepare(const struct color_target *t, struct blend_inputs *in, unsigned end)
{
   const float low = t->format.type == TYPE_SNORM ? -1 : 0;

   for (unsigned c = 0; t->clamp && c < 4; c++) {
      in->constant[c] = CLAMP(in->constant[c], low, 1);
      for (size_t i = 0; i < end; i++)
         in->source[c][i] = fui(CLAMP(uif(in->source[c][i]), low, 1));
      for (size_t i = 0; t->dual_source && i < end; i++)
         in->second[c][i] = fui(CLAMP(uif(in->second[c][i]), low, 1));
   }
}

/* A factor of 0 gives 0, whatever the value. */
ALWAYS_INLINE static void
weigh(const struct blend_inputs *in, const uint32_t *values, unsigned factor, unsigned c,
      unsigned first, unsigned end, float *restrict weighed)
{
   const uint32_t *const rows[FACTOR_CONSTANT_ALPHA + 1] = {
      [FACTOR_SRC_COLOR] = in->source[c],  [FACTOR_SRC_ALPHA] = in->source[3],
      [FACTOR_DST_ALPHA] = in->stored[3],  [FACTOR_DST_COLOR] = in->stored[c],
      [FACTOR_SRC1_COLOR] = in->second[c], [FACTOR_SRC1_ALPHA] = in->second[3],
   };
   const bool complement = factor != FACTOR_SATURATE && (factor & 1) == (factor < FACTOR_SATURATE);
   const unsigned base = factor - complement;
   const float uniform = base == FACTOR_CONSTANT_COLOR   ? in->constant[c]
                         : base == FACTOR_CONSTANT_ALPHA ? in->constant[3]
                                                         : (float)(base == FACTOR_SATURATE);

   if (base == FACTOR_SATURATE && c < 3) {
      for (size_t i = first; i < end; i++)
         weighed[i] = fminf(uif(in->source[3][i]), 1 - uif(in->stored[3][i]));
   } else if (rows[base]) {
      memcpy(&weighed[first], &rows[base][first], (end - first) * sizeof(*weighed));
   } else {
      for (size_t i = first; i < end; i++)
         weighed[i] = uniform;
   }

   for (size_t i = first; i < end; i++) {
      const float weight = complement ? 1 - weighed[i] : weighed[i];
      weighed[i] = weight == 0 ? 0 : uif(values[i]) * weight;
   }
}

VECTORIZED void
blend_lanes(const struct color_target *t, const struct blend_inputs *in, unsigned first,
            unsigned end, format_rows result)
{
   for (unsigned c = 0; c < 4; c++) {
      const unsigned how = t->combine[c == 3];
      float s[MAX_LANES], d[MAX_LANES];

      weigh(in, in->source[c], t->source[c == 3], c, first, end, s);
      weigh(in, in->stored[c], t->destination[c == 3], c, first, end, d);

      if (how == COMBINE_MIN || how == COMBINE_MAX) {
         for (size_t i = first; i < end; i++)
            result[c][i] = fui((how == COMBINE_MIN ? fminf : fmaxf)(s[i], d[i]));
      } else {
         for (size_t i = first; i < end; i++)
            result[c][i] = fui(how == COMBINE_ADD        ? s[i] + d[i]
                               : how == COMBINE_SUBTRACT ? s[i] - d[i]
                                                         : d[i] - s[i]);
      }
   }
}
