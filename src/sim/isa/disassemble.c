/* SPDX-License-Identifier: MIT */

/* From GFX10 on, VCC is also s[106:107], and ACO lets a descriptor or a scalar load end there.
 * LLVM has no name for such a range. So it is shown the trap registers instead, and the text is
 * corrected afterwards.
 */

#include "isa/disassemble.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/macros.h"

#include "chip/chip.h"
#include "isa/inst.h"

#define STAND_IN "ttmp[0:"
#define RANGE_FIELDS 2

/* Holds the number of a range's first register, divided by the scale. */
struct range_field {
   uint8_t dword, shift, bits, scale;
};

static const struct encoding {
   enum amd_gfx_level first, last;
   uint8_t id; /* the top 6 bits */
   struct range_field fields[RANGE_FIELDS];
} encodings[] = {
   {GFX10, GFX12, 0x3d, {{0, 0, 6, 2}, {0, 6, 7, 1}}},     /* SMEM */
   {GFX10, GFX11_5, 0x38, {{1, 16, 5, 4}}},                /* MUBUF */
   {GFX10, GFX11_5, 0x3a, {{1, 16, 5, 4}}},                /* MTBUF */
   {GFX10, GFX10_3, 0x3c, {{1, 16, 5, 4}, {1, 21, 5, 4}}}, /* MIMG */
   {GFX11, GFX11_5, 0x3c, {{1, 16, 5, 4}, {1, 26, 5, 4}}}, /* MIMG */
   {GFX12, GFX12, 0x31, {{1, 9, 9, 1}}},                   /* VBUFFER */
   {GFX12, GFX12, 0x34, {{1, 9, 9, 1}}},                   /* VIMAGE */
   {GFX12, GFX12, 0x39, {{1, 9, 9, 1}, {1, 23, 9, 1}}},    /* VSAMPLE */
};

/* Returns the register that the field named. */
static unsigned
replace_field(uint32_t *code, struct range_field field)
{
   const uint32_t mask = BITFIELD_RANGE(field.shift, field.bits);
   const unsigned first = ((code[field.dword] & mask) >> field.shift) * field.scale;

   code[field.dword] = (code[field.dword] & ~mask) | (uint32_t)SGPR_TTMP / field.scale
                                                        << field.shift;
   return first;
}

/* Fails unless each stand-in took the place of a range that ends with VCC. */
static bool
correct_text(char text[DISASSEMBLY_SIZE], unsigned *firsts, unsigned count)
{
   for (char *at; (at = strstr(text, STAND_IN));) {
      char *end, rest[DISASSEMBLY_SIZE];
      const unsigned first = SGPR_VCC + 1 - strtoul(at + strlen(STAND_IN), &end, 10);

      unsigned i = 0;
      while (i < count && firsts[i] != first)
         i++;
      if (i == count)
         return false;
      firsts[i] = firsts[--count];

      snprintf(rest, sizeof(rest), "%s", end);
      const int room = DISASSEMBLY_SIZE - (int)(at - text);
      if (snprintf(at, room, "s[%u:%u%s", first, SGPR_VCC + 1, rest) >= room)
         return false;
   }
   return count == 0;
}

unsigned
disassemble(uint32_t *code, unsigned size, bool wave64, char text[DISASSEMBLY_SIZE])
{
   const unsigned plain = disassemble_by_llvm(code, size, wave64, text);
   if (plain)
      return plain;

   for (const struct encoding *e = encodings; e != encodings + ARRAY_SIZE(encodings); e++) {
      if (chip.level < e->first || chip.level > e->last || code[0] >> 26 != e->id)
         continue;

      const unsigned field_count = e->fields[1].bits ? 2 : 1;

      for (unsigned chosen = 1; chosen < BITFIELD_BIT(field_count); chosen++) {
         uint32_t copy[INST_MAX_DWORDS] = {0};
         unsigned firsts[RANGE_FIELDS], count = 0;

         memcpy(copy, code, size);
         for (unsigned i = 0; i < field_count; i++) {
            if (chosen & BITFIELD_BIT(i))
               firsts[count++] = replace_field(copy, e->fields[i]);
         }

         const unsigned length = disassemble_by_llvm(copy, size, wave64, text);
         if (length && correct_text(text, firsts, count))
            return length;
      }
   }
   return 0;
}
