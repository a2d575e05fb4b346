/* SPDX-License-Identifier: MIT */

/* LLVM's disassembler, made safe for corrupt code. */

#ifndef SIM_ISA_LLVM_TEXT_H
#define SIM_ISA_LLVM_TEXT_H

#include <stdbool.h>
#include <stdint.h>

#define DISASSEMBLY_SIZE 256

/* Returns the instruction's size in bytes, or 0 if LLVM takes it for none. */
unsigned disassemble_by_llvm(uint32_t *code, unsigned size, bool wave64,
                             char text[DISASSEMBLY_SIZE]);

#endif
