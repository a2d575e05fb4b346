/* SPDX-License-Identifier: MIT */

/* An instruction's bits while it is being bound. A bit that is set and that nothing takes makes the
 * instruction unsupported, so nothing is ever ignored by accident. */

#ifndef SIM_ISA_FIELDS_H
#define SIM_ISA_FIELDS_H

#include "isa/encoding.h"
#include "isa/inst.h"

#define ISA_TEXT_SIZE 320

struct isa_fields {
   struct inst *inst;
   const struct isa_encoding *encoding, *extension;
   const struct isa_opcode *opcode;
   const char *name;
   bool illegal;
   uint32_t unread[INST_MAX_DWORDS];
   uint32_t unprinted[INST_MAX_DWORDS];
   char operands[ISA_TEXT_SIZE]; /* as text, in the order of their taking */
};

/* Finds the opcode of inst->raw, or of the second half of a pair, and sets inst->size. */
bool isa_open(struct isa_fields *f, struct inst *inst, bool second);
bool isa_is_pair(const struct isa_fields *f);

bool isa_has(const struct isa_fields *f, enum isa_field field);

/* A field that the encoding lacks reads as 0. */
int32_t isa_peek(const struct isa_fields *f, enum isa_field field);
int32_t isa_take(struct isa_fields *f, enum isa_field field);
int32_t isa_take_bits(struct isa_fields *f, enum isa_field field, uint32_t mask);
/* For what is printed as part of an operand. */
int32_t isa_take_silently(struct isa_fields *f, enum isa_field field, uint32_t mask);

/* Names a field, or else a bit, that was not taken. */
bool isa_left_over(const struct isa_fields *f, char *name, size_t size);

/* The name, the operands, and every other field that is not 0. */
void isa_print(const struct isa_fields *f, char text[ISA_TEXT_SIZE]);

#endif
