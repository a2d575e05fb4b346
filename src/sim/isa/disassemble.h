/* SPDX-License-Identifier: MIT */

/* LLVM's disassembler, made safe for corrupt code. */

#ifndef SIM_DISASSEMBLE_H
#define SIM_DISASSEMBLE_H

#include <stdbool.h>
#include <stdint.h>

#define DISASSEMBLY_SIZE 256

/* Returns the instruction's size in bytes, or 0 if it is none. */
unsigned disassemble(uint32_t *code, unsigned size, bool wave64, char text[DISASSEMBLY_SIZE]);

/* The same from LLVM alone, which rejects a range of SGPRs that ends with VCC. */
unsigned disassemble_by_llvm(uint32_t *code, unsigned size, bool wave64,
                             char text[DISASSEMBLY_SIZE]);

#endif
