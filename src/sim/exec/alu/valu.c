/* SPDX-License-Identifier: MIT */

/* Binds and runs the operations of valu_ops.c in their plain, packed, mixed and dual forms. */

#include "exec/alu/valu.h"

#include <stdio.h>

#include "base/numeric.h"
#include "exec/alu/families.h"

static struct valu_work work;

static void
compute(struct wave *w, const struct inst *inst, const struct operand *sources, const char *types)
{
   const struct valu_op *op = inst->valu.op;

   for (unsigned i = 0; types[i]; i++) {
      valu_read(w, inst, &sources[i], types[i], op->flags & VALU_WIDE, i == 0 && inst->valu.dpp,
                &work.sources[i]);
   }
   work.count = w->lanes;
   op->kernel(&work);
}

static void
run(struct wave *w, const struct inst *inst, const struct operand *operands)
{
   const struct valu_op *op = inst->valu.op;
   const uint64_t mask = valu_write_mask(w, inst);

   compute(w, inst, &operands[inst->valu.first_source], op->signature + 2);

   if (inst->valu.first_source == 2) {
      uint64_t carries = 0;
      u_foreach_bit64 (i, op->flags & VALU_NO_CARRY ? 0 : mask) {
         const uint64_t result = work.result.q[i];
         carries |= U64(op->flags & VALU_CARRY ? result >> 32 & 1 : result < work.sources[2].q[i])
                    << i;
      }
      operand_set_scalar(w, &operands[1], 'm', carries);
   }
   valu_write(w, inst, &operands[0], op->signature[0], op->flags & VALU_WIDE, mask, &work.result);
}

/* Adds M0 to the VGPR numbers of these operands. Out of range, a source reads v0 and a destination
 * is not written. */
static void
run_indexed(struct wave *w, const struct inst *inst, unsigned which, uint32_t index)
{
   struct operand operands[INST_MAX_OPERANDS];
   memcpy(operands, inst->operands, sizeof(operands));

   u_foreach_bit (i, which) {
      if (operands[i].kind != OPERAND_VGPR)
         continue;
      const bool inside = U64(operands[i].reg) + index < w->vgpr_count;
      if (!inside && i == 0)
         return;
      operands[i].reg = inside ? operands[i].reg + index : 0;
   }
   run(w, inst, operands);
}

void
valu_execute(struct wave *w, const struct inst *inst)
{
   if (likely(!w->gpr_index_mode)) {
      run(w, inst, inst->operands);
      return;
   }
   const unsigned sources = (w->gpr_index_mode & 7) << inst->valu.first_source;
   run_indexed(w, inst, sources | w->gpr_index_mode >> 3, w->sgprs[SGPR_M0] & 0xff);
}

static void
execute_relative(struct wave *w, const struct inst *inst)
{
   run_indexed(w, inst, inst->valu.indexed, w->sgprs[SGPR_M0]);
}

/* Both halves read their sources before either writes. */
void
valu_execute_dual(struct wave *w, const struct inst *inst)
{
   uint32_t *first = w->vgprs[inst->operands[0].reg], before[MAX_LANES], after[MAX_LANES];

   memcpy(before, first, sizeof(before));
   valu_execute(w, inst);
   memcpy(after, first, sizeof(after));
   memcpy(first, before, sizeof(before));
   inst->second->execute(w, inst->second);
   memcpy(first, after, sizeof(after));
}

static void
execute_packed(struct wave *w, const struct inst *inst)
{
   const char *signature = inst->valu.op->signature;
   const unsigned selects[2] = {inst->valu.op_sel, inst->valu.op_sel_hi};
   const unsigned negates[2] = {inst->valu.neg_lo, inst->valu.neg_hi};
   union lanes halves[2];

   for (unsigned half = 0; half < 2; half++) {
      struct operand sources[3];
      for (unsigned i = 0; i < 3; i++) {
         sources[i] = inst->operands[1 + i];
         sources[i].width = 16;
         sources[i].shift = (selects[half] >> i & 1) * 16;
         sources[i].neg = negates[half] >> i & 1;
      }
      compute(w, inst, sources, signature + 2);
      halves[half] = work.result;
   }

   for (unsigned half = 0; half < 2; half++) {
      struct operand dst = inst->operands[0];
      dst.width = 16;
      dst.shift = half * 16;
      valu_write(w, inst, &dst, signature[0], false, wave_exec(w), &halves[half]);
   }
}

/* v_fma_mix*: op_sel_hi makes a source a half. */
static void
execute_mixed(struct wave *w, const struct inst *inst)
{
   char types[4] = "fff";
   u_foreach_bit (i, inst->valu.op_sel_hi & 7)
      types[i] = 'h';

   compute(w, inst, &inst->operands[1], types);
   valu_write(w, inst, &inst->operands[0], inst->operands[0].width ? 'h' : 'f', false,
              valu_write_mask(w, inst), &work.result);
}

