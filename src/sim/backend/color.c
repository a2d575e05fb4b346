/* SPDX-License-Identifier: MIT */

/* The colour block: export formats, blending, logic operations and write masks. */

#include "chip.h"
#include "cmask.h"
#include "numeric.h"
#include "pixel.h"
#include "regs.h"
#include "stop.h"

enum {
   MODE_DISABLE,
   MODE_NORMAL,
   MODE_ELIMINATE_FAST_CLEAR
};
enum {
   COLOR_5_9_9_9 = 24,
   NUMBER_SRGB = 6,
   RESOURCE_3D = 2,
   LOGIC_COPY = 0xcc
};

enum export_format {
   FORMAT_ZERO,
   FORMAT_32_R,
   FORMAT_32_GR,
   FORMAT_32_AR,
   FORMAT_FP16,
   FORMAT_UNORM16,
   FORMAT_SNORM16,
   FORMAT_UINT16,
   FORMAT_SINT16,
};

/* As numbered up to GFX10.3. Each but the saturating one is followed by its complement. */
enum blend_factor {
   FACTOR_ZERO = 0,
   FACTOR_SRC_COLOR = 2,
   FACTOR_SRC_ALPHA = 4,
   FACTOR_DST_ALPHA = 6,
   FACTOR_DST_COLOR = 8,
   FACTOR_SATURATE = 10,
   FACTOR_CONSTANT_COLOR = 13,
   FACTOR_SRC1_COLOR = 15,
   FACTOR_SRC1_ALPHA = 17,
   FACTOR_CONSTANT_ALPHA = 19,
};

enum {
   COMBINE_ADD,
   COMBINE_SUBTRACT,
   COMBINE_MIN,
   COMBINE_MAX
};

static uint8_t
decode_factor(struct color_target *t, unsigned factor)
{
   factor += chip.level >= GFX11 && factor > FACTOR_SATURATE ? 2 : 0;
   if ((factor > FACTOR_SATURATE && factor < FACTOR_CONSTANT_COLOR) ||
       factor > FACTOR_CONSTANT_ALPHA + 1)
      stop_unsupported("blend factor %u", factor);
   t->dual_source |= factor >= FACTOR_SRC1_COLOR && factor < FACTOR_CONSTANT_ALPHA;
   return factor;
}

static void
decode_blend(struct color_target *t, unsigned i)
{
   const bool separate = FIELD_N(CB_BLEND0_CONTROL, SEPARATE_ALPHA_BLEND, i);
   const bool has_logic =
      !FIELD_N(CB_BLEND0_CONTROL, DISABLE_ROP3, i) && t->format.type != TYPE_FLOAT;

   t->logic = has_logic ? FIELD(CB_COLOR_CONTROL, ROP3) : LOGIC_COPY;
   t->clamp = FIELD_N(CB_COLOR0_INFO, BLEND_CLAMP, i);
   t->opaque = FIELD_N(CB_COLOR0_ATTRIB, FORCE_DST_ALPHA_1, i);
   t->blend = FIELD_N(CB_BLEND0_CONTROL, ENABLE, i) && !FIELD_N(CB_COLOR0_INFO, BLEND_BYPASS, i);

   /* The alpha fields are the colour fields, 16 bits up. */
   for (unsigned alpha = 0; t->blend && alpha < 2; alpha++) {
      const uint32_t control = REG_N(CB_BLEND0_CONTROL, i) >> (alpha && separate ? 16 : 0);
      t->source[alpha] = decode_factor(t, control & 31);
      t->combine[alpha] = control >> 5 & 7;
      t->destination[alpha] = decode_factor(t, control >> 8 & 31);
   }
}

