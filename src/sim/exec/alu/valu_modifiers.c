/* SPDX-License-Identifier: MIT */

/* Reads the vector ALU's modifiers (output, SDWA, DPP) into an instruction. */

#include "base/timing.h"
#include "chip/chip.h"
#include "exec/alu/valu.h"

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

enum {
   DPP_ROW_SHL = 0x100,
   DPP_ROW_SHR = 0x110,
   DPP_ROW_ROR = 0x120,
   DPP_WAVE_SHL = 0x130,
   DPP_WAVE_ROL = 0x134,
   DPP_WAVE_SHR = 0x138,
   DPP_WAVE_ROR = 0x13c,
   DPP_ROW_MIRROR = 0x140,
   DPP_ROW_HALF_MIRROR,
   DPP_ROW_BCAST15,
   DPP_ROW_BCAST31,
   DPP_ROW_SHARE = 0x150,
   DPP_ROW_XMASK = 0x160,
};

#define NO_SOURCE (-1)
#define RESERVED (-2)

/* Only GFX9 has these. */
static int
dpp_source_across_rows(int control, int lane)
{
   switch (control) {
   case DPP_WAVE_SHL:
      return lane < 63 ? lane + 1 : NO_SOURCE;
   case DPP_WAVE_SHR:
      return lane - 1;
   case DPP_WAVE_ROL:
      return (lane + 1) & 63;
   case DPP_WAVE_ROR:
      return (lane - 1) & 63;
   case DPP_ROW_BCAST15:
      return (lane & ~15) - 1;
   case DPP_ROW_BCAST31:
      return lane >= 32 ? 31 : NO_SOURCE;
   default:
      return RESERVED;
   }
}

static int
dpp_source(int control, int lane)
{
   const int row = lane & ~15, column = lane & 15, n = control & 15, group = control - n;

   if (control < DPP_ROW_SHL)
      return (lane & ~3) | (control >> 2 * (lane & 3) & 3);
   if (group == DPP_ROW_SHL && n)
      return column + n < 16 ? lane + n : NO_SOURCE;
   if (group == DPP_ROW_SHR && n)
      return column >= n ? lane - n : NO_SOURCE;
   if (group == DPP_ROW_ROR && n)
      return row | ((column - n) & 15);
   if (control == DPP_ROW_MIRROR || control == DPP_ROW_HALF_MIRROR)
      return lane ^ 15 >> n;
   if (chip.level < GFX10)
      return dpp_source_across_rows(control, lane);
   return group == DPP_ROW_SHARE ? row | n : group == DPP_ROW_XMASK ? lane ^ n : RESERVED;
}

void
valu_bind_dpp(struct inst *inst, struct isa_fields *f)
{
   const bool eight = isa_take(f, F_dpp8);
   if (!eight && !isa_take(f, F_dpp16))
      return;

   const int lanes = isa_take(f, F_lanes);
   const int rows = isa_take(f, F_row_mask), banks = isa_take(f, F_bank_mask);

   inst->valu.dpp = true;
   inst->valu.dpp_zero = eight || isa_take(f, F_bound_ctrl);
   inst->valu.dpp_inactive = isa_take(f, F_fi);
   for (int lane = 0; lane < MAX_LANES; lane++) {
      const int source =
         eight ? (lane & ~7) | (lanes >> 3 * (lane & 7) & 7) : dpp_source(lanes, lane);

      f->illegal |= source == RESERVED;
      inst->valu.dpp_lane[lane] = (uint8_t)source;
      if (eight || ((rows >> lane / 16 & 1) && (banks >> (lane / 4 % 4) & 1)))
         inst->valu.dpp_writable |= BITFIELD64_BIT(lane);
   }
}

/* One of four bytes, one of two words, or the dword. */
static void
take_sdwa_select(struct isa_fields *f, enum isa_field field, struct operand *op)
{
   const unsigned select = isa_take(f, field);

   op->width = select < 4 ? 8 : select < 6 ? 16 : 0;
   op->shift = op->width * (select % 4);
   f->illegal |= select == 7;
}

void
valu_bind_modifiers(struct inst *inst, struct isa_fields *f, const char *signature)
{
   static const float scales[] = {1, 2, 4, 0.5f};
   struct operand *dst = &inst->operands[0], *sources = &inst->operands[inst->valu.first_source];

   const bool is_float = strchr("fhd", signature[0]), narrow = type_is_16bit(signature[0]);
   const bool saturates =
      narrow && (strstr(f->name, "add") || strstr(f->name, "sub") || strstr(f->name, "mad"));

   /* With a float source and another result, clamp only asks for exceptions. */
   const bool may_trap = strchr("fhd", signature[2]) && !strstr(f->name, "class");
   inst->valu.clamp = (is_float || saturates || may_trap) && isa_take(f, F_clamp);
   inst->valu.scale = is_float ? scales[isa_take(f, F_omod)] : 1;
   valu_bind_dpp(inst, f);

   if (isa_take(f, F_sdwa))
      take_sdwa_select(f, F_src0_sel, &sources[0]);
   if (isa_has(f, F_src1_sel))
      take_sdwa_select(f, F_src1_sel, &sources[1]);
   if (isa_has(f, F_dst_sel)) {
      take_sdwa_select(f, F_dst_sel, dst);
      inst->valu.dst_unused = isa_take(f, F_dst_unused);
      f->illegal |= inst->valu.dst_unused > UNUSED_PRESERVE;
   } else if (chip.level >= GFX10 || isa_peek(f, F_op_sel) || inst->valu.keeps_half) {
      inst->valu.dst_unused = UNUSED_PRESERVE;
   }

   if (narrow && !dst->width)
      dst->width = 16;
}
