/* SPDX-License-Identifier: MIT */

/* Messages to the rest of the chip. */

#include "base/stop.h"
#include "chip/chip.h"
#include "core/in_flight.h"
#include "core/operand.h"
#include "exec/control/families.h"

enum {
   MESSAGE_DEALLOC_VGPRS = 3,
   MESSAGE_GET_REALTIME = 131
};

static void
message_ordered_done(struct wave *w)
{
   if (chip.level >= GFX11)
      stop_fault("EXIT-4", "this chip has no ORDERED_PS_DONE message");
   w->order_ops->message_done(w);
}

/* It first waits for all that the wave has under way. */
static void
end_ordered(struct wave *w, const struct inst *inst)
{
   if (access_wait(w, (const uint8_t[COUNTER_COUNT]){0})) {
      message_ordered_done(w);
      w->state = WAVE_ENDED;
   } else {
      wave_retry(w, inst);
   }
}

static void
send_message(struct wave *w, const struct inst *inst)
{
   const unsigned message = inst->immediate;

   if (message == MESSAGE_ORDERED_PS_DONE)
      message_ordered_done(w);
   else if (message == MESSAGE_GET_REALTIME && inst->operand_count > 1)
      operand_set_scalar(w, &inst->operands[0], inst->operands[0].count == 2 ? 'q' : 'u', w->clock);
   else if (message == MESSAGE_DEALLOC_VGPRS && chip.level >= GFX11)
      w->vgpr_count = 0;
   else if (!w->stage_ops->message || !w->stage_ops->message(w, message))
      stop_unsupported("message %u", message);
}

static const struct isa_plain_op ops[] = {
   {"s_endpgm_ordered_ps_done", end_ordered},
   {"s_sendmsg s_sendmsg_rtn_b32 s_sendmsg_rtn_b64", send_message},
   {0},
};

bool
message_bind(struct inst *inst, struct isa_fields *f)
{
   inst->is_last = !strcmp(f->name, "s_endpgm_ordered_ps_done");
   inst->step = !strcmp(f->name, "s_sendmsg") ? STEP_MESSAGE : STEP_OTHER;
   return isa_bind_plain(ops, inst, f->name);
}