static void
decode_surface(struct color_target *t, unsigned i)
{
   /* By number of channels and COMP_SWAP. */
   static const uint8_t orders[4][4][4] = {
      {{0}, {1}, {2}, {3}},
      {{0, 1}, {0, 3}, {1, 0}, {3, 0}},
      {{0, 1, 2}, {0, 1, 3}, {2, 1, 0}, {3, 1, 0}},
      {{0, 1, 2, 3}, {2, 1, 0, 3}, {3, 2, 1, 0}, {3, 0, 1, 2}},
   };
   const unsigned layout = FIELD_N(CB_COLOR0_INFO, FORMAT, i),
                  type = FIELD_N(CB_COLOR0_INFO, NUMBER_TYPE, i);

   if (FIELD_N(CB_COLOR0_INFO, DCC_ENABLE, i) || FIELD_N(CB_COLOR0_FDCC_CONTROL, FDCC_ENABLE, i) ||
       FIELD_N(CB_COLOR0_INFO, COMPRESSION, i))
      stop_unsupported("a compressed render target (DCC or FMASK)");

   t->format = format_from_fields(layout == COLOR_5_9_9_9 ? LAYOUT_5_9_9_9 : layout,
                                  type == NUMBER_SRGB ? TYPE_SRGB : type);
   memcpy(t->components, orders[t->format.channels - 1][FIELD_N(CB_COLOR0_INFO, COMP_SWAP, i)], 4);
   for (unsigned c = 0, bit = 0; c < t->format.channels; bit += t->format.bits[c++]) {
      const uint32_t bits =
         layout == COLOR_5_9_9_9 ? ~0u : BITFIELD_MASK(t->format.bits[c]) << bit % 32;
      t->writable[bit / 32] |= t->write_mask >> t->components[c] & 1 ? bits : 0;
   }

   t->first_slice = FIELD_N(CB_COLOR0_VIEW, SLICE_START, i);
   t->last_slice = FIELD_N(CB_COLOR0_VIEW, SLICE_MAX, i);

#define ATTRIB(field) (FIELD_N(CB_COLOR0_ATTRIB, field, i) | FIELD_N(CB_COLOR0_ATTRIB3, field, i))
   struct surface_shape shape = {
      .width = 1 + FIELD_N(CB_COLOR0_ATTRIB2, MIP0_WIDTH, i),
      .height = 1 + FIELD_N(CB_COLOR0_ATTRIB2, MIP0_HEIGHT, i),
      .slices = 1 + ATTRIB(MIP0_DEPTH),
      .swizzle_mode = ATTRIB(COLOR_SW_MODE),
      .bytes = t->format.bytes,
      .levels =
         1 + (FIELD_N(CB_COLOR0_ATTRIB2, MAX_MIP, i) | FIELD_N(CB_COLOR0_ATTRIB3, MAX_MIP, i)),
      .samples = 1u << FIELD_N(CB_COLOR0_ATTRIB, NUM_FRAGMENTS, i),
      .is_3d = ATTRIB(RESOURCE_TYPE) == RESOURCE_3D,
   };
   if (chip.level < GFX10 && !shape.swizzle_mode && shape.levels == 1)
      shape.pitch = 1 + FIELD_N(CB_MRT0_EPITCH, EPITCH, i);

   t->surface =
      surface_get(&shape, reg_address(REG_N(CB_COLOR0_BASE, i), REG_N(CB_COLOR0_BASE_EXT, i)),
                  FIELD_N(CB_COLOR0_VIEW, MIP_LEVEL, i) | FIELD_N(CB_COLOR0_VIEW2, MIP_LEVEL, i));
   if (FIELD_N(CB_COLOR0_INFO, FAST_CLEAR, i))
      cmask_expand(t, &shape, i);
}

void
color_decode(struct draw *draw)
{
   struct color_state *c = &draw->color;
   const unsigned mode = FIELD(CB_COLOR_CONTROL, MODE);

   if (mode == MODE_ELIMINATE_FAST_CLEAR && FIELD(CB_COLOR0_INFO, FORMAT))
      decode_surface(&c->targets[0], 0);
   if (mode > MODE_ELIMINATE_FAST_CLEAR)
      stop_unsupported("colour block mode %u (a resolve or a decompression)", mode);
   c->export_formats = REG(SPI_SHADER_COL_FORMAT);
   memcpy(c->constant, REG_ARRAY(CB_BLEND_RED), sizeof(c->constant));

   /* Exports are numbered without gaps, and go to the targets that CB_SHADER_MASK names. */
   for (unsigned i = 0, exports = 0; mode == MODE_NORMAL && i < MAX_TARGETS; i++) {
      const unsigned written = REG(CB_SHADER_MASK) >> 4 * i & 15;
      struct color_target *t = &c->targets[c->count];
      if (!written)
         continue;

      t->export_index = exports++;
      t->export_format = c->export_formats >> 4 * t->export_index & 15;
      t->write_mask = REG(CB_TARGET_MASK) >> 4 * i & written;
      if (t->write_mask && t->export_format && FIELD_N(CB_COLOR0_INFO, FORMAT, i)) {
         decode_surface(t, i);
         decode_blend(t, i);
         c->count++;
      }
   }
}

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
prepare_blend(const struct pixel_wave *p, const struct color_target *t, unsigned lane,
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
store(const struct color_target *t, const uint32_t packed[4], uint8_t *texel)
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
write_target(const struct pixel_wave *p, const struct color_target *t, const uint8_t *samples)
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
         uint8_t *texel = vm_pointer(surface_address(&t->surface, x, y, slice, sample));
         if (t->blend)
            blend(t, &in, texel, packed);
         store(t, packed, texel);
      }
   }
}

void
color_write(const struct pixel_wave *p, const uint8_t samples[MAX_LANES])
{
   for (unsigned i = 0; i < p->draw->color.count; i++)
      write_target(p, &p->draw->color.targets[i], samples);
}
