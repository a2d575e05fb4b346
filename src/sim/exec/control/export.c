/* SPDX-License-Identifier: MIT */

/* The export instruction. What an export means is up to the stage that launched the wave. */

#include "base/numeric.h"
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

   for (size_t c = 0; c < ARRAY_SIZE(data.channels); c++) {
      const struct operand *op = &inst->operands[c];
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
export_bind(struct inst *inst, struct isa_fields *f)
{
   if (strcmp(f->name, "exp") != 0)
      return false;

   /* A compressed export has two registers, with two enabling bits each. */
   const unsigned enabled = isa_take_silently(f, F_enable, UINT32_MAX),
                  bits = 1 + isa_take(f, F_compr);
   for (unsigned c = 0; c < 4; c++) {
      inst->operands[inst->operand_count++] =
         isa_take_operand(f, F_src0 + c, extract_unsigned(enabled, c * bits, bits) != 0);
   }

   inst->exp.target = isa_take(f, F_target);
   inst->exp.done = isa_take(f, F_done);
   inst->exp.valid_mask = isa_take(f, F_vm);
   inst->step = inst->exp.done ? STEP_LAST_EXPORT : STEP_OTHER;
   inst->execute = execute_export;
   return true;
}
