/* SPDX-License-Identifier: MIT */

/* Scalar operands. */

#ifndef SIM_CORE_OPERAND_H
#define SIM_CORE_OPERAND_H

#include "core/wave.h"

/* The bits of an operand that is no VGPR, as one of these types:
 *   u 32 bits     q 64 bits     m a lane mask     w 16 bits     s 16 bits, signed
 *   f float       d double      h half            b 32 bits that take float modifiers
 *   l 64 bits, signed
 */
uint64_t operand_scalar(struct wave *w, const struct operand *op, char type);
void operand_set_scalar(struct wave *w, const struct operand *op, char type, uint64_t value);

/* One lane of a 32-bit operand of any kind. */
static inline uint32_t
operand_lane(struct wave *w, const struct operand *op, unsigned lane)
{
   return op->kind == OPERAND_VGPR ? w->vgprs[op->reg][lane] : (uint32_t)operand_scalar(w, op, 'u');
}

static inline bool
type_is_64bit(char type)
{
   return type == 'q' || type == 'd' || type == 'l';
}

static inline bool
type_is_16bit(char type)
{
   return type == 'w' || type == 's' || type == 'h';
}

#endif
