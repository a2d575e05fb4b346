/* SPDX-License-Identifier: MIT */

/* Machine code as text. */

#ifndef SIM_ISA_DISASSEMBLE_H
#define SIM_ISA_DISASSEMBLE_H

#include "isa/llvm_text.h"

/* Returns the instruction's size in bytes, or 0 if it is none. */
unsigned disassemble(uint32_t *code, unsigned size, bool wave64, char text[DISASSEMBLY_SIZE]);

#endif
