/* SPDX-License-Identifier: MIT */

/* Moves values between registers and the vector ALU's kernels, applying every modifier. */

#include "base/numeric.h"
#include "exec/alu/valu.h"

#define FOR_LANES(w, i) for (unsigned(i) = 0, count_ = (w)->lanes & ~31u; (i) < count_; (i)++)

static bool
dpp_has_source(const struct wave *w, const struct inst *inst, unsigned lane)
{
   const unsigned from = inst->valu.dpp_lane[lane];
   return from < MAX_LANES && (inst->valu.dpp_inactive || (wave_exec(w) >> from & 1));
}

uint64_t
valu_write_mask(const struct wave *w, const struct inst *inst)
{
   uint64_t mask = wave_exec(w);
   if (!inst->valu.dpp)
      return mask;

   mask &= inst->valu.dpp_writable;
   u_foreach_bit64 (i, inst->valu.dpp_zero ? 0 : mask) {
      if (!dpp_has_source(w, inst, i))
         mask &= ~BITFIELD64_BIT(i);
   }
   return mask;
}

ALWAYS_INLINE static void
read_64(struct wave *w, const struct operand *op, char type, uint64_t *out)
{
   if (op->kind == OPERAND_VGPR) {
      FOR_LANES(w, i)
      out[i] = make_u64(w->vgprs[op->reg][i], w->vgprs[op->reg + 1][i]);
   } else {
      const uint64_t value = operand_scalar(w, op, type);
      FOR_LANES(w, i)
      out[i] = value;
   }

   const uint64_t keep = ~(U64(op->abs) << 63), flip = U64(op->neg) << 63;
   FOR_LANES(w, i)
   out[i] = (out[i] & keep) ^ flip;
}

ALWAYS_INLINE static void
fetch_32(struct wave *w, const struct inst *inst, const struct operand *op, char type, bool permute,
         uint32_t *restrict out)
{
   if (op->kind == OPERAND_VGPR) {
      const uint32_t *reg = w->vgprs[op->reg];
      if (!permute) {
         for (unsigned base = 0; base < w->lanes; base += 32)
            copy_32_lanes(out + base, reg + base);
         return;
      }
      FOR_LANES(w, i)
      out[i] = dpp_has_source(w, inst, i) ? reg[inst->valu.dpp_lane[i]] : 0;
      return;
   }

   const uint64_t value = operand_scalar(w, op, type);
   if (type == 'm') {
      FOR_LANES(w, i)
      out[i] = value >> i & 1;
   } else {
      FOR_LANES(w, i)
      out[i] = U32(value);
   }
}

ALWAYS_INLINE static void
extract(const struct wave *w, uint32_t *values, unsigned shift, unsigned width, bool is_signed)
{
   const unsigned up = 32 - shift - width, down = 32 - width;
   FOR_LANES(w, i)
   values[i] = is_signed ? U32(I32(values[i] << up) >> down) : values[i] << up >> down;
}

VECTORIZED void
valu_read(struct wave *w, const struct inst *inst, const struct operand *op, char type, bool wide,
          bool permute, union lanes *out)
{
   if (type_is_64bit(type)) {
      read_64(w, op, type, out->q);
      return;
   }

   uint32_t *values = out->u;
   fetch_32(w, inst, op, type, permute, values);

   if (op->width)
      extract(w, values, op->shift, op->width, op->sext);

   if (op->abs || op->neg) {
      const unsigned sign = type_is_16bit(type) ? 15 : 31;
      const uint32_t keep = ~(U32(op->abs) << sign), flip = U32(op->neg) << sign;
      FOR_LANES(w, i)
      values[i] = (values[i] & keep) ^ flip;
   }

   if (type == 'h') {
      FOR_LANES(w, i)
      values[i] = fui(half_value(values[i]));
   } else if (type_is_16bit(type)) {
      extract(w, values, 0, 16, type == 's');
   } else if (type == 'f' && !MODE_DENORM_32(w->mode)) {
      FOR_LANES(w, i)
      values[i] = flush_denormal(values[i]);
   }

   if (wide) {
      uint32_t narrow[MAX_LANES];

      memcpy(narrow, values, sizeof(narrow));
      FOR_LANES(w, i)
      out->q[i] = narrow[i];
   }
}

static double
finish_float(const struct inst *inst, double value)
{
   value *= inst->valu.scale;
   return !inst->valu.clamp ? value : value > 0 ? MIN2(value, 1) : 0;
}

static void
write_64(struct wave *w, const struct inst *inst, const struct operand *op, char type,
         uint64_t mask, const union lanes *result)
{
   const bool modified = type == 'd' && (inst->valu.clamp || inst->valu.scale != 1);
   if (type == 'd' && MODE_ROUND_16_64(w->mode) && !(inst->valu.op->flags & VALU_EXACT))
      stop_unsupported("rounding a double other than to nearest");

   u_foreach_bit64 (i, mask) {
      const uint64_t bits = modified ? dui(finish_float(inst, result->d[i])) : result->q[i];
      w->vgprs[op->reg][i] = U32(bits);
      w->vgprs[op->reg + 1][i] = bits >> 32;
   }
}

