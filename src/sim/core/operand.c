/* SPDX-License-Identifier: MIT */

#include "core/operand.h"

#include "base/numeric.h"

uint64_t
operand_scalar(struct wave *w, const struct operand *op, char type)
{
   const bool wide = type_is_64bit(type) || (type == 'm' && w->lanes == 64);

   switch (op->kind) {
   case OPERAND_SGPR:
      return make_u64(w->sgprs[op->reg], wide ? w->sgprs[op->reg + 1] : 0);
   case OPERAND_INTEGER:
      return wide ? U64(op->integer) : U32(op->integer);
   case OPERAND_LITERAL:
      if (type == 'd')
         return U64(op->integer) << 32;
      return type == 'l' ? U64(I64(I32(op->integer))) : U32(op->integer);
   case OPERAND_FLOAT:
      if (type == 'h')
         return _mesa_float_to_half((float)op->real);
      return wide ? dui(op->real) : fui((float)op->real);
   case OPERAND_SCC:
      return w->scc;
   case OPERAND_VCCZ:
      return !wave_mask(w, SGPR_VCC);
   case OPERAND_EXECZ:
      return !wave_exec(w);
   case OPERAND_POPS_EXITING:
      return w->order_ops->read_exiting_id(w);
   default:
      return 0;
   }
}

void
operand_set_scalar(struct wave *w, const struct operand *op, char type, uint64_t value)
{
   if (op->kind != OPERAND_SGPR)
      return;

   w->sgprs[op->reg] = U32(value);
   if (type_is_64bit(type) || (type == 'm' && w->lanes == 64))
      w->sgprs[op->reg + 1] = value >> 32;
}
