/* SPDX-License-Identifier: MIT */

/* Instruction selection builds constants and addresses just ahead of their uses, and so puts into
 * the ordered section what NIR had moved out. On GFX9 that can cost a trip to memory, when an
 * address needs the register of a load in flight.
 */

#include "aco_pops.h"

#include <algorithm>

#include "aco_ir.h"

namespace aco
{
namespace
{

/* Of each kind, the registers that may be kept alive across the wait. */
constexpr int max_hoisted_regs = 16;

bool
is_copy(const Instruction *instr)
{
   /* The last takes a 2D image's layer from its descriptor on GFX9. */
   if (instr->opcode != aco_opcode::p_create_vector &&
       instr->opcode != aco_opcode::p_parallelcopy && instr->opcode != aco_opcode::v_bfe_u32)
      return false;

   return instr->definitions.size() == 1 && !instr->definitions[0].isFixed() &&
          !instr->definitions[0].regClass().is_linear_vgpr();
}

position
find_wait(const Program *program, position entry)
{
   /* Before GFX11 the wait is a branch of its own. */
   const bool polls = program->gfx_level < GFX11;
   const Block &block =
      program->blocks[polls ? program->blocks[entry.block].linear_idom : entry.block];
   unsigned index = polls ? block.instructions.size() : entry.instr;

   do {
      index--;
   } while (block.instructions[index]->opcode !=
            (polls ? aco_opcode::p_logical_end : aco_opcode::s_setprio));

   return {block.index, index};
}

struct hoist_ctx {
   std::vector<bool> known; /* by temporary: whether it is there ahead of the wait */
   std::vector<aco_ptr<Instruction>> hoisted;
   RegisterDemand demand;

   void define(const Instruction *instr)
   {
      for (const Definition &def : instr->definitions)
         known[def.tempId()] = true;
   }

   bool is_known(const Operand &op) const
   {
      return op.isConstant() || op.isUndefined() || (!op.isFixed() && known[op.tempId()]);
   }

   void try_hoist(aco_ptr<Instruction> &instr)
   {
      if (!is_copy(instr.get()) || !std::all_of(instr->operands.begin(), instr->operands.end(),
                                                [this](const Operand &op) { return is_known(op); }))
         return;

      const RegisterDemand more = demand + instr->definitions[0].getTemp();
      if (more.exceeds(RegisterDemand(max_hoisted_regs, max_hoisted_regs)))
         return;

      demand = more;
      define(instr.get());
      hoisted.push_back(std::move(instr));
   }
};

} // namespace

position
find_pops_entry(const Program *program)
{
   if (program->has_pops_overlapped_waves_wait) {
      for (const Block &block : program->blocks) {
         for (unsigned i = 0; i < block.instructions.size(); i++) {
            const Instruction *instr = block.instructions[i].get();

            if (instr->opcode == aco_opcode::s_setprio && instr->salu().imm)
               return {block.index, i};
         }
      }
   }
   return {(unsigned)program->blocks.size(), 0};
}

void
hoist_pops_copies(Program *program)
{
   const position entry = find_pops_entry(program);
   if (entry.block == program->blocks.size())
      return;

   const position wait = find_wait(program, entry);
   hoist_ctx ctx = {std::vector<bool>(program->peekAllocationId())};

   for (unsigned b = 0; b <= wait.block; b++) {
      const auto &instrs = program->blocks[b].instructions;

      for (unsigned i = 0; i < (b == wait.block ? wait.instr : instrs.size()); i++)
         ctx.define(instrs[i].get());
   }

   /* Every lane that uses a copy must have been there for it. */
   bool inside = true;
   for (unsigned b = entry.block; b < program->blocks.size() && inside; b++) {
      Block &block = program->blocks[b];
      auto &instrs = block.instructions;

      if (block.logical_idom < 0 || !dominates_logical(program->blocks[entry.block], block))
         continue;

      for (unsigned i = b == entry.block ? entry.instr : 0; i < instrs.size() && inside; i++) {
         inside = instrs[i]->opcode != aco_opcode::p_pops_gfx9_ordered_section_done &&
                  !instrs[i]->isEXP();
         ctx.try_hoist(instrs[i]);
      }
      instrs.erase(std::remove(instrs.begin(), instrs.end(), nullptr), instrs.end());
   }

   auto &instrs = program->blocks[wait.block].instructions;
   instrs.insert(instrs.begin() + wait.instr, std::make_move_iterator(ctx.hoisted.begin()),
                 std::make_move_iterator(ctx.hoisted.end()));
}

} // namespace aco
