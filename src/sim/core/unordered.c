/* SPDX-License-Identifier: MIT */

#include "core/unordered.h"

#include "base/stop.h"

static NORETURN void
refuse(const char *action)
{
   stop_fault("STATE-1", "a wave %s, but its draw has POPS off", action);
}

static void
set_packer(struct wave *w, bool enabled, unsigned packer)
{
   refuse("sets its packer");
}

static uint32_t
read_exiting_id(struct wave *w)
{
   refuse("polls the exiting wave id");
}

static bool
stay_awake(struct wave *w, unsigned cycles)
{
   return false;
}

static void
message_done(struct wave *w)
{
   refuse("sends ORDERED_PS_DONE");
}

static bool
go_on(struct wave *w)
{
   return true;
}

const struct order_ops unordered_ops = {
   .set_packer = set_packer,
   .read_exiting_id = read_exiting_id,
   .sleep = stay_awake,
   .message_done = message_done,
   .await_turn = go_on,
   .await_event = go_on,
};
