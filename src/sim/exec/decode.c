/* SPDX-License-Identifier: MIT */

#include "exec/decode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/stop.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "exec/alu/families.h"
#include "exec/alu/valu.h"
#include "exec/control/families.h"
#include "exec/memory/families.h"
#include "isa/disassemble.h"
#include "isa/encoding.h"

static char *
copy_string(const char *string)
{
   const size_t size = strlen(string) + 1;
   return memcpy(sim_alloc(size), string, size);
}

static void
execute_unsupported(struct wave *wave, const struct inst *inst)
{
   stop_unsupported("instruction %s", inst->unsupported);
}

static void
execute_illegal(struct wave *wave, const struct inst *inst)
{
   stop_fault("BAD-INSTRUCTION", "0x%08x is no %s instruction", inst->raw[0], chip.llvm_cpu);
}

static void
refuse(struct inst *inst, const char *name, const char *modifier)
{
   char what[128];
   snprintf(what, sizeof(what), "%s%s%s", name, *modifier ? " with " : "", modifier);
   inst->unsupported = copy_string(what);
   inst->execute = execute_unsupported;
}

static void
bind_single(struct inst *inst, const char *source)
{
   static bool (*const families[])(struct inst *, struct isa_text *) = {
      branch_bind, wait_bind,  message_bind, hwreg_bind,  cache_control_bind,
      smem_bind,   salu_bind,  lanes_bind,   interp_bind, valu_bind,
      vmem_bind,   image_bind, gds_bind,     lds_bind,    export_bind,
   };

   struct isa_text text;
   bool bound = false;
   inst->cycles = chip.level < GFX10 ? CYCLES_ISSUE_GCN : CYCLES_ISSUE_RDNA;

   if (isa_parse(source, &text, inst)) {
      for (unsigned i = 0; i < ARRAY_SIZE(families) && !bound; i++)
         bound = families[i](inst, &text);
   }
   if (!bound) {
      refuse(inst, text.name, "");
      return;
   }
   if (inst->uses_simd)
      inst->result_count = inst->valu.first_source;

   for (unsigned i = 0; i < text.modifier_count && !inst->unsupported; i++) {
      if (!text.modifiers[i].taken)
         refuse(inst, text.name, text.modifiers[i].key);
   }
   for (unsigned i = 0; i < inst->operand_count && !inst->unsupported; i++) {
      const struct operand *op = &inst->operands[i];
      if ((op->neg || op->abs || op->sext) && !inst->modifies_operands)
         refuse(inst, text.name, "an operand's modifier");
   }
   if (inst->hidden_modifiers && !inst->unsupported) {
      char bit[32];
      snprintf(bit, sizeof(bit), "bit %d of its encoding", __builtin_ctzll(inst->hidden_modifiers));
      refuse(inst, text.name, bit);
   }
}

static void
list_operands(struct inst *inst, const struct operand *first, const struct operand *end)
{
   for (const struct operand *op = first; op < end; op++) {
      const bool vector = op->kind == OPERAND_VGPR;

      for (unsigned i = 0; (vector || op->kind == OPERAND_SGPR) && i < op->count; i++) {
         if (inst->register_count == INST_MAX_REGISTERS - INST_MAX_ADDRESS)
            stop_unsupported("an instruction with as many registers as %s", inst->text);
         inst->registers[inst->register_count++] = (vector ? FIRST_VGPR_NUMBER : 0) + op->reg + i;
      }
   }
}

static void
list_registers(struct inst *inst)
{
   for (const struct inst *half = inst; half; half = half->second)
      list_operands(inst, half->operands, half->operands + half->result_count);
   inst->result_registers = inst->register_count;

   for (const struct inst *half = inst; half; half = half->second)
      list_operands(inst, half->operands + half->result_count,
                    half->operands + half->operand_count);
   for (unsigned i = 0; i < inst->address_count; i++)
      inst->registers[inst->register_count++] = FIRST_VGPR_NUMBER + inst->address[i];
}

static void
bind_pair(struct inst *inst, char *split)
{
   inst->second = sim_alloc(sizeof(*inst));
   inst->second->wave64 = inst->wave64;
   bind_single(inst->second, split + strlen(" :: "));
   *split = '\0';
   bind_single(inst, inst->text);
   *split = ' ';

   inst->vgpr_end = MAX2(inst->vgpr_end, inst->second->vgpr_end);
   if (!inst->unsupported)
      inst->execute = valu_execute_dual;
}

void
isa_bind(struct inst *inst, const char *source)
{
   inst->text = copy_string(source + strspn(source, " \t"));

   char *split = strstr(inst->text, " :: ");
   if (split)
      bind_pair(inst, split);
   else
      bind_single(inst, inst->text);
   if (!inst->unsupported)
      list_registers(inst);
}

void
isa_decode(struct inst *inst, const void *code, unsigned size, uint64_t pc, bool wave64)
{
   char text[DISASSEMBLY_SIZE];

   *inst = (struct inst){.pc = pc, .wave64 = wave64};
   size = MIN2(size, sizeof(inst->raw));
   memcpy(inst->raw, code, size);
   inst->size = disassemble(inst->raw, size, wave64, text);

   if (inst->size) {
      inst->hidden_modifiers = encoding_hidden_modifiers(inst, text);
      isa_bind(inst, text);
   } else {
      inst->size = 4;
      inst->is_last = true;
      inst->text = copy_string("(illegal)");
      inst->execute = execute_illegal;
   }
}
