/* SPDX-License-Identifier: MIT */

/* The parts of a memory instruction's text that its families share. */

#include "access.h"
#include "cache.h"
#include "chip.h"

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
