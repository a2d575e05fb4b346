/* SPDX-License-Identifier: MIT */

#include "memory/atomic.h"

#include <string.h>

#include "base/numeric.h"
#include "memory/ordered_id.h"

uint64_t
atomic_apply(enum atomic_op op, unsigned bytes, uint64_t old, uint64_t value, uint64_t compare)
{
   const bool less = util_sign_extend(old, bytes * 8) < util_sign_extend(value, bytes * 8);

   switch (op) {
   case ATOMIC_SWAP:
      return value;
   case ATOMIC_CMPSWAP:
      return old == compare ? value : old;
   case ATOMIC_ADD:
      return old + value;
   case ATOMIC_SUB:
      return old - value;
   case ATOMIC_SMIN:
      return less ? old : value;
   case ATOMIC_UMIN:
      return MIN2(old, value);
   case ATOMIC_SMAX:
      return less ? value : old;
   case ATOMIC_UMAX:
      return MAX2(old, value);
   case ATOMIC_AND:
      return old & value;
   case ATOMIC_OR:
      return old | value;
   case ATOMIC_XOR:
      return old ^ value;
   case ATOMIC_INC:
      return old >= value ? 0 : old + 1;
   case ATOMIC_DEC:
      return old == 0 || old > value ? value : old - 1;
   case ATOMIC_ORDERED_ADD: /* the low half says whose turn it is */
      if (U32(old) != U32(value))
         return old;
      return ((old >> 32) + (value >> 32)) << 32 | ((old + 1) & ORDERED_ID_MASK);
   case ATOMIC_FADD:
      return fui(uif(old) + uif(value));
   case ATOMIC_FMIN:
      return fui((float)min_number(uif(old), uif(value)));
   default:
      return fui((float)max_number(uif(old), uif(value)));
   }
}
