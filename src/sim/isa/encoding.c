/* SPDX-License-Identifier: MIT */

#include "isa/encoding.h"

#include <string.h>

#include "util/bitscan.h"

#include "chip/chip.h"
#include "isa/disassemble.h"

#define SOURCE_LITERAL 255
#define VOP3_OP_SEL 11

/* By the top byte of the first dword. Mesa's aco_assembler.cpp has the fields. */
static const struct encoding {
   enum amd_gfx_level first, last;
   uint8_t id, id_mask;
   uint32_t modifiers[2];
   bool three_sources;
} encodings[] = {
   /* VOP3P. An unused source's op_sel_hi is set by default, so those bits are left out. */
   {GFX9, GFX9, 0xd3, 0xff, {0x0000bf00, 0xe0000000}, true},
   {GFX10, GFX12, 0xcc, 0xff, {0x0000bf00, 0xe0000000}, true},
   {GFX9, GFX9, 0xd0, 0xfc, {0x0000ff00, 0xf8000000}, true},   /* VOP3 */
   {GFX10, GFX12, 0xd4, 0xfc, {0x0000ff00, 0xf8000000}, true}, /* VOP3 */
   {GFX11, GFX12, 0xcd, 0xff, {0x0000f800, 0xe0000000}},       /* VINTERP */
   {GFX9, GFX9, 0xc0, 0xfc, {0x00018000}},                     /* SMEM */
   {GFX10, GFX11_5, 0xf4, 0xfc, {0x00016000}},                 /* SMEM */
   {GFX12, GFX12, 0xf4, 0xfc, {0x01f00000}},                   /* SMEM */
   {GFX9, GFX9, 0xd8, 0xfc, {0x00010000}},                     /* DS */
   {GFX10, GFX12, 0xd8, 0xfc, {0x00020000}},                   /* DS */
   {GFX9, GFX10_3, 0xdc, 0xfc, {0x00033000, 0x00800000}},      /* FLAT */
   {GFX11, GFX11_5, 0xdc, 0xfc, {0x0000e000}},                 /* FLAT */
   {GFX9, GFX10_3, 0xe0, 0xfc, {0x0003f000, 0x00c00000}},      /* MUBUF */
   {GFX11, GFX11_5, 0xe0, 0xfc, {0x00017000, 0x00e00000}},     /* MUBUF */
   {GFX9, GFX10_3, 0xe8, 0xfc, {0x00007000, 0x00c00000}},      /* MTBUF */
   {GFX11, GFX11_5, 0xe8, 0xfc, {0x00007000, 0x00e00000}},     /* MTBUF */
   {GFX9, GFX10_3, 0xf0, 0xfc, {0x0203f080, 0xc0000000}},      /* MIMG */
   {GFX11, GFX11_5, 0xf0, 0xfc, {0x0003f080, 0x00600000}},     /* MIMG */
   {GFX12, GFX12, 0xc4, 0xfc, {0x00400080, 0xc07c0000}},       /* VBUFFER */
   {GFX12, GFX12, 0xd0, 0xfc, {0x000000f0, 0x00fc0000}},       /* VIMAGE */
   {GFX12, GFX12, 0xe4, 0xfc, {0x000020f8, 0x007c0100}},       /* VSAMPLE */
   {GFX12, GFX12, 0xec, 0xfc, {0x00000080, 0x007c0000}},       /* VGLOBAL, VSCRATCH */
};

static const struct encoding *
encoding_of(const struct inst *inst)
{
   for (const struct encoding *e = encodings; e != encodings + ARRAY_SIZE(encodings); e++) {
      if (chip.level >= e->first && chip.level <= e->last &&
          (inst->raw[0] >> 24 & e->id_mask) == e->id)
         return e;
   }
   return NULL;
}

uint64_t
encoding_hidden_modifiers(const struct inst *inst, const char *text)
{
   const struct encoding *e = encoding_of(inst);
   uint64_t hidden = 0;

   for (unsigned dword = 0; e && dword < 2; dword++) {
      u_foreach_bit (bit, inst->raw[dword] & e->modifiers[dword]) {
         uint32_t without[INST_MAX_DWORDS];
         char other[DISASSEMBLY_SIZE];

         memcpy(without, inst->raw, sizeof(without));
         without[dword] &= ~BITFIELD_BIT(bit);
         if (disassemble(without, inst->size, inst->wave64, other) && !strcmp(text, other))
            hidden |= BITFIELD64_BIT(32 * dword + bit);
      }
   }
   return hidden;
}

bool
encoding_take_op_sel(struct inst *inst, unsigned index)
{
   const uint64_t bit = inst->hidden_modifiers & BITFIELD64_BIT(VOP3_OP_SEL + index);

   inst->hidden_modifiers &= ~bit;
   return bit;
}

void
encoding_restore_literal(struct inst *inst, unsigned first_source)
{
   const struct encoding *e = encoding_of(inst);
   const bool long_form = e && e->three_sources, short_form = !(inst->raw[0] >> 31);

   for (unsigned i = 0; i < (long_form ? 3 : short_form) && inst->size > 4 << long_form; i++) {
      struct operand *op = &inst->operands[first_source + i];

      if ((inst->raw[long_form] >> 9 * i & 0x1ff) == SOURCE_LITERAL) {
         op->kind = OPERAND_LITERAL;
         op->integer = inst->raw[1 + long_form];
      }
   }
}
