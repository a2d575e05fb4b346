/* SPDX-License-Identifier: MIT */

/* Branches, jumps and the end of the program. */

#include "base/numeric.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "core/operand.h"
#include "exec/control/families.h"

static void
end_program(struct wave *w, const struct inst *inst)
{
   w->state = WAVE_ENDED;
}

static void
jump(struct wave *w, uint64_t target)
{
   w->pc = target;
   w->clock += CYCLES_BRANCH;
}

enum condition {
   ALWAYS,
   SCC0,
   SCC1,
   VCCZ,
   VCCNZ,
   EXECZ,
   EXECNZ
};

static void
branch(struct wave *w, const struct inst *inst)
{
   const bool vcc = wave_mask(w, SGPR_VCC), exec = wave_exec(w);
   const bool taken[] = {true, !w->scc, w->scc, !vcc, vcc, !exec, exec};

   if (taken[inst->variant])
      jump(w, inst->branch_target);
}

static void
get_pc(struct wave *w, const struct inst *inst)
{
   /* Before GFX12 the address is sign-extended. */
   operand_set_scalar(w, &inst->operands[0], 'q',
                      chip.level >= GFX12 ? w->pc : U64(util_sign_extend(w->pc, 48)));
}

static void
set_pc(struct wave *w, const struct inst *inst)
{
   const uint64_t target = operand_scalar(w, &inst->operands[inst->operand_count > 1], 'q');
   if (inst->operand_count > 1)
      get_pc(w, inst);
   jump(w, target & VM_ADDRESS_MASK & ~3ull);
}

static const struct isa_plain_op ops[] = {
   {"s_endpgm", end_program},
   {"s_branch", branch, ALWAYS},
   {"s_cbranch_scc0", branch, SCC0},
   {"s_cbranch_scc1", branch, SCC1},
   {"s_cbranch_vccz", branch, VCCZ},
   {"s_cbranch_vccnz", branch, VCCNZ},
   {"s_cbranch_execz", branch, EXECZ},
   {"s_cbranch_execnz", branch, EXECNZ},
   {"s_getpc_b64", get_pc},
   {"s_setpc_b64 s_swappc_b64", set_pc},
   {0},
};

bool
branch_bind(struct inst *inst, struct isa_fields *f)
{
   if (!isa_bind_plain(ops, inst, f->name))
      return false;

   inst->step = inst->execute == end_program ? STEP_END : STEP_OTHER;
   inst->is_branch = inst->execute == branch;
   if (inst->is_branch && inst->variant == EXECZ)
      inst->step = STEP_SKIP;
   if (inst->is_branch && inst->variant == VCCNZ)
      inst->step = STEP_BRANCH_IF;
   inst->branch_target = inst->pc + 4 + 4 * extract_signed(inst->immediate, 0, 16);
   inst->is_last = isa_names_hold("s_endpgm s_branch s_setpc_b64", f->name);
   return true;
}
