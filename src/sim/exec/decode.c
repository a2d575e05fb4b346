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
   stop_fault("BAD-INSTRUCTION", "0x%08x 0x%08x is no %s instruction that Mesa lists", inst->raw[0],
              inst->raw[1], chip.processor);
}

static void
bind(struct inst *inst, struct isa_fields *f)
{
   static bool (*const families[])(struct inst *, struct isa_fields *) = {
      branch_bind, wait_bind,  message_bind, hwreg_bind,  cache_control_bind,
      smem_bind,   salu_bind,  lanes_bind,   interp_bind, valu_bind,
      vmem_bind,   image_bind, gds_bind,     lds_bind,    export_bind,
   };
   char left[32], what[128];
   bool bound = false;

   inst->cycles = chip.level < GFX10 ? CYCLES_ISSUE_GCN : CYCLES_ISSUE_RDNA;
   isa_take_alu_operands(f);
   for (unsigned i = 0; i < ARRAY_SIZE(families) && !bound; i++)
      bound = families[i](inst, f);
   if (inst->uses_simd)
      inst->result_count = inst->valu.first_source;

   if (!bound || isa_left_over(f, left, sizeof(left))) {
      snprintf(what, sizeof(what), "%s%s%s", f->name, bound ? " with " : "", bound ? left : "");
      inst->unsupported = copy_string(what);
      inst->execute = execute_unsupported;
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

/* Appends to the text. Returns false if the code is no instruction. */
static bool
decode_half(struct inst *inst, bool second, char *text)
{
   struct isa_fields f;
   if (!isa_open(&f, inst, second))
      return false;

   if (isa_is_pair(&f)) {
      inst->second = sim_alloc(sizeof(*inst));
      memcpy(inst->second->raw, inst->raw, sizeof(inst->raw));
   }
   bind(inst, &f);
   isa_print(&f, text + strlen(text));
   return !f.illegal;
}

static bool
decode_second_half(struct inst *inst, char *text)
{
   memcpy(text + strlen(text), " :: ", sizeof(" :: "));
   if (inst->wave64 || !decode_half(inst->second, true, text))
      return false;

   inst->size = MAX2(inst->size, inst->second->size);
   inst->vgpr_end = MAX2(inst->vgpr_end, inst->second->vgpr_end);
   if (!inst->unsupported && inst->second->unsupported)
      inst->unsupported = copy_string(inst->second->unsupported);
   inst->execute = inst->unsupported ? execute_unsupported : valu_execute_dual;
   return true;
}

void
isa_decode(struct inst *inst, const void *code, unsigned size, uint64_t pc, bool wave64)
{
   struct inst blank = {.pc = pc, .wave64 = wave64};
   char text[3 * ISA_TEXT_SIZE] = "";

   memcpy(blank.raw, code, MIN2(size, sizeof(blank.raw)));
   *inst = blank;

   if (decode_half(inst, false, text) && (!inst->second || decode_second_half(inst, text)) &&
       inst->size <= size) {
      inst->text = copy_string(text);
      if (!inst->unsupported)
         list_registers(inst);
      return;
   }

   isa_release(inst);
   *inst = blank;
   inst->size = 4;
   inst->is_illegal = inst->is_last = true;
   inst->text = copy_string("(illegal)");
   inst->execute = execute_illegal;
}
