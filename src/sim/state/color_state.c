/* SPDX-License-Identifier: MIT */

#include "state/color_state.h"

#include <string.h>

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "surface/cmask.h"

enum {
   MODE_DISABLE,
   MODE_NORMAL,
   MODE_ELIMINATE_FAST_CLEAR
};
enum {
   COLOR_5_9_9_9 = 24,
   NUMBER_SRGB = 6,
   RESOURCE_3D = 2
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
   if (FIELD_N(CB_COLOR0_INFO, FAST_CLEAR, i)) {
      cmask_expand(&t->surface, &shape,
                   reg_address(REG_N(CB_COLOR0_CMASK, i), REG_N(CB_COLOR0_CMASK_BASE_EXT, i)),
                   (uint32_t[4]){REG_N(CB_COLOR0_CLEAR_WORD0, i), REG_N(CB_COLOR0_CLEAR_WORD1, i)});
   }
}

void
color_decode(struct color_state *c)
{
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
