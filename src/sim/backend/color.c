/* SPDX-License-Identifier: MIT */

#include "backend/color.h"

#include "chip/chip.h"
#include "surface/texel.h"

static const struct texel_port port = {TEXEL_COLOR};

void
color_unpack_export(unsigned format, const uint32_t export[4][MAX_LANES], unsigned lane,
                    uint32_t rgba[4])
{
   static const uint8_t types[] = {TYPE_FLOAT, TYPE_UNORM, TYPE_SNORM, TYPE_UINT, TYPE_SINT};

   for (unsigned c = 0; c < 4; c++)
      rgba[c] = export[c][lane];

   if (format >= FORMAT_FP16 && format <= FORMAT_SINT16) {
      const struct format halves = {
         .type = types[format - FORMAT_FP16], .bytes = 8, .channels = 4, .bits = {16, 16, 16, 16}};
      format_unpack(&halves, rgba, rgba);
   } else if (format == FORMAT_32_AR) {
      rgba[3] = rgba[chip.level >= GFX10 ? 1 : 3];
   } else if (format < FORMAT_32_AR) {
      rgba[3] = fui(1);
   }
}

struct blend_inputs {
   float source[4], second[4], stored[4], constant[4];
};

static float
factor_value(const struct blend_inputs *in, unsigned factor, unsigned c)
{
   if (factor == FACTOR_SATURATE)
      return c == 3 ? 1 : fminf(in->source[3], 1 - in->stored[3]);

   const float values[] = {
      [FACTOR_SRC_COLOR] = in->source[c],        [FACTOR_SRC_ALPHA] = in->source[3],
      [FACTOR_DST_ALPHA] = in->stored[3],        [FACTOR_DST_COLOR] = in->stored[c],
      [FACTOR_CONSTANT_COLOR] = in->constant[c], [FACTOR_SRC1_COLOR] = in->second[c],
      [FACTOR_SRC1_ALPHA] = in->second[3],       [FACTOR_CONSTANT_ALPHA] = in->constant[3],
   };
   const bool complement = (factor & 1) == (factor < FACTOR_SATURATE);
   return complement ? 1 - values[factor - 1] : values[factor];
}

static float
weigh(float value, float factor)
{
   return factor == 0 ? 0 : value * factor;
}

static float
blend_component(const struct color_target *t, const struct blend_inputs *in, unsigned c)
{
   const float s = weigh(in->source[c], factor_value(in, t->source[c == 3], c));
   const float d = weigh(in->stored[c], factor_value(in, t->destination[c == 3], c));

   switch (t->combine[c == 3]) {
   case COMBINE_ADD:
      return s + d;
   case COMBINE_SUBTRACT:
      return s - d;
   case COMBINE_MIN:
      return fminf(s, d);
   case COMBINE_MAX:
      return fmaxf(s, d);
   default:
      return d - s;
   }
}

static void
prepare_blend(const struct fragments *p, const struct color_target *t, unsigned lane,
              const uint32_t rgba[4], struct blend_inputs *in)
{
   const float low = t->format.type == TYPE_SNORM ? -1 : 0;
   uint32_t second[4] = {0};

   if (t->dual_source)
      color_unpack_export(t->export_format, p->exports[1], lane, second);

   for (unsigned c = 0; c < 4; c++) {
      const float given[3] = {uif(rgba[c]), uif(second[c]), p->draw->color.constant[c]};
      float *const places[3] = {&in->source[c], &in->second[c], &in->constant[c]};
      for (unsigned i = 0; i < 3; i++)
         *places[i] = t->clamp ? fminf(fmaxf(given[i], low), 1) : given[i];
   }
}

static void
pack_color(const struct color_target *t, const uint32_t rgba[4], uint32_t packed[4])
{
   uint32_t channels[4] = {0};
   for (unsigned i = 0; i < t->format.channels; i++)
      channels[i] = rgba[t->components[i]];
   format_pack(&t->format, channels, packed);
}

static void
blend(const struct color_target *t, struct blend_inputs *in, const uint8_t *texel,
      uint32_t packed[4])
{
   uint32_t channels[4], rgba[4];

   format_unpack(&t->format, texel, channels);
   memcpy(in->stored, (float[]){0, 0, 0, 1}, sizeof(in->stored));
   for (unsigned i = 0; i < t->format.channels; i++)
      in->stored[t->components[i]] = uif(channels[i]);
   in->stored[3] = t->opaque ? 1 : in->stored[3];

   for (unsigned c = 0; c < 4; c++)
      rgba[c] = fui(blend_component(t, in, c));
   pack_color(t, rgba, packed);
}

/* Bit 2 * source + destination of the logic operation gives the result. */
static void
combine(const struct color_target *t, const uint32_t packed[4], uint8_t *texel)
{
   for (unsigned i = 0; i < t->format.bytes; i++) {
      const uint8_t s = packed[i / 4] >> i % 4 * 8, writable = t->writable[i / 4] >> i % 4 * 8;
      const uint8_t d = texel[i];
      const uint8_t result = t->logic == LOGIC_COPY
                                ? s
                                : (t->logic & 1 ? ~s & ~d : 0) | (t->logic & 2 ? ~s & d : 0) |
                                     (t->logic & 4 ? s & ~d : 0) | (t->logic & 8 ? s & d : 0);
      texel[i] = (result & writable) | (d & ~writable);
   }
}

static bool
same_export(const uint32_t export[4][MAX_LANES], unsigned a, unsigned b)
{
   return export[0][a] == export[0][b] && export[1][a] == export[1][b] &&
          export[2][a] == export[2][b] && export[3][a] == export[3][b];
}

static void
write_target(const struct fragments *p, const struct color_target *t, const uint8_t *samples)
{
   uint32_t rgba[4], packed[4] = {0};
   int converted = -1; /* neighbours often have one colour, which is converted once */

   for (unsigned lane = 0; lane < 4 * p->quad_count; lane++) {
      const struct quad *q = &p->quads[lane / 4];
      const uint32_t x = q->x + (lane & 1), y = q->y + (lane >> 1 & 1);
      const uint32_t slice = MIN2(t->first_slice + p->gradients[q->primitive].layer, t->last_slice);
      struct blend_inputs in;

      if (!samples[lane] || !surface_contains(&t->surface, x, y, slice, 0))
         continue;
      if (converted < 0 || !same_export(p->exports[t->export_index], lane, converted)) {
         color_unpack_export(t->export_format, p->exports[t->export_index], lane, rgba);
         pack_color(t, rgba, packed);
         converted = (int)lane;
      }
      if (t->blend)
         prepare_blend(p, t, lane, rgba, &in);

      u_foreach_bit (
         sample, coverage_resample(samples[lane], p->draw->raster.samples, t->surface.samples)) {
         const uint64_t address = surface_address(&t->surface, x, y, slice, sample);
         uint8_t texel[16];

         texel_load(&port, address, texel, t->format.bytes);
         if (t->blend)
            blend(t, &in, texel, packed);
         combine(t, packed, texel);
         texel_store(&port, address, texel, t->format.bytes);
      }
   }
}

void
color_write(const struct fragments *p, const uint8_t samples[MAX_LANES])
{
   for (unsigned i = 0; i < p->draw->color.count; i++)
      write_target(p, &p->draw->color.targets[i], samples);
}
