/* SPDX-License-Identifier: MIT */

/* What the core can write down: one wave's instructions, and all code that it decodes. */

#ifndef SIM_CORE_TRACE_H
#define SIM_CORE_TRACE_H

#include "core/wave.h"

/* Either may be NULL. */
void trace_init(const char *wave_number, const char *code_log);

extern uint64_t trace_wave;

/* Executes the instruction, and prints it with the registers that it changed. */
void trace_execute(struct wave *w, const struct inst *inst);

/* Logs an instruction once, unless it is unsupported: GPU, lanes, dwords. */
void trace_code(const struct inst *inst);

#endif
