/* SPDX-License-Identifier: MIT */

#include "isa/operands.h"

#include <stdio.h>
#include <string.h>

#include "util/macros.h"

#include "chip/chip.h"

enum source_code {
   CODE_GFX9_FLAT_SCRATCH = 102,
   CODE_NULL = 125,
   CODE_ZERO = 128,
   CODE_MINUS_ONE = 193,
   CODE_MINUS_SIXTEEN = 208,
   CODE_POPS_EXITING = 239,
   CODE_FIRST_FLOAT = 240,
   CODE_VCCZ = 251,
   CODE_EXECZ,
   CODE_SCC,
   CODE_LITERAL = 255,
   CODE_VGPR,
};

static const struct {
   double value;
   const char *text;
} floats[] = {
   {0.5, "0.5"}, {-0.5, "-0.5"}, {1, "1.0"},
   {-1, "-1.0"}, {2, "2.0"},     {-2, "-2.0"},
   {4, "4.0"},   {-4, "-4.0"},   {0.15915494309189532, "0.15915494"},
};

/* From GFX10 on, a range may run on into VCC. */
static unsigned
end_of_bank(unsigned code)
{
   if (chip.level < GFX10 && code < SGPR_VCC)
      return code < CODE_GFX9_FLAT_SCRATCH ? CODE_GFX9_FLAT_SCRATCH : CODE_GFX9_FLAT_SCRATCH + 2;
   return code < SGPR_TTMP   ? SGPR_TTMP
          : code < SGPR_M0   ? SGPR_M0
          : code < SGPR_EXEC ? CODE_NULL
                             : CODE_ZERO;
}

static struct operand
scalar_register(struct isa_fields *f, unsigned code, unsigned count)
{
   if (chip.level >= GFX11 && (code == SGPR_M0 || code == CODE_NULL))
      code ^= 1;
   if (code == CODE_NULL) {
      f->illegal |= chip.level < GFX10;
      return (struct operand){OPERAND_NULL};
   }

   f->illegal |= code % (count > 2 ? 4 : count) || code + count > end_of_bank(code);
   if (chip.level < GFX10 && code >= CODE_GFX9_FLAT_SCRATCH && code < SGPR_VCC)
      code += SGPR_FLAT_SCRATCH - CODE_GFX9_FLAT_SCRATCH;
   return (struct operand){OPERAND_SGPR, count, code};
}

static struct operand
literal(struct isa_fields *f)
{
   f->illegal |= !f->encoding->literal || f->extension;
   f->inst->size = 4 * (f->encoding->dwords + 1);
   return (struct operand){OPERAND_LITERAL, .integer = f->inst->raw[f->encoding->dwords]};
}

/* Returns false for a source that is not modelled. */
static bool
decode(struct isa_fields *f, unsigned code, unsigned count, struct operand *op)
{
   if (code >= CODE_VGPR) {
      *op = (struct operand){OPERAND_VGPR, count, code - CODE_VGPR};
      f->illegal |= op->reg + count > 256;
      f->inst->vgpr_end = MAX2(f->inst->vgpr_end, op->reg + count);
   } else if (code < CODE_ZERO) {
      *op = scalar_register(f, code, count);
   } else if (code <= CODE_MINUS_SIXTEEN) {
      op->kind = OPERAND_INTEGER;
      op->integer = code < CODE_MINUS_ONE ? code - CODE_ZERO : CODE_MINUS_ONE - 1 - (int64_t)code;
   } else if (code - CODE_FIRST_FLOAT < ARRAY_SIZE(floats)) {
      op->kind = OPERAND_FLOAT;
      op->real = floats[code - CODE_FIRST_FLOAT].value;
   } else if (code == CODE_LITERAL) {
      *op = literal(f);
   } else if (code == CODE_SCC) {
      op->kind = OPERAND_SCC;
   } else if (code == CODE_POPS_EXITING && chip.level < GFX11) {
      op->kind = OPERAND_POPS_EXITING;
   } else if ((code == CODE_VCCZ || code == CODE_EXECZ) && chip.level < GFX11) {
      op->kind = code == CODE_VCCZ ? OPERAND_VCCZ : OPERAND_EXECZ;
   } else {
      return false;
   }
   return true;
}

void
isa_name_register(const struct operand *op, char *name, size_t size)
{
   static const char *const pairs[SGPR_COUNT] = {[SGPR_VCC] = "vcc",
                                                 [SGPR_M0] = "m0",
                                                 [SGPR_EXEC] = "exec",
                                                 [SGPR_FLAT_SCRATCH] = "flat_scratch"};
   const bool scalar = op->kind == OPERAND_SGPR, trap = scalar && op->reg >= SGPR_TTMP;
   const char *pair = scalar && op->reg < SGPR_COUNT ? pairs[op->reg & ~1] : NULL;
   const char *bank = trap ? "ttmp" : scalar ? "s" : "v";
   const unsigned first = op->reg - (trap ? SGPR_TTMP : 0);

   if (pair && (op->count > 1 || op->reg == SGPR_M0))
      snprintf(name, size, "%s", pair);
   else if (pair)
      snprintf(name, size, "%s_%s", pair, op->reg % 2 ? "hi" : "lo");
   else if (op->count > 1)
      snprintf(name, size, "%s[%u:%u]", bank, first, first + op->count - 1);
   else
      snprintf(name, size, "%s%u", bank, first);
}

