/* SPDX-License-Identifier: MIT */

/* From machine code to an instruction that can run. The tables of isa/ hide how each generation
 * encodes it, and a family of instructions binds the opcode's name to a function. */

#ifndef SIM_EXEC_DECODE_H
#define SIM_EXEC_DECODE_H

#include "isa/inst.h"

/* Decodes up to `size` bytes. What cannot run gets a function that stops the run. */
void isa_decode(struct inst *inst, const void *code, unsigned size, uint64_t pc, bool wave64);

#endif
