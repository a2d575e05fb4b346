/* SPDX-License-Identifier: MIT */

/* v_cmp and v_cmpx, for every condition and type. */

#include "base/numeric.h"
#include "exec/alu/valu.h"

#define CLASS_TEST 0xff /* in place of a set of relations */

static const struct valu_op types[] = {
   {"f16", "m:hh"}, {"f32", "m:ff"}, {"f64", "m:dd", VALU_DOUBLE},
   {"i16", "m:ss"}, {"i32", "m:ii"}, {"i64", "m:ll"},
   {"u16", "m:ww"}, {"u32", "m:uu"}, {"u64", "m:qq"},
};

/* The bit that v_cmp_class tests for this value. */
static unsigned
class_of(uint64_t bits, unsigned size, unsigned mantissa_bits)
{
   const unsigned exponent_bits = size - 1 - mantissa_bits;
   const uint64_t mantissa = extract_unsigned(bits, 0, mantissa_bits);
   const uint64_t exponent = extract_unsigned(bits, mantissa_bits, exponent_bits);
   const bool special = exponent == low_bits(exponent_bits);

   if (special && mantissa)
      return mantissa >> (mantissa_bits - 1); /* signalling, quiet */
   const unsigned magnitude = special ? 3 : exponent ? 2 : mantissa != 0;
   return bits >> (size - 1) & 1 ? 5 - magnitude : 6 + magnitude;
}

static uint64_t
test_class(struct wave *w, const struct inst *inst, const struct operand *sources, char type)
{
   const unsigned size = type == 'd' ? 64 : type == 'f' ? 32 : 16;
   const unsigned mantissa_bits = type == 'd' ? 52 : type == 'f' ? 23 : 10;
   union lanes a, classes;
   uint64_t result = 0;

   valu_read(w, inst, &sources[0],
             type == 'd'   ? 'd'
             : type == 'f' ? 'b'
                           : 'w',
             true, inst->valu.dpp, &a);
   valu_read(w, inst, &sources[1], 'u', false, false, &classes);
   for (unsigned i = 0; i < w->lanes; i++)
      result |= U64(classes.u[i] >> class_of(a.q[i], size, mantissa_bits) & 1) << i;
   return result;
}

VECTORIZED static uint64_t
test_relations(struct wave *w, const struct inst *inst, const struct operand *sources, char type)
{
   union lanes a, b;
   uint64_t result = 0;

   valu_read(w, inst, &sources[0], type, false, inst->valu.dpp, &a);
   valu_read(w, inst, &sources[1], type, false, false, &b);

#define TEST(x, y)                                                                                 \
   for (unsigned i = 0; i < w->lanes; i++)                                                         \
      result |= U64((RELATION(x, y) & inst->valu.relations) != 0) << i;                            \
   return result

   switch (type) {
   case 'h':
   case 'f':
      TEST(a.f[i], b.f[i]);
   case 'd':
      TEST(a.d[i], b.d[i]);
   case 's':
   case 'i':
      TEST(I32(a.u[i]), I32(b.u[i]));
   case 'l':
      TEST(I64(a.q[i]), I64(b.q[i]));
   case 'q':
      TEST(a.q[i], b.q[i]);
   default:
      TEST(a.u[i], b.u[i]);
   }
}

static void
execute_compare(struct wave *w, const struct inst *inst)
{
   const struct operand *sources = &inst->operands[inst->valu.first_source];
   const char type = inst->valu.op->signature[2];
   const uint64_t result =
      valu_write_mask(w, inst) &
      (inst->valu.relations == CLASS_TEST ? test_class : test_relations)(w, inst, sources, type);

   if (inst->valu.first_source)
      operand_set_scalar(w, &inst->operands[0], 'm', result);
   if (inst->valu.to_exec)
      wave_set_mask(w, SGPR_EXEC, result);
}

bool
valu_compare_bind(struct inst *inst, struct isa_fields *f)
{
   const char *name = f->name;
   unsigned relations = CLASS_TEST;

   inst->valu.to_exec = isa_skip(&name, "v_cmpx_");
   isa_skip(&name, "v_cmp_");
   if (!isa_skip(&name, "class_") && !isa_skip_relations(&name, &relations))
      return false;

   for (unsigned i = 0; i < ARRAY_SIZE(types); i++) {
      if (!strcmp(name, types[i].names))
         inst->valu.op = &types[i];
   }
   if (!inst->valu.op || inst->operand_count < 2)
      return false;

   /* From GFX10, v_cmpx writes EXEC alone. */
   inst->valu.first_source = inst->operand_count - 2;
   inst->valu.relations = relations;
   valu_bind_modifiers(inst, f, inst->valu.op->signature);
   valu_set_rate(inst, inst->valu.op->flags);
   inst->step = inst->valu.to_exec ? STEP_WRITE_EXEC : STEP_OTHER;
   inst->execute = execute_compare;
   return true;
}
