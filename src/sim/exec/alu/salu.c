/* SPDX-License-Identifier: MIT */

/* Runs the scalar ALU instructions of salu_ops.h, and comparisons. */

#include <stdio.h>
#include <stdlib.h>

#include "exec/alu/salu_ops.h"

#include "base/numeric.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "exec/alu/families.h"
#include "exec/alu/valu.h"

enum scc_effect {
   SCC_KEEP,
   SCC_NONZERO,
   SCC_CARRY,
   SCC_OVERFLOW,
   SCC_FIRST
};

struct salu_op {
   const char *names, *signature;
   enum scc_effect scc;
   uint64_t (*compute)(uint64_t a, uint64_t b, uint64_t c, uint64_t d, bool scc);
};

static uint64_t
quad_bits(uint64_t mask)
{
   uint64_t result = 0;
   u_foreach_bit64 (i, mask)
      result |= 1ull << i / 4;
   return result;
}

static uint64_t
doubled_bits(uint64_t mask)
{
   uint64_t result = 0;
   u_foreach_bit64 (i, mask)
      result |= 3ull << 2 * i;
   return result;
}

#define DEFINE(id, names, signature, effect, result)                                               \
   static uint64_t compute_##id(uint64_t a, uint64_t b, uint64_t c, uint64_t d, bool scc)          \
   {                                                                                               \
      return (result);                                                                             \
   }
SALU_OPS(DEFINE)

#define ROW(id, names, signature, effect, result) {names, signature, SCC_##effect, compute_##id},
static const struct salu_op ops[] = {SALU_OPS(ROW)};

static uint64_t
read_source(struct wave *w, const struct operand *op, char type)
{
   const uint64_t bits = operand_scalar(w, op, type);

   switch (type) {
   case 'k':
      return U32(extract_signed(I64(bits), 0, 16));
   case 'w':
      return bits & 0xffff;
   case 'h':
      return fui(half_value(bits));
   case 'f':
      return valu_flush(w, bits);
   default:
      return bits;
   }
}

static void
execute_op(struct wave *w, const struct inst *inst)
{
   const struct salu_op *op = inst->salu.op;
   const char type = op->signature[0];
   const struct operand *dst = &inst->operands[0], *sources = dst + (type != '-');

   uint64_t s[3] = {0};
   for (unsigned i = 0; op->signature[2 + i]; i++)
      s[i] = read_source(w, &sources[i], op->signature[2 + i]);

   const uint64_t old = type == '-' ? 0 : read_source(w, dst, type);
   const uint64_t full = op->compute(s[0], s[1], s[2], old, w->scc);
   uint64_t result = type_is_64bit(type) ? full : U32(full);

   if (type == 'h')
      result = valu_round_half(w->mode, valu_truncates_halves(w), uif(result));
   else if (type == 'f')
      result = valu_flush(w, result);
   if (type != '-')
      operand_set_scalar(w, dst, type, result);

   const bool effects[] = {
      [SCC_KEEP] = w->scc,           [SCC_NONZERO] = result != 0,
      [SCC_CARRY] = full >> 32 != 0, [SCC_OVERFLOW] = I64(full) != I32(full),
      [SCC_FIRST] = result != s[1],
   };
   w->scc = effects[op->scc];
}

/* The saveexec and wrexec forms: a logic operation of the source and EXEC, into EXEC. */
static void
update_exec(struct wave *w, const struct inst *inst, bool save_old)
{
   static const struct operand exec = {.kind = OPERAND_SGPR, .reg = SGPR_EXEC};
   const char type = inst->salu.op->signature[0];
   const uint64_t old = operand_scalar(w, &exec, type);
   const uint64_t source = operand_scalar(w, &inst->operands[1], type);
   const uint64_t result =
      inst->salu.op->compute(source, old, 0, 0, false) & low_bits(type == 'q' ? 64 : 32);

   operand_set_scalar(w, &inst->operands[0], type, save_old ? old : result);
   operand_set_scalar(w, &exec, type, result);
   w->scc = result != 0;
}

static void
execute_saveexec(struct wave *w, const struct inst *inst)
{
   update_exec(w, inst, true);
}

