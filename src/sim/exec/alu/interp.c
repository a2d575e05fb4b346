/* SPDX-License-Identifier: MIT */

/* Parameter interpolation in pixel shaders. */

#include "base/numeric.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "exec/alu/families.h"
#include "exec/alu/valu.h"

/* The value at the first vertex, and the differences to the other two. */
enum {
   P0,
   P10,
   P20,
   BY_LANE
};

static void
check_parameter_base(const struct wave *w)
{
   if (w->stage != STAGE_PIXEL)
      stop_fault("BAD-INSTRUCTION", "only pixel shaders have parameters");
   if ((w->sgprs[SGPR_M0] ^ w->prim_mask) & 0x7fffffff)
      stop_fault("PRIM-MASK", "M0 holds 0x%08x, not the wave's PRIM_MASK 0x%08x", w->sgprs[SGPR_M0],
                 w->prim_mask);
}

static void
read_parameter(const struct wave *w, const struct inst *inst, unsigned which, union lanes *out)
{
   const unsigned attribute = inst->valu.attribute, channel = inst->valu.channel;

   check_parameter_base(w);
   for (unsigned i = 0; i < w->lanes; i += 4) {
      static const uint32_t nothing[3];
      primitive_parameters *quad = w->parameters[i / 4];
      const uint32_t *p = quad ? (*quad)[attribute][channel] : nothing;

      if (which == BY_LANE)
         memcpy(&out->u[i], (uint32_t[]){p[P0], p[P10], p[P20], p[P0]}, 4 * sizeof(*p));
      else
         out->u[i] = out->u[i + 1] = out->u[i + 2] = out->u[i + 3] = p[which];
   }
}

static void
read_half_parameter(const struct wave *w, const struct inst *inst, unsigned which, union lanes *out)
{
   read_parameter(w, inst, which, out);
   for (unsigned i = 0; i < w->lanes; i++)
      out->f[i] = half_value(out->u[i] >> (inst->valu.high_parameter ? 16 : 0) & 0xffff);
}

/* The instruction's signature has the types of its destination and its sources. */
static void
read_source(struct wave *w, const struct inst *inst, unsigned operand, union lanes *out)
{
   valu_read(w, inst, &inst->operands[operand], inst->valu.types[operand ? 1 + operand : 0], false,
             false, out);
}

VECTORIZED static void
multiply_add(struct wave *w, const struct inst *inst, const union lanes *slope, unsigned weight,
             const union lanes *base)
{
   const uint32_t mode = w->mode, toward_zero = 3 << 2;
   union lanes result;

   read_source(w, inst, weight, &result);
   for (unsigned i = 0; i < w->lanes; i++)
      result.f[i] = fmaf(slope->f[i], result.f[i], base->f[i]);

   w->mode |= inst->valu.truncates ? toward_zero : 0;
   valu_write(w, inst, &inst->operands[0], inst->valu.types[0], false, wave_exec(w), &result);
   w->mode = mode;
}

static void
interp_p1(struct wave *w, const struct inst *inst)
{
   union lanes slope, base;
   read_parameter(w, inst, P10, &slope);
   read_parameter(w, inst, P0, &base);
   multiply_add(w, inst, &slope, 1, &base);
}

static void
interp_p2(struct wave *w, const struct inst *inst)
{
   union lanes slope, base;
   read_parameter(w, inst, P20, &slope);
   read_source(w, inst, 0, &base);
   multiply_add(w, inst, &slope, 1, &base);
}

static void
interp_p1_half(struct wave *w, const struct inst *inst)
{
   union lanes slope, base;
   read_half_parameter(w, inst, P10, &slope);
   read_half_parameter(w, inst, P0, &base);
   multiply_add(w, inst, &slope, 1, &base);
}

static void
interp_p2_half(struct wave *w, const struct inst *inst)
{
   union lanes slope, base;
   read_half_parameter(w, inst, P20, &slope);
   read_source(w, inst, 2, &base);
   multiply_add(w, inst, &slope, 1, &base);
}

