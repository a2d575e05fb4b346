/* SPDX-License-Identifier: MIT */

/* A decoded instruction. */

#ifndef SIM_ISA_INST_H
#define SIM_ISA_INST_H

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
   OPERAND_NULL, /* reads as 0, drops writes */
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
#define INST_MAX_REGISTERS 64

/* Where both kinds of register are numbered together, the VGPRs start here. */
#define FIRST_VGPR_NUMBER (SGPR_COUNT + 16)

struct valu_op;
struct salu_op;

/* How an access uses the caches. */
struct cache_policy {
   uint8_t bypass; /* enum cache_kind */
   bool returns;   /* an atomic gives back the old value */
};

/* What an instruction means to a walk over all paths. */
enum inst_step {
   STEP_OTHER,
   STEP_NOP,
   STEP_ACCESS,
   STEP_WAIT,
   STEP_WRITE_EXEC,
   STEP_INVERT_EXEC,
   STEP_MOVE,
   STEP_AND_NOT,
   STEP_SKIP,      /* a branch if EXEC is 0 */
   STEP_BRANCH_IF, /* unless VCC is 0 */
   STEP_SET_PACKER,
   STEP_AWAIT_EVENT,
   STEP_MESSAGE,
   STEP_LAST_EXPORT,
   STEP_END,
};

/* The wait counters. Before GFX12 sample counts as load, and scalar as LDS; on GFX9 store counts
 * as load too. */
enum counter {
   COUNTER_LOAD,
   COUNTER_STORE,
   COUNTER_SAMPLE,
   COUNTER_LDS,
   COUNTER_SCALAR,
   COUNTER_COUNT,
};

struct inst {
   void (*execute)(struct wave *wave, const struct inst *inst);
   uint64_t pc;
   uint32_t raw[INST_MAX_DWORDS];
   uint8_t size;
   bool wave64, is_illegal;
   bool is_branch, is_last; /* may go to branch_target; never falls through */
   uint8_t cycles;          /* to issue */
   uint8_t result_count;    /* of the first operands, which are ready */
   uint8_t result_delay;    /* this long after the issue */
   bool uses_simd;
   uint16_t vgpr_end; /* above the highest VGPR that it names */
   uint16_t immediate;
   uint8_t step;
   uint8_t counter;   /* of a vector access */
   bool shares_write; /* it writes memory that other waves may see */
   uint64_t branch_target;

   struct inst *next, *jumped;
   uint32_t epoch; /* when it was last compared with memory */

   /* All that it names, in both halves of a pair. Those of its results come first. */
   uint8_t register_count, result_registers;
   uint16_t registers[INST_MAX_REGISTERS];

   unsigned operand_count;
   struct operand operands[INST_MAX_OPERANDS];
   uint8_t address_count;
   uint8_t address[INST_MAX_ADDRESS]; /* the VGPRs of an image's coordinates */

   union {
      unsigned variant;
      uint8_t limits[COUNTER_COUNT]; /* of a wait */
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
         bool high_parameter, truncates;
         const char *types; /* of an interpolation */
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
         bool done, valid_mask;
      } exp;
   };

   struct inst *second; /* the other half of a dual-issue pair */
   char *text;
   char *unsupported; /* what stops it from running, if anything */
};

void isa_release(struct inst *inst);

#endif