ALWAYS_INLINE static void
convert_result(const struct wave *w, const struct inst *inst, char type, union lanes *result)
{
   if ((type == 'f' || type == 'h') && (inst->valu.clamp || inst->valu.scale != 1)) {
      FOR_LANES(w, i)
      result->f[i] = (float)finish_float(inst, result->f[i]);
   }

   if (type == 'h') {
      const bool truncates = valu_truncates_halves(w);
      const uint32_t mode = w->mode;

      FOR_LANES(w, i)
      result->u[i] = valu_round_half(mode, truncates, result->f[i]);
   } else if (type == 'f') {
      if (MODE_ROUND_32(w->mode))
         stop_unsupported("rounding a float other than to nearest");
      if (!MODE_DENORM_32(w->mode)) {
         FOR_LANES(w, i)
         result->u[i] = flush_denormal(result->u[i]);
      }
   } else if (type_is_16bit(type) && inst->valu.clamp) {
      const int low = type == 's' ? INT16_MIN : 0, high = type == 's' ? INT16_MAX : UINT16_MAX;
      FOR_LANES(w, i)
      result->u[i] = CLAMP(I32(result->u[i]), low, high);
   }
}

VECTORIZED void
valu_write(struct wave *w, const struct inst *inst, const struct operand *op, char type, bool wide,
           uint64_t mask, union lanes *result)
{
   if (type_is_64bit(type)) {
      write_64(w, inst, op, type, mask, result);
      return;
   }

   for (unsigned i = 0; wide && i < w->lanes; i++)
      result->u[i] = U32(result->q[i]);
   convert_result(w, inst, type, result);

   /* GFX12's v_s_* instructions compute one scalar. */
   if (op->kind != OPERAND_VGPR) {
      operand_set_scalar(w, op, 'u', result->u[0]);
      return;
   }

   uint32_t *reg = w->vgprs[op->reg];
   if (op->width) {
      const uint32_t part = BITFIELD_MASK(op->width) << op->shift;
      const uint32_t kept = inst->valu.dst_unused == UNUSED_PRESERVE ? ~part : 0;
      const bool extend = inst->valu.dst_unused == UNUSED_SEXT;

      extract(w, result->u, 0, op->width, extend);
      FOR_LANES(w, i)
      result->u[i] = result->u[i] << op->shift | (reg[i] & kept);
   }
   wave_write_lanes(w, reg, result->u, mask);
}

bool
valu_is_simple(const struct inst *inst)
{
   const char *signature = inst->valu.op->signature;
   bool simple = !signature[strspn(signature, "fub:")] && !(inst->valu.op->flags & VALU_WIDE) &&
                 inst->valu.first_source == 1 && inst->operands[0].kind == OPERAND_VGPR &&
                 !inst->valu.dpp && !inst->valu.clamp && inst->valu.scale == 1;

   for (unsigned i = 0; i < inst->operand_count; i++)
      simple &= !inst->operands[i].width;
   return simple;
}

/* With a `normal` of 1 nothing is flushed. */
ALWAYS_INLINE static void
modify_eight(eight_words *to, const eight_words *from, uint32_t keep, uint32_t flip,
             uint32_t normal)
{
   const eight_words bits = (*from & keep) ^ flip;
   const eight_words flushed = (eight_words)(((bits & 0x7f800000) | normal) == 0) >> 1;

   *to = bits & ~flushed;
}

ALWAYS_INLINE static void
run_simple(struct wave *w, const struct inst *inst, unsigned lanes)
{
   static struct valu_work work;
   const char *signature = inst->valu.op->signature;
   const bool flushes = !MODE_DENORM_32(w->mode);

   for (unsigned n = 0; signature[2 + n]; n++) {
      const struct operand *op = &inst->operands[1 + n];
      const uint32_t keep = ~(U32(op->abs) << 31), flip = U32(op->neg) << 31;
      const uint32_t normal = !(flushes & (signature[2 + n] == 'f'));
      eight_words *out = (eight_words *)work.sources[n].u;

      if (op->kind == OPERAND_VGPR) {
         for (size_t i = 0; i < lanes / 8; i++)
            modify_eight(&out[i], (eight_words *)w->vgprs[op->reg] + i, keep, flip, normal);
      } else {
         eight_words value = (eight_words){0} + U32(operand_scalar(w, op, signature[2 + n]));

         modify_eight(&value, &value, keep, flip, normal);
         for (size_t i = 0; i < lanes / 8; i++)
            out[i] = value;
      }
   }

   work.count = lanes;
   inst->valu.op->kernel(&work);

   const uint64_t exec = wave_exec(w);
   uint32_t *reg = w->vgprs[inst->operands[0].reg];
   eight_words *out = (eight_words *)(exec == BITFIELD64_MASK(lanes) ? reg : work.result.u);
   const uint32_t normal = !(flushes & (signature[0] == 'f'));

   for (size_t i = 0; i < lanes / 8; i++)
      modify_eight(&out[i], (eight_words *)work.result.u + i, ~0u, 0, normal);
   if (exec != BITFIELD64_MASK(lanes))
      wave_write_lanes(w, reg, work.result.u, exec);
}

VECTORIZED void
valu_execute_simple(struct wave *w, const struct inst *inst)
{
   if (unlikely(w->gpr_index_mode || MODE_ROUND_32(w->mode)))
      valu_execute(w, inst);
   else if (w->lanes == 64)
      run_simple(w, inst, 64);
   else
      run_simple(w, inst, 32);
}
