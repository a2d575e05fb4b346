/* SPDX-License-Identifier: MIT */

/* The vector ALU. Sources are brought into one form, a kernel computes every lane, and the result
 * is converted back; so one kernel serves all encodings, and 16-bit operations use the 32-bit
 * kernels. */

#ifndef SIM_ALU_VALU_H
#define SIM_ALU_VALU_H

#include "base/numeric.h"
#include "base/speed.h"
#include "base/stop.h"
#include "core/operand.h"
#include "isa/names.h"
#include "isa/operands.h"

union lanes {
   _Alignas(32) uint32_t u[MAX_LANES];
   float f[MAX_LANES];
   uint64_t q[MAX_LANES];
   double d[MAX_LANES];
};

struct valu_work {
   union lanes result, sources[3];
   unsigned count;
};

enum valu_flags {
   VALU_WIDE = 1 << 0,        /* the kernel works on 64-bit lanes */
   VALU_ACCUMULATES = 1 << 1, /* the destination is the last source as well */
   VALU_QUARTER = 1 << 2,     /* issue rates */
   VALU_DOUBLE = 1 << 3,
   VALU_CARRY = 1 << 4,    /* a lane mask follows the destination, and gets the result's bit 32 */
   VALU_NO_CARRY = 1 << 5, /* that mask is 0 */
   VALU_CARRY_64 = 1 << 6, /* that mask is the carry out of adding the last source */
   VALU_EXACT = 1 << 7,    /* the result never needs rounding */
};

struct valu_op {
   const char *names;     /* without "v_" */
   const char *signature; /* "destination:sources" in the types of operand.h */
   unsigned flags;
   void (*kernel)(struct valu_work *work);
};

const struct valu_op *valu_find(const char *name);

/* Sources and results. Halves are floats in between. */
void valu_read(struct wave *w, const struct inst *inst, const struct operand *op, char type,
               bool wide, bool permute, union lanes *out);
void valu_write(struct wave *w, const struct inst *inst, const struct operand *op, char type,
                bool wide, uint64_t mask, union lanes *result);
/* The two, and the kernel between them, at once: for the instructions that the first accepts. */
bool valu_is_simple(const struct inst *inst);
void valu_execute_simple(struct wave *w, const struct inst *inst);
/* The lanes that an instruction writes: EXEC, less those that DPP disables. */
uint64_t valu_write_mask(const struct wave *w, const struct inst *inst);

/* Takes the modifiers that every encoding may have, for an operation of this signature. */
void valu_bind_modifiers(struct inst *inst, struct isa_fields *f, const char *signature);
void valu_bind_dpp(struct inst *inst, struct isa_fields *f);
void valu_set_rate(struct inst *inst, unsigned flags);

bool valu_compare_bind(struct inst *inst, struct isa_fields *f);
void valu_execute(struct wave *w, const struct inst *inst);
void valu_execute_dual(struct wave *w, const struct inst *inst);

static inline bool
valu_truncates_halves(const struct wave *w)
{
   const unsigned nearest = 0, toward_zero = 3, rounding = MODE_ROUND_16_64(w->mode);

   if (rounding != nearest && rounding != toward_zero)
      stop_unsupported("rounding a half towards an infinity");
   return rounding == toward_zero;
}

static inline uint32_t
valu_round_half(uint32_t mode, bool truncates, float value)
{
   const uint32_t bits = half_bits(value, truncates);
   return bits & (bits & 0x7c00 || MODE_DENORM_16_64(mode) ? 0xffff : 0x8000);
}

static inline uint32_t
flush_denormal(uint32_t bits)
{
   return bits & 0x7f800000 ? bits : bits & 0x80000000;
}

static inline uint32_t
valu_flush(const struct wave *w, uint32_t bits)
{
   return MODE_DENORM_32(w->mode) ? bits : flush_denormal(bits);
}

enum {
   UNUSED_PAD,
   UNUSED_SEXT,
   UNUSED_PRESERVE
};

#endif
