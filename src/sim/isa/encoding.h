/* SPDX-License-Identifier: MIT */

/* The tables that gen_decoder.py makes from encodings.txt and Mesa's opcodes. */

#ifndef SIM_ISA_ENCODING_H
#define SIM_ISA_ENCODING_H

#include <stddef.h>

#include "isa/inst.h"
#include "isa_ids.h"

/* A field that an encoding lacks has no width. */
struct isa_place {
   uint8_t shift[2], width[2]; /* the lower part first */
   uint8_t scale;
   bool is_signed;
   uint16_t flip;
};

enum isa_role {
   ROLE_END,
   ROLE_PLAIN,  /* takes sext */
   ROLE_FLOAT,  /* takes neg and abs */
   ROLE_EITHER, /* takes all three */
   ROLE_SCALAR, /* an SGPR, in a field that otherwise names a VGPR */
   ROLE_MASK,   /* a bit for each lane */
   ROLE_EXEC,   /* the same, always in EXEC */
   ROLE_LITERAL,
   ROLE_NUMBER,
   ROLE_IGNORED,
};

/* What an operand may be. */
enum {
   KINDS_VGPR = 1 << OPERAND_VGPR,
   KINDS_SGPR = 1 << OPERAND_SGPR | 1 << OPERAND_NULL,
   KINDS_REGISTER = KINDS_VGPR | KINDS_SGPR,
   KINDS_ANY = UINT16_MAX,
   KINDS_NO_VGPR = KINDS_ANY & ~KINDS_VGPR,
};

struct isa_operand {
   uint8_t field, role, bits;
   uint16_t kinds;
};

struct isa_opcode {
   uint16_t number;
   uint8_t sets; /* a bit for each enum isa_set */
   bool is_extensible;
   char name[36];
   struct isa_operand operands[6]; /* of the ALUs alone */
};

struct isa_encoding {
   const char *name, *extends;
   uint8_t sets, dwords;
   bool literal;
   uint64_t mask, match;
   uint32_t ignored[3];
   const struct isa_opcode *opcodes;
   unsigned opcode_count;
   struct isa_place fields[F_COUNT];
};

/* It ends with an empty row. */
extern const struct isa_encoding isa_encodings[];
extern const char *const isa_field_names[];

#endif
