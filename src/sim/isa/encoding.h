/* SPDX-License-Identifier: MIT */

/* What an instruction's bits say and LLVM's text for it does not. */

#ifndef SIM_ISA_ENCODING_H
#define SIM_ISA_ENCODING_H

#include "isa/inst.h"

/* The modifier bits of the first two dwords that are set, and yet make no difference to the text.
 */
uint64_t encoding_hidden_modifiers(const struct inst *inst, const char *text);

/* Takes bit `index` of a VOP3 instruction's op_sel field from those. */
bool encoding_take_op_sel(struct inst *inst, unsigned index);

/* LLVM prints only the half of a literal that a 16-bit operand would use by default. This gives the
 * vector ALU's sources, the first of which is that operand, all of it. */
void encoding_restore_literal(struct inst *inst, unsigned first_source);

#endif