static void
bind_vop3p(struct inst *inst, struct isa_fields *f)
{
   inst->valu.op_sel = isa_take_bits(f, F_op_sel, BITFIELD_MASK(inst->operand_count - 1));
   inst->valu.op_sel_hi = isa_has(f, F_op_sel_hi) ? isa_take(f, F_op_sel_hi) : 7;
   inst->valu.clamp = isa_take(f, F_clamp);
   inst->valu.scale = 1;
   inst->valu.first_source = 1;
   inst->valu.dst_unused = UNUSED_PRESERVE;
   valu_set_rate(inst, 0);
}

static bool
bind_packed(struct inst *inst, struct isa_fields *f, const char *name)
{
   inst->valu.op = valu_find(name);
   if (!inst->valu.op || !type_is_16bit(inst->valu.op->signature[0]))
      return false;

   if (inst->valu.op->flags & VALU_ACCUMULATES)
      inst->operands[3] = inst->operands[0];
   bind_vop3p(inst, f);
   inst->valu.neg_lo = isa_take_bits(f, F_neg_lo, BITFIELD_MASK(inst->operand_count - 1));
   inst->valu.neg_hi = isa_take_bits(f, F_neg_hi, BITFIELD_MASK(inst->operand_count - 1));
   inst->execute = execute_packed;
   return true;
}

static bool
bind_mixed(struct inst *inst, struct isa_fields *f, const char *base, const char *half)
{
   inst->valu.op = valu_find(base);
   bind_vop3p(inst, f);
   valu_bind_dpp(inst, f);

   inst->operands[0].width = *half == '_' ? 0 : 16;
   inst->operands[0].shift = *half == 'h' ? 16 : 0;
   u_foreach_bit (i, inst->valu.op_sel_hi & 7) {
      inst->operands[1 + i].width = 16;
      inst->operands[1 + i].shift = (inst->valu.op_sel >> i & 1) * 16;
   }
   inst->execute = execute_mixed;
   return true;
}

static bool
bind_plain(struct inst *inst, struct isa_fields *f, const char *name)
{
   const struct valu_op *op = valu_find(name);

   if (op && op->signature[0] == 'u' && isa_take(f, F_clamp)) {
      char saturating[sizeof(f->opcode->name) + 4];
      snprintf(saturating, sizeof(saturating), "%s_sat", name);
      op = valu_find(saturating);
   }
   if (!op)
      return false;

   const unsigned sources = strlen(op->signature) - 2;
   inst->valu.op = op;
   inst->valu.first_source = op->flags & (VALU_CARRY | VALU_NO_CARRY | VALU_CARRY_64) ? 2 : 1;

   /* On GFX9 the older 16-bit instructions clear the other half of their destination. */
   inst->valu.keeps_half =
      (sources == 3 && !strstr(name, "legacy")) || isa_names_hold("add_i16 sub_i16", name);
   valu_bind_modifiers(inst, f, op->signature);

   if (op->flags & VALU_ACCUMULATES) {
      inst->operands[inst->operand_count++] = inst->operands[0];
      f->illegal |= isa_has(f, F_sdwa);
   }

   /* The dot products are encoded as packed operations, and have no halves to select. */
   isa_take(f, F_op_sel_hi);

   valu_set_rate(inst, op->flags);
   inst->execute = valu_execute;
   return inst->operand_count == inst->valu.first_source + sources;
}

static bool
bind_any_form(struct inst *inst, struct isa_fields *f, const char *name)
{
   if (isa_skip(&name, "cmp"))
      return valu_compare_bind(inst, f);
   if (isa_skip(&name, "pk_"))
      return bind_packed(inst, f, name);
   if (isa_skip(&name, "fma_mix"))
      return bind_mixed(inst, f, "fma_f32", name);
   if (isa_skip(&name, "mad_mix"))
      return bind_mixed(inst, f, "mad_f32", name);

   if (isa_names_hold("movreld_b32 movrels_b32 movrelsd_b32", name)) {
      const bool bound = bind_plain(inst, f, "mov_b32");
      inst->valu.indexed = (strstr(name, "d_") ? 1 : 0) | (strstr(name, "rels") ? 2 : 0);
      inst->execute = execute_relative;
      return bound;
   }

   if (!isa_skip(&name, "dual_"))
      isa_skip(&name, "s_");
   return bind_plain(inst, f, name);
}

bool
valu_bind(struct inst *inst, struct isa_fields *f)
{
   const char *name = f->name;
   if (!isa_skip(&name, "v_") || !bind_any_form(inst, f, name))
      return false;

   if (inst->execute == valu_execute && valu_is_simple(inst))
      inst->execute = valu_execute_simple;
   return true;
}
