/* SPDX-License-Identifier: MIT */

/* A decoded instruction.
 *
 * LLVM's disassembler turns machine code into text, which hides how each generation encodes it.
 * isa_parse() splits the text into operands and modifiers, and a family of instructions binds the
 * mnemonic to a function. A modifier that the family does not take makes the instruction
 * unsupported, so nothing is ever ignored by accident.
 */

#ifndef SIM_ISA_H
#define SIM_ISA_H

#include <stdbool.h>
#include <stdint.h>

struct wave;

/* Scalar registers, numbered as in the GFX9 encoding but for the last. */
enum {
   SGPR_VCC = 106,
   SGPR_TTMP = 108,
   SGPR_M0 = 124,
   SGPR_EXEC = 126,
   SGPR_FLAT_SCRATCH = 128,
   SGPR_COUNT = 130,
};

enum operand_kind {
   OPERAND_NULL, /* "null" or "off": reads as 0, drops writes */
   OPERAND_SGPR,
   OPERAND_VGPR,
   OPERAND_INTEGER,
   OPERAND_LITERAL, /* 32 bits that follow the instruction */
   OPERAND_FLOAT,   /* an inline constant, whose bits depend on the operand's type */
   OPERAND_SCC,
   OPERAND_VCCZ,
   OPERAND_EXECZ,
   OPERAND_POPS_EXITING,
};

struct operand {
   uint8_t kind;
   uint8_t count;
   uint16_t reg;
   bool neg, abs, sext;
   uint8_t shift, width; /* the part of the register to use; width 0 is all of it */
   union {
      int64_t integer;
      double real;
   };
};

#define INST_MAX_DWORDS 6
#define INST_MAX_OPERANDS 6
#define INST_MAX_ADDRESS 16

struct valu_op;
struct salu_op;

/* How an access uses the caches. */
struct cache_policy {
   uint8_t bypass; /* enum cache_kind */
   bool returns;   /* an atomic gives back the old value */
};

struct inst {
   void (*execute)(struct wave *wave, const struct inst *inst);
   uint64_t pc;
   uint32_t raw[INST_MAX_DWORDS];
   uint8_t size;
   bool wave64;
   bool is_branch, is_last; /* may go to branch_target; never falls through */
   uint8_t cycles;          /* to issue */
   bool uses_simd;
   bool modifies_operands; /* it applies their neg, abs and sext */
   uint16_t vgpr_end;      /* above the highest VGPR that it names */
   uint64_t branch_target;
   uint64_t hidden_modifiers; /* bits of raw[] that the text lacks, until they are taken */

   unsigned operand_count;
   struct operand operands[INST_MAX_OPERANDS];
   uint8_t address_count;
   uint8_t address[INST_MAX_ADDRESS]; /* the VGPRs of a bracketed list */

   union {
      unsigned variant;
      struct {
         const struct salu_op *op;
         unsigned relations;
         char type;
         uint8_t indexed; /* the operand that M0 is added to */
      } salu;
      struct {
         const struct valu_op *op;
         uint8_t relations;
         bool clamp, keeps_half, to_exec;
         float scale;
         uint8_t first_source;
         uint8_t op_sel, op_sel_hi, neg_lo, neg_hi;
         uint8_t dst_unused;
         bool dpp, dpp_zero, dpp_inactive;
         uint8_t dpp_lane[64]; /* 255: no source */
         uint64_t dpp_writable;
         uint8_t indexed; /* a bit for each operand that M0 is added to */
         uint8_t attribute, channel, parameter;
      } valu;
      struct {
         uint8_t kind, atomic, bytes, half, components;
         bool is_signed, formatted, d16, offen, idxen, paired, typed;
         uint8_t layout, type;
         int32_t offset, offset1;
         struct cache_policy policy;
      } mem;
      struct {
         uint8_t kind, atomic, dmask;
         uint16_t flags;
         int8_t dim; /* -1 on GFX9, where the descriptor decides */
         bool array, unorm, a16, d16;
         struct cache_policy policy;
      } image;
      struct {
         uint8_t target;
         bool done, compressed, valid_mask;
      } exp;
   };

   struct inst *second; /* the other half of a dual-issue pair */
   char *text;
   char *unsupported; /* what stops it from running, if anything */

   uint32_t epoch; /* when it was last compared with memory */
   struct inst *next, *jumped;
};

#define ISA_MAX_MODIFIERS 12

/* An instruction's text while it is being bound. */
struct isa_text {
   char buffer[256];
   char name[64]; /* without the encoding's suffix */
   unsigned modifier_count;
   struct isa_modifier {
      const char *key, *value;
      bool taken;
   } modifiers[ISA_MAX_MODIFIERS];
};

/* Returns false if the text is too long or has too many parts. */
bool isa_parse(const char *source, struct isa_text *text, struct inst *inst);

/* These take a modifier. */
const char *isa_take(struct isa_text *text, const char *key); /* NULL if absent */
int isa_take_int(struct isa_text *text, const char *key, int absent);
unsigned isa_take_list(struct isa_text *text, const char *key, unsigned bits, unsigned absent);
const char *isa_take_prefix(struct isa_text *text, const char *prefix); /* the rest of the key */
void isa_take_all(struct isa_text *text);
/* Gives one back, when its value turns out to be one that is not modelled. */
void isa_leave(struct isa_text *text, const char *key);

static inline bool
isa_take_flag(struct isa_text *text, const char *key)
{
   return isa_take(text, key) != 0;
}

/* Whether a list of names separated by spaces holds this one. */
bool isa_names_hold(const char *names, const char *name);
/* Advances the string if it starts with the prefix. */
bool isa_skip(const char **string, const char *prefix);

/* A comparison holds for a set of these. */
enum {
   REL_LT = 1,
   REL_EQ = 2,
   REL_GT = 4,
   REL_UNORDERED = 8
};
/* Reads a condition such as "nlt_" off the string. */
bool isa_skip_relations(const char **string, unsigned *relations);

/* Each family returns true if the mnemonic is one of its own. */
bool flow_bind(struct inst *inst, struct isa_text *text);
bool salu_bind(struct inst *inst, struct isa_text *text);
bool lanes_bind(struct inst *inst, struct isa_text *text);
bool interp_bind(struct inst *inst, struct isa_text *text);
bool valu_bind(struct inst *inst, struct isa_text *text);
bool smem_bind(struct inst *inst, struct isa_text *text);
bool vmem_bind(struct inst *inst, struct isa_text *text);
bool image_bind(struct inst *inst, struct isa_text *text);
bool lds_bind(struct inst *inst, struct isa_text *text);
bool export_bind(struct inst *inst, struct isa_text *text);

/* Decodes up to `size` bytes. What cannot run gets a function that stops the run. */
void isa_decode(struct inst *inst, const void *code, unsigned size, uint64_t pc, bool wave64);
/* The same from assembly text, given inst->wave64, and raw[0] where an immediate matters. */
void isa_bind(struct inst *inst, const char *source);
void isa_release(struct inst *inst);

#endif
