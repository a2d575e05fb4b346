/* SPDX-License-Identifier: MIT */

#include "atomic.h"

#include <string.h>

#include "numeric.h"

bool
atomic_parse(const char *name, uint8_t *op, uint8_t *bytes)
{
   static const char *const names[] = {
      [ATOMIC_SWAP] =
         "swap swap_x2 swap_b32 swap_b64 wrxchg_b32 wrxchg_b64 storexchg_b32 storexchg_b64",
      [ATOMIC_CMPSWAP] =
         "cmpswap cmpswap_x2 cmpswap_b32 cmpswap_b64 cmpst_b32 cmpst_b64 cmpstore_b32 cmpstore_b64",
      [ATOMIC_ADD] = "add add_x2 add_u32 add_u64 add_uint",
      [ATOMIC_SUB] = "sub sub_x2 sub_u32 sub_u64 sub_uint",
      [ATOMIC_SMIN] = "smin smin_x2 min_i32 min_i64 min_int",
      [ATOMIC_UMIN] = "umin umin_x2 min_u32 min_u64 min_uint",
      [ATOMIC_SMAX] = "smax smax_x2 max_i32 max_i64 max_int",
      [ATOMIC_UMAX] = "umax umax_x2 max_u32 max_u64 max_uint",
      [ATOMIC_AND] = "and and_x2 and_b32 and_b64",
      [ATOMIC_OR] = "or or_x2 or_b32 or_b64",
      [ATOMIC_XOR] = "xor xor_x2 xor_b32 xor_b64",
      [ATOMIC_INC] = "inc inc_x2 inc_u32 inc_u64 inc_uint",
      [ATOMIC_DEC] = "dec dec_x2 dec_u32 dec_u64 dec_uint",
      [ATOMIC_FADD] = "add_f32 add_flt",
      [ATOMIC_FMIN] = "fmin min_f32 min_num_f32 min_flt",
      [ATOMIC_FMAX] = "fmax max_f32 max_num_f32 max_flt",
   };

   for (*op = 0; *op < ARRAY_SIZE(names); ++*op) {
      if (isa_names_hold(names[*op], name)) {
         *bytes = strstr(name, "64") || strstr(name, "_x2") ? 8 : 4;
         return true;
      }
   }
   return false;
}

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
   case ATOMIC_FADD:
      return fui(uif(old) + uif(value));
   case ATOMIC_FMIN:
      return fui((float)min_number(uif(old), uif(value)));
   default:
      return fui((float)max_number(uif(old), uif(value)));
   }
}
