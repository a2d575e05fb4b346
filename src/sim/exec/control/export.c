/* SPDX-License-Identifier: MIT */

/* The export instruction. What an export means is up to the stage that launched the wave. */

#include "base/stop.h"
#include "base/timing.h"
#include "core/wave.h"
#include "exec/control/families.h"

static void
execute_export(struct wave *w, const struct inst *inst)
{
   struct export_data data = {
      .target = inst->exp.target,
      .done = inst->exp.done,
      .valid_mask = inst->exp.valid_mask,
   };

   /* A compressed export has two registers, each printed twice. */
   for (size_t c = 0; c < (inst->exp.compressed ? 2 : 4); c++) {
      const struct operand *op = &inst->operands[inst->exp.compressed ? 2 * c : c];
      if (inst->exp.compressed && op->kind != OPERAND_VGPR)
         op++;
      data.channels[c] = op->kind == OPERAND_VGPR ? w->vgprs[op->reg] : NULL;
   }

   if (!w->stage_ops->export)
      stop_fault("BAD-EXPORT", "the shader's stage has no exports");
   if (!w->order_ops->await_turn(w)) {
      wave_retry(w, inst);
      return;
   }
   w->clock += CYCLES_EXPORT;
   w->stage_ops->export(w, &data);
}

bool
export_bind(struct inst *inst, struct isa_text *text)
{
   if (!isa_names_hold("exp export", text->name))
      return false;

   /* The text names the target, whose code is in the encoding. "null" reads as an operand. */
   inst->exp.target = inst->raw[0] >> 4 & 63;
   if (inst->operand_count == 5)
      memmove(inst->operands, inst->operands + 1, 4 * sizeof(struct operand));
   else
      text->modifiers[0].taken = true;

   inst->exp.done = isa_take_flag(text, "done");
   inst->exp.compressed = isa_take_flag(text, "compr");
   inst->exp.valid_mask = isa_take_flag(text, "vm");
   inst->execute = execute_export;
   return true;
}