static void
interp_mov(struct wave *w, const struct inst *inst)
{
   union lanes value;
   read_parameter(w, inst, inst->valu.parameter, &value);
   valu_write(w, inst, &inst->operands[0], 'b', false, wave_exec(w), &value);
}

/* From GFX11 the three values go to the first three lanes of each quad with an active lane. */
static void
parameter_load(struct wave *w, const struct inst *inst)
{
   union lanes value;

   read_parameter(w, inst, BY_LANE, &value);
   valu_write(w, inst, &inst->operands[0], 'b', false, whole_quads(wave_exec(w)), &value);
}

static void
read_quad_lane(struct wave *w, const struct inst *inst, unsigned operand, unsigned lane,
               union lanes *out)
{
   read_source(w, inst, operand, out);
   for (unsigned i = 0; i < w->lanes; i += 4)
      out->u[i] = out->u[i + 1] = out->u[i + 2] = out->u[i + 3] = out->u[i + lane];
}

static void
interp_p10_from_register(struct wave *w, const struct inst *inst)
{
   union lanes slope, base;
   read_quad_lane(w, inst, 1, P10, &slope);
   read_quad_lane(w, inst, 3, P0, &base);
   multiply_add(w, inst, &slope, 2, &base);
}

static void
interp_p2_from_register(struct wave *w, const struct inst *inst)
{
   union lanes slope, base;
   read_quad_lane(w, inst, 1, P20, &slope);
   read_source(w, inst, 3, &base);
   multiply_add(w, inst, &slope, 2, &base);
}

static const struct interp_op {
   const char *names, *types;
   void (*execute)(struct wave *w, const struct inst *inst);
} ops[] =
   {
      {"v_interp_p1_f32", "f:f", interp_p1},
      {"v_interp_p2_f32", "f:f", interp_p2},
      {"v_interp_mov_f32", "f:f", interp_mov},
      {"v_interp_p1ll_f16", "f:f", interp_p1_half},
      {"v_interp_p2_f16 v_interp_p2_legacy_f16", "h:ff", interp_p2_half},
      {0},
},
  gfx11_ops[] = {
     {"lds_param_load", "f:f", parameter_load},
     {"v_interp_p10_f32", "f:fff", interp_p10_from_register},
     {"v_interp_p2_f32", "f:fff", interp_p2_from_register},
     {"v_interp_p10_f16_f32 v_interp_p10_rtz_f16_f32", "f:hfh", interp_p10_from_register},
     {"v_interp_p2_f16_f32 v_interp_p2_rtz_f16_f32", "h:hff", interp_p2_from_register},
     {0},
};

bool
interp_bind(struct inst *inst, struct isa_fields *f)
{
   const struct interp_op *op = chip.level >= GFX11 ? gfx11_ops : ops;

   while (op->names && !isa_names_hold(op->names, f->name))
      op++;
   if (!op->names)
      return false;

   inst->execute = op->execute;
   inst->valu.types = op->types;
   inst->valu.truncates = strstr(f->name, "rtz");
   inst->valu.keeps_half = !strstr(f->name, "legacy");
   inst->valu.high_parameter = isa_take(f, F_high);

   inst->valu.attribute = isa_take(f, F_attr);
   f->illegal |= inst->valu.attribute >= MAX_PARAMETERS;
   inst->valu.channel = isa_take(f, F_channel);

   /* The encoding's order is P10, P20, P0. */
   inst->valu.parameter = (isa_take(f, F_parameter) + 1) % 3;
   f->illegal |= isa_peek(f, F_parameter) == 3;

   /* Waits for hazards that an in-order model does not have. */
   isa_take(f, F_wait);
   isa_take(f, F_wait_source);

   inst->valu.first_source = 1;
   valu_bind_modifiers(inst, f, op->types);
   valu_set_rate(inst, 0);
   return true;
}
