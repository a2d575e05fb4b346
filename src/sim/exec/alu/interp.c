/* SPDX-License-Identifier: MIT */

/* Parameter interpolation in pixel shaders. */

#include <stdlib.h>

#include "base/numeric.h"
#include "base/stop.h"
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
   for (unsigned i = 0; i < w->lanes; i++) {
      primitive_parameters *quad = w->parameters[i / 4];
      out->u[i] = quad ? (*quad)[attribute][channel][which == BY_LANE ? i % 4 % 3 : which] : 0;
   }
}

static void
multiply_add(struct wave *w, const struct inst *inst, const union lanes *slope,
             const struct operand *weight, const union lanes *base)
{
   union lanes result;

   valu_read(w, inst, weight, 'f', false, false, &result);
   for (unsigned i = 0; i < w->lanes; i++)
      result.f[i] = fmaf(slope->f[i], result.f[i], base->f[i]);
   valu_write(w, inst, &inst->operands[0], 'f', false, wave_exec(w), &result);
}

static void
interp_p1(struct wave *w, const struct inst *inst)
{
   union lanes slope, base;
   read_parameter(w, inst, P10, &slope);
   read_parameter(w, inst, P0, &base);
   multiply_add(w, inst, &slope, &inst->operands[1], &base);
}

static void
interp_p2(struct wave *w, const struct inst *inst)
{
   union lanes slope, base;
   read_parameter(w, inst, P20, &slope);
   valu_read(w, inst, &inst->operands[0], 'f', false, false, &base);
   multiply_add(w, inst, &slope, &inst->operands[1], &base);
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
   valu_read(w, inst, &inst->operands[operand], 'f', false, false, out);
   for (unsigned i = 0; i < w->lanes; i += 4)
      out->u[i] = out->u[i + 1] = out->u[i + 2] = out->u[i + 3] = out->u[i + lane];
}

static void
interp_p10_from_register(struct wave *w, const struct inst *inst)
{
   union lanes slope, base;
   read_quad_lane(w, inst, 1, P10, &slope);
   read_quad_lane(w, inst, 3, P0, &base);
   multiply_add(w, inst, &slope, &inst->operands[2], &base);
}

static void
interp_p2_from_register(struct wave *w, const struct inst *inst)
{
   union lanes slope, base;
   read_quad_lane(w, inst, 1, P20, &slope);
   valu_read(w, inst, &inst->operands[3], 'f', false, false, &base);
   multiply_add(w, inst, &slope, &inst->operands[2], &base);
}

bool
interp_bind(struct inst *inst, struct isa_text *text)
{
   if (!strcmp(text->name, "v_interp_p1_f32"))
      inst->execute = interp_p1;
   else if (!strcmp(text->name, "v_interp_p2_f32"))
      inst->execute = inst->operand_count == 4 ? interp_p2_from_register : interp_p2;
   else if (!strcmp(text->name, "v_interp_mov_f32"))
      inst->execute = interp_mov;
   else if (!strcmp(text->name, "v_interp_p10_f32"))
      inst->execute = interp_p10_from_register;
   else if (isa_names_hold("lds_param_load ds_param_load", text->name))
      inst->execute = parameter_load;
   else
      return false;

   const char *attribute = isa_take_prefix(text, "attr");
   if (attribute) {
      char *channel;
      inst->valu.attribute = strtoul(attribute, &channel, 10) % MAX_PARAMETERS;
      inst->valu.channel = (channel[1] - 'w' + 3) % 4; /* x, y, z, w */
   }
   inst->valu.parameter = isa_take(text, "p10") ? P10 : isa_take(text, "p20") ? P20 : P0;
   isa_take(text, "p0");

   /* Waits for hazards that an in-order model does not have. */
   for (unsigned i = 0; i < text->modifier_count; i++)
      text->modifiers[i].taken |= !strncmp(text->modifiers[i].key, "wait_", strlen("wait_"));

   inst->valu.first_source = 1;
   valu_bind_modifiers(inst, text, "f:f");
   valu_set_rate(inst, 0);
   return true;
}