static void
execute_wrexec(struct wave *w, const struct inst *inst)
{
   update_exec(w, inst, false);
}

static void
execute_compare(struct wave *w, const struct inst *inst)
{
   const char type = inst->salu.type;
   const uint64_t a = read_source(w, &inst->operands[0], type);
   const uint64_t b = read_source(w, &inst->operands[1], type);

   const unsigned relation = type == 'f' || type == 'h' ? RELATION(uif(a), uif(b))
                             : type == 'i'              ? RELATION(I32(a), I32(b))
                                                        : RELATION(a, b);
   w->scc = relation & inst->salu.relations;
}

static bool
bind_compare(struct inst *inst, const char *name, bool immediate)
{
   static const struct {
      const char *suffix;
      char type;
   } types[] = {{"i32", 'i'}, {"u32", 'u'}, {"u64", 'q'}, {"f32", 'f'}, {"f16", 'h'}};

   if (!isa_skip_relations(&name, &inst->salu.relations))
      return false;

   for (unsigned i = 0; i < ARRAY_SIZE(types); i++) {
      if (!strcmp(name, types[i].suffix)) {
         inst->salu.type = types[i].type;
         inst->execute = execute_compare;
      }
   }
   if (immediate && inst->salu.type == 'i')
      inst->operands[1].integer = extract_signed(inst->operands[1].integer, 0, 16);
   return inst->execute != NULL;
}

/* s_movrels and s_movreld: M0 is added to the source's or the destination's number. */
static void
execute_relative(struct wave *w, const struct inst *inst)
{
   struct operand operands[2] = {inst->operands[0], inst->operands[1]};
   struct operand *indexed = &operands[inst->salu.indexed];

   if (w->sgprs[SGPR_M0] >= SGPR_VCC || indexed->reg + w->sgprs[SGPR_M0] >= SGPR_VCC)
      indexed->kind = OPERAND_NULL;
   indexed->reg += w->sgprs[SGPR_M0];
   operand_set_scalar(w, &operands[0], inst->salu.type,
                      operand_scalar(w, &operands[1], inst->salu.type));
}

/* Removes a part of a name. */
static bool
cut(char *name, const char *part)
{
   char *at = strstr(name, part);
   if (at)
      memmove(at, at + strlen(part), strlen(at + strlen(part)) + 1);
   return at != NULL;
}

bool
salu_bind(struct inst *inst, struct isa_fields *f)
{
   const char *rest = f->name;
   if (!isa_skip(&rest, "s_"))
      return false;
   if (isa_skip(&rest, "cmp_"))
      return bind_compare(inst, rest, false);
   if (isa_skip(&rest, "cmpk_"))
      return bind_compare(inst, rest, true);

   if (isa_names_hold("movrels_b32 movrels_b64 movreld_b32 movreld_b64", rest)) {
      inst->salu.indexed = strstr(rest, "rels") != NULL;
      inst->salu.type = strstr(rest, "b64") ? 'q' : 'u';
      inst->execute = execute_relative;
      return true;
   }

   char name[sizeof(f->opcode->name)];
   snprintf(name, sizeof(name), "%s", rest);
   inst->execute = cut(name, "_saveexec") ? execute_saveexec
                   : cut(name, "_wrexec") ? execute_wrexec
                                          : execute_op;

   if (inst->execute != execute_op ||
       (inst->operands[0].kind == OPERAND_SGPR && inst->operands[0].reg == SGPR_EXEC))
      inst->step = isa_names_hold("andn2_b32 andn2_b64", name) ? STEP_INVERT_EXEC : STEP_WRITE_EXEC;
   else if (!strcmp(name, inst->wave64 ? "mov_b64" : "mov_b32"))
      inst->step = STEP_MOVE;
   else if (!strcmp(name, inst->wave64 ? "andn2_b64" : "andn2_b32"))
      inst->step = STEP_AND_NOT;

   for (unsigned i = 0; i < ARRAY_SIZE(ops); i++) {
      if (isa_names_hold(ops[i].names, name)) {
         inst->salu.op = &ops[i];
         inst->result_count = 1;
         inst->result_delay = chip.level >= GFX10 ? CYCLES_SALU_RESULT : 0;
         return true;
      }
   }
   return false;
}
