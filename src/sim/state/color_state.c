/* SPDX-License-Identifier: MIT */

#include "state/color_state.h"

#include <string.h>

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"

enum {
   MODE_DISABLE,
   MODE_NORMAL,
   MODE_ELIMINATE_FAST_CLEAR,
   MODE_GFX11_DCC_DECOMPRESS,
   MODE_FMASK_DECOMPRESS = 5,
   MODE_DCC_DECOMPRESS,
};
enum {
   COLOR_5_9_9_9 = 24,
   NUMBER_SRGB = 6,
   SWAP_REVERSED = 2, /* and the next */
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

#define ATTRIB(field) (FIELD_N(CB_COLOR0_ATTRIB, field, i) | FIELD_N(CB_COLOR0_ATTRIB3, field, i))
#define ADDRESS(low, high) reg_address(REG_N(CB_COLOR0_##low, i), REG_N(CB_COLOR0_##high, i))

static void
decode_fmask(struct color_target *t, unsigned i, struct surface_shape shape,
             struct metadata_shape cmask)
{
   struct compression *c = &t->fmask.compression;

   if (FIELD_N(CB_COLOR0_INFO, FMASK_COMPRESSION_DISABLE, i))
      stop_unsupported("FMASK_COMPRESSION_DISABLE");

   c->kind = COMPRESSION_FMASK;
   c->metadata = ADDRESS(CMASK, CMASK_BASE_EXT);
   c->format = format_of_fmask(1u << FIELD_N(CB_COLOR0_ATTRIB, NUM_SAMPLES, i), shape.samples);

   shape.swizzle_mode = cmask.swizzle_mode;
   shape.bytes = cmask.bytes = c->format.bytes;
   shape.samples = 1;
   t->fmask.surface = surface_get(&shape, ADDRESS(FMASK, FMASK_BASE_EXT), t->plane.surface.level);
   compression_init(c, &t->fmask.surface, cmask);
}

static void
decode_compression(struct color_target *t, unsigned i, const struct surface_shape *shape)
{
   const uint32_t low = REG_N(CB_COLOR0_CLEAR_WORD0, i), high = REG_N(CB_COLOR0_CLEAR_WORD1, i);
   const bool has_fmask = FIELD_N(CB_COLOR0_INFO, COMPRESSION, i);
   struct metadata_shape metadata = {
      .pipe_aligned = true,
      .rb_aligned = true,
      .swizzle_mode = has_fmask ? ATTRIB(FMASK_SW_MODE) : shape->swizzle_mode,
      .bytes = shape->bytes,
      .samples = shape->samples,
   };
   struct compression *c = &t->plane.compression;

   *c = (struct compression){
      .format = t->format,
      .alpha_is_last = FIELD_N(CB_COLOR0_INFO, COMP_SWAP, i) < SWAP_REVERSED,
      .clear = {low, shape->bytes == 16 ? low : high, low, high},
   };
   if (has_fmask)
      decode_fmask(t, i, *shape, metadata);

   if (FIELD_N(CB_COLOR0_INFO, DCC_ENABLE, i) || FIELD_N(CB_COLOR0_FDCC_CONTROL, FDCC_ENABLE, i)) {
      c->kind = COMPRESSION_DCC;
      c->metadata = ADDRESS(DCC_BASE, DCC_BASE_EXT);
      metadata.swizzle_mode = shape->swizzle_mode;
      metadata.pipe_aligned = FIELD_N(CB_COLOR0_ATTRIB, PIPE_ALIGNED, i) |
                              FIELD_N(CB_COLOR0_ATTRIB3, DCC_PIPE_ALIGNED, i);
      metadata.rb_aligned = FIELD_N(CB_COLOR0_ATTRIB, RB_ALIGNED, i);
      compression_init(c, &t->plane.surface, metadata);
      if (FIELD_N(CB_COLOR0_DCC_CONTROL, DCC_COMPRESS_DISABLE, i) ||
          FIELD_N(CB_COLOR0_FDCC_CONTROL, DCC_COMPRESS_DISABLE, i))
         c->compressed = c->plain;
   } else if (FIELD_N(CB_COLOR0_INFO, FAST_CLEAR, i)) {
      c->kind = COMPRESSION_CMASK;
      c->metadata = ADDRESS(CMASK, CMASK_BASE_EXT);
      compression_init(c, &t->plane.surface, metadata);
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

   t->plane.surface =
      surface_get(&shape, ADDRESS(BASE, BASE_EXT),
                  FIELD_N(CB_COLOR0_VIEW, MIP_LEVEL, i) | FIELD_N(CB_COLOR0_VIEW2, MIP_LEVEL, i));
   if (chip.level < GFX12)
      decode_compression(t, i, &shape);
}

static enum color_pass
decode_pass(unsigned mode)
{
   if (mode <= MODE_NORMAL)
      return PASS_NONE;
   if (mode == MODE_ELIMINATE_FAST_CLEAR)
      return PASS_ELIMINATE_CLEAR;
   if (mode == (chip.level >= GFX11 ? MODE_GFX11_DCC_DECOMPRESS : MODE_DCC_DECOMPRESS))
      return PASS_DECOMPRESS_ALL;
   if (mode != MODE_FMASK_DECOMPRESS || chip.level >= GFX11)
      stop_unsupported("colour block mode %u (a resolve)", mode);
   return PASS_DECOMPRESS_FMASK;
}

void
color_decode(struct color_state *c)
{
   const unsigned mode = FIELD(CB_COLOR_CONTROL, MODE);

   c->pass = FIELD(CB_COLOR0_INFO, FORMAT) ? decode_pass(mode) : PASS_NONE;
   if (c->pass)
      decode_surface(&c->targets[0], 0);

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
         t->replaces = !t->blend && t->logic == LOGIC_COPY;
         for (unsigned n = 0; n < t->format.channels; n++)
            t->replaces &= t->write_mask >> t->components[n] & 1;
         c->count++;
      }
   }
}
