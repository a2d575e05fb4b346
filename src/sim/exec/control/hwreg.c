/* SPDX-License-Identifier: MIT */

/* Hardware registers. */

#include "base/numeric.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "core/operand.h"
#include "exec/control/families.h"

enum {
   HWREG_MODE = 1,
   HWREG_FLAT_SCRATCH = 20,
   HWREG_POPS_PACKER = 25
};
#define MODE_POPS_SHIFT 24

static void
write_bits(uint32_t *reg, unsigned offset, unsigned size, uint32_t value)
{
   const uint32_t mask = U32(low_bits(size) << offset);
   *reg = (*reg & ~mask) | (value << offset & mask);
}

static void
set_register(struct wave *w, const struct inst *inst)
{
   const unsigned imm = inst->immediate, id = imm & 63, offset = imm >> 6 & 31,
                  size = (imm >> 11) + 1;
   const uint32_t value = operand_scalar(w, &inst->operands[0], 'u');

   if (id == HWREG_MODE) {
      const uint32_t before = w->mode;
      write_bits(&w->mode, offset, size, value);

      /* GFX9 has a bit per packer. */
      const unsigned packers = w->mode >> MODE_POPS_SHIFT & 3;
      if (chip.level < GFX10 && packers != (before >> MODE_POPS_SHIFT & 3))
         w->order_ops->set_packer(w, packers != 0, packers - 1);
   } else if (id == HWREG_POPS_PACKER && chip.level >= GFX10 && chip.level < GFX11) {
      write_bits(&w->pops_packer, offset, size, value);
      w->order_ops->set_packer(w, w->pops_packer & 1, w->pops_packer >> 1 & 3);
   } else if ((id & ~1u) == HWREG_FLAT_SCRATCH && chip.level >= GFX10) {
      write_bits(&w->sgprs[SGPR_FLAT_SCRATCH + (id & 1)], offset, size, value);
   } else {
      stop_unsupported("writing hardware register %u", id);
   }
}

static void
get_register(struct wave *w, const struct inst *inst)
{
   const unsigned imm = inst->immediate, id = imm & 63, cycles = 29;
   const bool is_clock = id == cycles || (id == cycles + 1 && chip.level >= GFX12);

   if (id != HWREG_MODE && !is_clock)
      stop_unsupported("reading hardware register %u", id);
   const uint32_t value = is_clock ? U32(w->clock >> 32 * (id - cycles)) : w->mode;
   operand_set_scalar(w, &inst->operands[0], 'u',
                      extract_unsigned(value, imm >> 6 & 31, (imm >> 11) + 1));
}

static void
set_float_mode(struct wave *w, const struct inst *inst)
{
   write_bits(&w->mode, inst->variant, 4, inst->immediate);
}

static void
index_registers(struct wave *w, const struct inst *inst)
{
   w->gpr_index_mode = inst->variant ? inst->immediate & 15 : 0;
   if (inst->variant)
      w->sgprs[SGPR_M0] = (operand_scalar(w, &inst->operands[0], 'u') & 0xff) | w->gpr_index_mode
                                                                                   << 12;
}

static const struct isa_plain_op ops[] = {
   {"s_setreg_b32 s_setreg_imm32_b32", set_register},
   {"s_getreg_b32", get_register},
   {"s_round_mode", set_float_mode, 0},
   {"s_denorm_mode", set_float_mode, 4},
   {"s_set_gpr_idx_on", index_registers, true},
   {"s_set_gpr_idx_off", index_registers, false},
   {0},
};

bool
hwreg_bind(struct inst *inst, struct isa_fields *f)
{
   if (!isa_bind_plain(ops, inst, f->name))
      return false;

   const unsigned id = inst->immediate & 63;
   uint32_t written = 0;

   write_bits(&written, inst->immediate >> 6 & 31, (inst->immediate >> 11) + 1, UINT32_MAX);
   if (inst->execute == set_register &&
       (chip.level < GFX10 ? id == HWREG_MODE && written >> MODE_POPS_SHIFT & 3
                           : id == HWREG_POPS_PACKER))
      inst->step = STEP_SET_PACKER;
   return true;
}
