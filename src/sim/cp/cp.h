/* SPDX-License-Identifier: MIT */

/* The command processor: executes PM4 command buffers. */

#ifndef SIM_CP_CP_H
#define SIM_CP_CP_H

#include "chip/regs.h"

/* Runs one command buffer. Its draws and dispatches may still be in flight afterwards. */
void cp_execute(enum reg_queue queue, uint64_t address, uint32_t dwords);

/* What the kernel does between submissions: waits for the chip and flushes its caches. */
void cp_end_submission(void);

#endif
