/* SPDX-License-Identifier: MIT */

#include "exec/memory/syntax.h"

#include <string.h>

#include "chip/chip.h"
#include "core/in_flight.h"
#include "memory/atomic.h"
#include "memory/cache.h"

struct cache_policy
access_take_policy(struct isa_text *text)
{
   const bool glc = isa_take_flag(text, "glc"), dlc = isa_take_flag(text, "dlc");
   const char *hint = isa_take(text, "th");
   const unsigned first_level = CACHE_VECTOR | CACHE_SCALAR;
   struct cache_policy policy = {.returns = glc || (hint && strstr(hint, "RETURN"))};

   /* Streaming changes what is evicted first, and a line may always stay. */
   isa_take(text, "slc");

   /* The default scope, the compute unit's, is not printed. */
   if (isa_take(text, "scope") || (glc && chip.level >= GFX11))
      policy.bypass = CACHE_ALL;
   else if (chip.level < GFX11)
      policy.bypass = (glc ? first_level : 0) | (dlc ? CACHE_ARRAY : 0);
   return policy;
}

bool
access_parse_size(struct inst *inst, const char *name)
{
   static const struct {
      const char *names;
      uint8_t bytes;
      bool is_signed;
      enum access_half half;
   } sizes[] = {
      {"ubyte byte u8 b8", 1},
      {"sbyte i8", 1, true},
      {"ushort short u16 b16", 2},
      {"sshort i16", 2, true},
      {"dword b32", 4},
      {"dwordx2 b64", 8},
      {"dwordx3 b96", 12},
      {"dwordx4 b128", 16},
      {"dwordx8 b256", 32},
      {"dwordx16 b512", 64},
      {"ubyte_d16 u8_d16 d16_u8", 1, false, HALF_LOW},
      {"sbyte_d16 i8_d16 d16_i8", 1, true, HALF_LOW},
      {"short_d16 u16_d16 d16_b16", 2, false, HALF_LOW},
      {"ubyte_d16_hi byte_d16_hi u8_d16_hi b8_d16_hi d16_hi_u8 d16_hi_b8", 1, false, HALF_HIGH},
      {"sbyte_d16_hi i8_d16_hi d16_hi_i8", 1, true, HALF_HIGH},
      {"short_d16_hi u16_d16_hi b16_d16_hi d16_hi_b16", 2, false, HALF_HIGH},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(sizes); i++) {
      if (isa_names_hold(sizes[i].names, name)) {
         inst->mem.bytes = sizes[i].bytes;
         inst->mem.is_signed = sizes[i].is_signed;
         inst->mem.half = sizes[i].half;
         inst->mem.components = DIV_ROUND_UP(sizes[i].bytes, 4);
         return true;
      }
   }
   return false;
}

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
      [ATOMIC_ORDERED_ADD] = "ordered_add_b64",
   };

   for (*op = 0; *op < ARRAY_SIZE(names); ++*op) {
      if (isa_names_hold(names[*op], name)) {
         *bytes = strstr(name, "64") || strstr(name, "_x2") ? 8 : 4;
         return true;
      }
   }
   return false;
}
