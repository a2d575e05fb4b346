/* SPDX-License-Identifier: MIT */

/* Registers and constants, from the fields that name them. */

#ifndef SIM_ISA_OPERANDS_H
#define SIM_ISA_OPERANDS_H

#include "isa/fields.h"

/* Of a memory instruction or an export. With a count of 0, or without the field, the operand is
 * off. */
struct operand isa_take_operand(struct isa_fields *f, enum isa_field field, unsigned count);

/* Gives an ALU instruction its operands: results first, with their halves, neg, abs and sext. */
void isa_take_alu_operands(struct isa_fields *f);

void isa_name_register(const struct operand *op, char *name, size_t size);

#endif
