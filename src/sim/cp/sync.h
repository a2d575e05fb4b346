/* SPDX-License-Identifier: MIT */

/* Events, fences and cache control. */

#ifndef SIM_CP_SYNC_H
#define SIM_CP_SYNC_H

#include "cp/packet.h"

packet_handler cp_event_write, cp_event_write_zpass, cp_release_mem, cp_acquire_mem,
   cp_wait_reg_mem;

void cp_wait_idle(void);

#endif
