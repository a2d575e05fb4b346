/* SPDX-License-Identifier: MIT */

/* Vector instructions that move data between lanes or registers. */

#include "exec/alu/families.h"
#include "exec/alu/valu.h"

static void
read_first_lane(struct wave *w, const struct inst *inst)
{
   const uint64_t exec = wave_exec(w);
   const unsigned lane = exec ? __builtin_ctzll(exec) : 0;
   operand_set_scalar(w, &inst->operands[0], 'u', operand_lane(w, &inst->operands[1], lane));
}

static unsigned
selected_lane(struct wave *w, const struct inst *inst)
{
   return operand_scalar(w, &inst->operands[2], 'u') % w->lanes;
}

static void
read_lane(struct wave *w, const struct inst *inst)
{
   operand_set_scalar(w, &inst->operands[0], 'u',
                      operand_lane(w, &inst->operands[1], selected_lane(w, inst)));
}

static void
write_lane(struct wave *w, const struct inst *inst)
{
   w->vgprs[inst->operands[0].reg][selected_lane(w, inst)] =
      operand_scalar(w, &inst->operands[1], 'u');
}

static void
permute_rows(struct wave *w, const struct inst *inst, unsigned other_row)
{
   const uint64_t selects = make_u64(operand_scalar(w, &inst->operands[2], 'u'),
                                     operand_scalar(w, &inst->operands[3], 'u'));
   const bool fetch_inactive = inst->valu.op_sel & 1, zero = inst->valu.op_sel & 2;
   const uint64_t exec = wave_exec(w);
   uint32_t source[MAX_LANES];

   memcpy(source, w->vgprs[inst->operands[1].reg], sizeof(source));
   u_foreach_bit64 (i, exec) {
      const unsigned from = ((i & ~15u) ^ other_row) | (selects >> 4 * (i & 15) & 15);
      const bool readable = fetch_inactive || (exec >> from & 1);
      if (readable || zero)
         w->vgprs[inst->operands[0].reg][i] = readable ? source[from] : 0;
   }
}

static void
permlane16(struct wave *w, const struct inst *inst)
{
   permute_rows(w, inst, 0);
}

static void
permlanex16(struct wave *w, const struct inst *inst)
{
   permute_rows(w, inst, 16);
}

static void
permlane64(struct wave *w, const struct inst *inst)
{
   uint32_t source[MAX_LANES];
   memcpy(source, w->vgprs[inst->operands[1].reg], sizeof(source));
   u_foreach_bit64 (i, w->lanes == 64 ? wave_exec(w) : 0)
      w->vgprs[inst->operands[0].reg][i] = source[i ^ 32];
}

static void
swap(struct wave *w, const struct inst *inst)
{
   const struct operand *a = &inst->operands[0], *b = &inst->operands[1];
   const uint32_t part = a->width ? 0xffff : UINT32_MAX;

   u_foreach_bit64 (i, wave_exec(w)) {
      uint32_t *x = &w->vgprs[a->reg][i], *y = &w->vgprs[b->reg][i];
      const uint32_t difference = ((*x >> a->shift) ^ (*y >> b->shift)) & part;
      *x ^= difference << a->shift;
      *y ^= difference << b->shift;
   }
}

bool
lanes_bind(struct inst *inst, struct isa_fields *f)
{
   static const struct {
      const char *names;
      void (*execute)(struct wave *, const struct inst *);
   } ops[] = {
      {"v_readfirstlane_b32", read_first_lane}, {"v_readlane_b32", read_lane},
      {"v_writelane_b32", write_lane},          {"v_permlane16_b32", permlane16},
      {"v_permlanex16_b32", permlanex16},       {"v_permlane64_b32", permlane64},
      {"v_swap_b32 v_swap_b16", swap},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(ops); i++) {
      if (isa_names_hold(ops[i].names, f->name)) {
         inst->execute = ops[i].execute;
         if (inst->execute == permlane16 || inst->execute == permlanex16)
            inst->valu.op_sel = isa_take_bits(f, F_op_sel, 3);
         inst->valu.first_source = 1;
         valu_set_rate(inst, 0);
         return true;
      }
   }
   return false;
}