static void
print(struct isa_fields *f, const struct operand *op)
{
   static const char *const special[] = {
      [OPERAND_NULL] = "null",
      [OPERAND_SCC] = "src_scc",
      [OPERAND_VCCZ] = "src_vccz",
      [OPERAND_EXECZ] = "src_execz",
      [OPERAND_POPS_EXITING] = "src_pops_exiting_wave_id",
   };
   char name[32] = "";

   if (special[op->kind])
      snprintf(name, sizeof(name), "%s", special[op->kind]);
   else if (op->kind == OPERAND_SGPR || op->kind == OPERAND_VGPR)
      isa_name_register(op, name, sizeof(name));
   else if (op->kind != OPERAND_FLOAT)
      snprintf(name, sizeof(name), op->kind == OPERAND_INTEGER ? "%d" : "0x%x", (int)op->integer);
   for (unsigned i = 0; op->kind == OPERAND_FLOAT && i < ARRAY_SIZE(floats); i++) {
      if (floats[i].value == op->real)
         snprintf(name, sizeof(name), "%s", floats[i].text);
   }

   const size_t length = strlen(f->operands);
   snprintf(f->operands + length, sizeof(f->operands) - length, "%s %s%s%s%s%s%.*s",
            length ? "," : "", op->neg ? "neg(" : "", op->abs ? "abs(" : "",
            op->sext ? "sext(" : "", name, op->shift ? ".h" : "", op->neg + op->abs + op->sext,
            ")))");
}

static struct operand
take(struct isa_fields *f, enum isa_field field, unsigned mask, unsigned count)
{
   struct operand op = {OPERAND_NULL};

   if (!count || !isa_has(f, field) || decode(f, isa_peek(f, field) & mask, count, &op))
      isa_take_silently(f, field, UINT32_MAX);
   return op;
}

struct operand
isa_take_operand(struct isa_fields *f, enum isa_field field, unsigned count)
{
   const struct operand op = take(f, field, UINT32_MAX, count);

   f->illegal |= op.kind == OPERAND_SGPR && op.reg >= SGPR_M0 && op.reg < SGPR_FLAT_SCRATCH &&
                 field != F_soffset;
   print(f, &op);
   return op;
}

static struct operand
take_value(struct isa_fields *f, const struct isa_operand *given)
{
   const bool is_result = given->field == F_dst;
   const unsigned bit = is_result ? 8 : 1u << (given->field - F_src0),
                  code = isa_peek(f, given->field);

   /* From GFX11, the short encodings name the halves of 128 VGPRs. */
   const bool names_half =
      given->bits == 16 && code >= CODE_VGPR && chip.level >= GFX11 && !isa_has(f, F_op_sel);
   const unsigned mask = given->role == ROLE_SCALAR ? 255 : names_half ? ~128u : UINT32_MAX;
   struct operand op = take(f, given->field, mask, DIV_ROUND_UP(given->bits, 32));

   const bool high =
      names_half ? code & 128 : given->bits == 16 && isa_take_silently(f, F_op_sel, bit);
   const bool takes_signs = given->role == ROLE_FLOAT || given->role == ROLE_EITHER;

   op.width = high || names_half ? 16 : 0;
   op.shift = high ? 16 : 0;
   op.neg = takes_signs && isa_take_silently(f, F_neg, bit);
   op.abs = takes_signs && isa_take_silently(f, F_abs, bit);
   op.sext = given->role != ROLE_FLOAT && isa_take_silently(f, F_sext, bit);
   return op;
}

static struct operand
take_mask(struct isa_fields *f, enum isa_field field)
{
   const unsigned count = 1 + f->inst->wave64;

   if (!isa_has(f, field))
      return (struct operand){OPERAND_SGPR, count, SGPR_VCC};

   return take(f, field, field == F_dst ? 255 : UINT32_MAX, count);
}

void
isa_take_alu_operands(struct isa_fields *f)
{
   struct inst *inst = f->inst;

   for (const struct isa_operand *given = f->opcode->operands; given->role; given++) {
      struct operand op = {OPERAND_LITERAL};

      if (given->role == ROLE_LITERAL) {
         op = literal(f);
      } else if (given->role == ROLE_MASK) {
         op = take_mask(f, given->field);
      } else if (given->role == ROLE_NUMBER) {
         op.integer = inst->immediate = isa_take_silently(f, given->field, UINT32_MAX);
      } else if (given->role == ROLE_IGNORED || given->role == ROLE_EXEC ||
                 !isa_has(f, given->field)) {
         const unsigned code = isa_take_silently(f, given->field, UINT32_MAX) & 255;
         f->illegal |= given->role == ROLE_EXEC && isa_has(f, F_dst) &&
                       (code != SGPR_EXEC || isa_has(f, F_sdwa));
         continue;
      } else {
         op = take_value(f, given);
      }

      f->illegal |= !(given->kinds >> op.kind & 1);
      print(f, &op);
      inst->operands[inst->operand_count++] = op;
   }
}
