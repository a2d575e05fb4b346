/* SPDX-License-Identifier: MIT */

#include "exec/memory/access_kinds.h"

#include <string.h>

#include "chip/chip.h"
#include "core/in_flight.h"
#include "memory/atomic.h"
#include "memory/cache.h"

struct cache_policy
access_take_policy(struct isa_fields *f)
{
   const bool is_atomic = strstr(f->name, "atomic"), glc = isa_take(f, F_glc);
   const bool dlc = (chip.level >= GFX11 || !is_atomic) && isa_take(f, F_dlc);
   const unsigned hint = isa_take_bits(f, F_th, is_atomic ? 3 : 7); /* bit 2 defers an atomic */
   const unsigned first_level = CACHE_VECTOR | CACHE_SCALAR;
   struct cache_policy policy = {.returns = glc || hint & 1};

   /* Streaming changes what is evicted first, and a line may always stay. */
   isa_take(f, F_slc);

   /* Scope 0 is the compute unit's. */
   if (isa_take(f, F_scope) || (glc && chip.level >= GFX11))
      policy.bypass = CACHE_ALL;
   else if (chip.level < GFX11)
      policy.bypass = (glc ? first_level : 0) | (dlc ? CACHE_ARRAY : 0);
   return policy;
}

void
access_set_step(struct inst *inst, enum access_kind kind, struct cache_policy policy)
{
   const bool has_result = kind == ACCESS_LOAD || (kind == ACCESS_ATOMIC && policy.returns);

   inst->step = STEP_ACCESS;
   inst->counter = has_result ? COUNTER_LOAD : COUNTER_STORE;
   inst->shares_write = kind != ACCESS_LOAD;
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
      {"dwordx8", 32},
      {"dwordx16", 64},
      {"ubyte_d16 u8_d16", 1, false, HALF_LOW},
      {"sbyte_d16 i8_d16", 1, true, HALF_LOW},
      {"short_d16 u16_d16", 2, false, HALF_LOW},
      {"ubyte_d16_hi byte_d16_hi u8_d16_hi b8_d16_hi", 1, false, HALF_HIGH},
      {"sbyte_d16_hi i8_d16_hi", 1, true, HALF_HIGH},
      {"short_d16_hi u16_d16_hi b16_d16_hi", 2, false, HALF_HIGH},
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
      [ATOMIC_SWAP] = "swap swap_x2 wrxchg_b32 wrxchg_b64",
      [ATOMIC_CMPSWAP] = "cmpswap cmpswap_x2 cmpst_b32 cmpst_b64",
      [ATOMIC_ADD] = "add add_x2 add_u32 add_u64",
      [ATOMIC_SUB] = "sub sub_x2 sub_u32 sub_u64",
      [ATOMIC_SMIN] = "smin smin_x2 min_i32 min_i64",
      [ATOMIC_UMIN] = "umin umin_x2 min_u32 min_u64",
      [ATOMIC_SMAX] = "smax smax_x2 max_i32 max_i64",
      [ATOMIC_UMAX] = "umax umax_x2 max_u32 max_u64",
      [ATOMIC_AND] = "and and_x2 and_b32 and_b64",
      [ATOMIC_OR] = "or or_x2 or_b32 or_b64",
      [ATOMIC_XOR] = "xor xor_x2 xor_b32 xor_b64",
      [ATOMIC_INC] = "inc inc_x2 inc_u32 inc_u64",
      [ATOMIC_DEC] = "dec dec_x2 dec_u32 dec_u64",
      [ATOMIC_FADD] = "add_f32 add_flt",
      [ATOMIC_FMIN] = "fmin min_f32",
      [ATOMIC_FMAX] = "fmax max_f32",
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
