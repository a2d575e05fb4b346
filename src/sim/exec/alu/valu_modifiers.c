/* SPDX-License-Identifier: MIT */

/* Reads the vector ALU's modifiers (output, op_sel, SDWA, DPP) into an instruction. */

#include <stdlib.h>

#include "base/timing.h"
#include "chip/chip.h"
#include "exec/alu/valu.h"
#include "isa/encoding.h"

void
valu_set_rate(struct inst *inst, unsigned flags)
{
   const unsigned issue = chip.level < GFX10 ? CYCLES_ISSUE_GCN : CYCLES_ISSUE_RDNA << inst->wave64;
   inst->cycles = issue * (flags & VALU_DOUBLE    ? RATE_DOUBLE
                           : flags & VALU_QUARTER ? RATE_QUARTER
                                                  : 1);
   inst->uses_simd = true;
   if (chip.level >= GFX10)
      inst->result_delay = flags & VALU_DOUBLE ? CYCLES_DOUBLE_RESULT : CYCLES_VALU_RESULT;
}

enum dpp_control {
   DPP_QUAD_PERM,
   DPP_EIGHT,
   DPP_ROW_SHL,
   DPP_ROW_SHR,
   DPP_ROW_ROR,
   DPP_WAVE_SHL,
   DPP_WAVE_SHR,
   DPP_WAVE_ROL,
   DPP_WAVE_ROR,
   DPP_ROW_MIRROR,
   DPP_ROW_HALF_MIRROR,
   DPP_ROW_BCAST,
   DPP_ROW_SHARE,
   DPP_ROW_XMASK,
   DPP_CONTROL_COUNT,
};

static int
dpp_source(enum dpp_control control, int n, int lane)
{
   const int row = lane & ~15, column = lane & 15;

   switch (control) {
   case DPP_QUAD_PERM:
      return (lane & ~3) | (n >> 2 * (lane & 3) & 3);
   case DPP_EIGHT:
      return (lane & ~7) | (n >> 3 * (lane & 7) & 7);
   case DPP_ROW_SHL:
      return column + n < 16 ? lane + n : -1;
   case DPP_ROW_SHR:
      return column >= n ? lane - n : -1;
   case DPP_ROW_ROR:
      return row | ((column - n) & 15);
   case DPP_WAVE_SHL:
      return lane < 63 ? lane + 1 : -1;
   case DPP_WAVE_SHR:
      return lane - 1;
   case DPP_WAVE_ROL:
      return (lane + 1) & 63;
   case DPP_WAVE_ROR:
      return (lane - 1) & 63;
   case DPP_ROW_MIRROR:
      return lane ^ 15;
   case DPP_ROW_HALF_MIRROR:
      return lane ^ 7;
   case DPP_ROW_BCAST:
      return n == 15 ? row - 1 : lane >= 32 ? 31 : -1;
   case DPP_ROW_SHARE:
      return row | (n & 15);
   default:
      return lane ^ (n & 15);
   }
}

void
valu_bind_dpp(struct inst *inst, struct isa_text *text)
{
   static const char *const names[DPP_CONTROL_COUNT] = {
      "quad_perm",       "dpp8",      "row_shl",   "row_shr",   "row_ror",
      "wave_shl",        "wave_shr",  "wave_rol",  "wave_ror",  "row_mirror",
      "row_half_mirror", "row_bcast", "row_share", "row_xmask",
   };

   enum dpp_control control = DPP_QUAD_PERM;
   while (control < DPP_CONTROL_COUNT && !isa_take(text, names[control]))
      control++;
   if (control == DPP_CONTROL_COUNT)
      return;

   /* LLVM's text of the lanes is wrong for some instructions. They are in the last dword. */
   const int n = control <= DPP_EIGHT ? (int)(inst->raw[inst->size / 4 - 1] >> 8)
                                      : isa_take_int(text, names[control], 0);
   const int rows = isa_take_int(text, "row_mask", 15), banks = isa_take_int(text, "bank_mask", 15);

   inst->valu.dpp = true;
   inst->valu.dpp_zero = isa_take_flag(text, "bound_ctrl") || control == DPP_EIGHT;
   inst->valu.dpp_inactive = isa_take_int(text, "fi", 0);
   for (int lane = 0; lane < MAX_LANES; lane++) {
      inst->valu.dpp_lane[lane] = (uint8_t)dpp_source(control, n, lane);
      if ((rows >> lane / 16 & 1) && (banks >> (lane / 4 % 4) & 1))
         inst->valu.dpp_writable |= BITFIELD64_BIT(lane);
   }
}

/* "BYTE_2", "WORD_1" or "DWORD". */
static bool
take_sdwa_select(struct isa_text *text, const char *key, struct operand *op)
{
   const char *value = isa_take(text, key);
   if (!value)
      return false;

   op->width = isa_skip(&value, "BYTE_") ? 8 : isa_skip(&value, "WORD_") ? 16 : 0;
   op->shift = op->width * (*value - '0');
   return true;
}

static void
select_half(struct operand *op, bool high)
{
   op->width = 16;
   op->shift |= high ? 16 : 0;
}

void
valu_bind_modifiers(struct inst *inst, struct isa_text *text, const char *signature)
{
   struct operand *dst = &inst->operands[0], *sources = &inst->operands[inst->valu.first_source];
   const unsigned source_count = strlen(signature) - 2;

   /* On a comparison, clamp only asks for exceptions. */
   const bool is_float = strchr("fhd", signature[0]), narrow = type_is_16bit(signature[0]);
   inst->valu.clamp = (is_float || narrow || signature[0] == 'm') && isa_take_flag(text, "clamp");
   inst->valu.scale =
      is_float ? (float)isa_take_int(text, "mul", 1) / (float)isa_take_int(text, "div", 1) : 1;
   inst->modifies_operands = true;
   valu_bind_dpp(inst, text);

   /* The list has one entry per source that the encoding has, then any destination's. */
   const char *list = isa_take(text, "op_sel");
   const unsigned op_sel = isa_take_list(text, "op_sel", 1, 0);
   const unsigned entries = list ? strlen(list) / 2 : 0;
   const unsigned of_sources = entries - (entries && inst->valu.first_source);
   const bool high = op_sel >> of_sources || (narrow && encoding_take_op_sel(inst, 3));

   for (unsigned i = 0; i < source_count; i++) {
      if ((i < of_sources && op_sel >> i & 1) ||
          (type_is_16bit(signature[2 + i]) && encoding_take_op_sel(inst, i)))
         select_half(&sources[i], true);
   }
   if (high && !narrow)
      isa_leave(text, "op_sel");
   take_sdwa_select(text, "src0_sel", &sources[0]);
   take_sdwa_select(text, "src1_sel", &sources[1]);

   if (take_sdwa_select(text, "dst_sel", dst)) {
      const char *unused = isa_take(text, "dst_unused");
      inst->valu.dst_unused = !unused || !strcmp(unused, "UNUSED_PAD") ? UNUSED_PAD
                              : !strcmp(unused, "UNUSED_SEXT")         ? UNUSED_SEXT
                                                                       : UNUSED_PRESERVE;
      if (dst->width)
         return;
   } else if (chip.level >= GFX10 || entries || inst->valu.keeps_half) {
      inst->valu.dst_unused = UNUSED_PRESERVE;
   }

   if (narrow)
      select_half(dst, high);
}
