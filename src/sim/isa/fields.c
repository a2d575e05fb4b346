/* SPDX-License-Identifier: MIT */

#include "isa/fields.h"

#include <stdio.h>
#include <string.h>

#include "base/numeric.h"
#include "chip/chip.h"
#include "isa/names.h"

static const struct isa_place *
place_of(const struct isa_fields *f, enum isa_field field)
{
   const bool replaced = f->extension && f->extension->fields[field].width[0];
   return &(replaced ? f->extension : f->encoding)->fields[field];
}

static uint32_t
gather(const uint32_t *words, const struct isa_place *place)
{
   uint32_t value = 0;

   for (int i = 1; i >= 0; i--) {
      value =
         value << place->width[i] |
         U32(extract_unsigned(words[place->shift[i] / 32], place->shift[i] % 32, place->width[i]));
   }
   return value;
}

static void
clear(uint32_t *words, const struct isa_place *place, uint32_t mask)
{
   for (unsigned i = 0; i < 2; mask >>= place->width[i++])
      words[place->shift[i] / 32] &=
         ~(U32(mask & low_bits(place->width[i])) << place->shift[i] % 32);
}

static int32_t
value_of(const uint32_t *words, const struct isa_place *place)
{
   const uint32_t value = gather(words, place) * place->scale ^ place->flip;
   return I32(place->is_signed ? extract_signed(value, 0, place->width[0]) : value);
}

bool
isa_has(const struct isa_fields *f, enum isa_field field)
{
   return place_of(f, field)->width[0];
}

int32_t
isa_peek(const struct isa_fields *f, enum isa_field field)
{
   return value_of(f->inst->raw, place_of(f, field));
}

int32_t
isa_take_bits(struct isa_fields *f, enum isa_field field, uint32_t mask)
{
   clear(f->unread, place_of(f, field), mask);
   return I32(isa_peek(f, field) & mask);
}

int32_t
isa_take(struct isa_fields *f, enum isa_field field)
{
   return isa_take_bits(f, field, UINT32_MAX);
}

int32_t
isa_take_silently(struct isa_fields *f, enum isa_field field, uint32_t mask)
{
   clear(f->unprinted, place_of(f, field), mask);
   return isa_take_bits(f, field, mask);
}

static bool
matches(const struct isa_encoding *e, const struct inst *inst)
{
   return e->sets >> chip.isa & 1 &&
          ((U64(inst->raw[1]) << 32 | inst->raw[0]) & e->mask) == e->match;
}

static bool
find_opcode(struct isa_fields *f, bool second)
{
   for (const struct isa_encoding *e = isa_encodings; e->name; e++) {
      if (!matches(e, f->inst) || second == (strcmp(e->name, "VOPD_Y") != 0))
         continue;

      const uint32_t number = gather(f->inst->raw, &e->fields[F_op]);
      for (unsigned i = 0; i < e->opcode_count; i++) {
         if (e->opcodes[i].number == number && e->opcodes[i].sets >> chip.isa & 1) {
            f->encoding = e;
            f->opcode = &e->opcodes[i];
            f->name = f->opcode->name;
            return true;
         }
      }
   }
   return false;
}

bool
isa_open(struct isa_fields *f, struct inst *inst, bool second)
{
   *f = (struct isa_fields){.inst = inst};
   if (!find_opcode(f, second))
      return false;

   for (const struct isa_encoding *e = isa_encodings; e->name; e++) {
      if (matches(e, inst) && isa_names_hold(e->extends, f->encoding->name))
         f->extension = e;
   }

   f->illegal = f->extension && !f->opcode->is_extensible;
   inst->size = 4 * (f->encoding->dwords + !!f->extension + isa_peek(f, F_nsa));
   memcpy(f->unread, inst->raw, inst->size);
   for (unsigned i = 0; i < ARRAY_SIZE(f->encoding->ignored); i++)
      f->unread[i] &= ~(f->encoding->ignored[i] | (f->extension ? f->extension->ignored[i] : 0));
   memcpy(f->unprinted, f->unread, sizeof(f->unread));

   isa_take_silently(f, F_op, UINT32_MAX);
   isa_take_silently(f, F_nsa, UINT32_MAX);
   return true;
}

bool
isa_is_pair(const struct isa_fields *f)
{
   return !strcmp(f->encoding->name, "VOPD_X");
}

bool
isa_left_over(const struct isa_fields *f, char *name, size_t size)
{
   for (enum isa_field field = 0; field < F_COUNT; field++) {
      if (gather(f->unread, place_of(f, field)))
         return snprintf(name, size, "%s", isa_field_names[field]);
   }
   for (unsigned i = 0; i < INST_MAX_DWORDS; i++) {
      if (f->unread[i])
         return snprintf(name, size, "bit %u", 32 * i + __builtin_ctz(f->unread[i]));
   }
   return false;
}

void
isa_print(const struct isa_fields *f, char text[ISA_TEXT_SIZE])
{
   int length = snprintf(text, ISA_TEXT_SIZE, "%s%s", f->name, f->operands);

   for (enum isa_field field = 0; field < F_COUNT && length < ISA_TEXT_SIZE; field++) {
      const struct isa_place *place = place_of(f, field);
      const bool is_flag = place->width[0] + place->width[1] == 1;

      if (gather(f->unprinted, place)) {
         length += snprintf(text + length, ISA_TEXT_SIZE - length, is_flag ? " %s" : " %s:%d",
                            isa_field_names[field], value_of(f->unprinted, place));
      }
   }
}
