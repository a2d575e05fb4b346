/* SPDX-License-Identifier: MIT */

/* Finds the shaders that use images as pixel local storage. Run it while gl_FragCoord is still
 * what the source wrote, before a flip of Y turns it into arithmetic on uniforms.
 */

#include "nir_interlock_private.h"

static bool
is_frag_coord(nir_def *def)
{
   const nir_intrinsic_instr *load = nir_def_as_intrinsic_or_null(def);

   if (!load || load->intrinsic != nir_intrinsic_load_deref)
      return load && load->intrinsic == nir_intrinsic_load_frag_coord;

   const nir_deref_instr *deref = nir_src_as_deref(load->src[0]);
   if (deref->deref_type != nir_deref_type_var)
      return false;

   const nir_variable *var = deref->var;
   return (var->data.mode == nir_var_shader_in && var->data.location == VARYING_SLOT_POS) ||
          (var->data.mode == nir_var_system_value && var->data.location == SYSTEM_VALUE_FRAG_COORD);
}

static bool
skip_op(nir_scalar *value, nir_op op)
{
   if (!nir_scalar_is_alu(*value) || nir_scalar_alu_op(*value) != op)
      return false;

   *value = nir_scalar_chase_movs(nir_scalar_chase_alu_src(*value, 0));
   return true;
}

static bool
is_own_coordinate(nir_def *coord, unsigned axis)
{
   nir_scalar value = nir_scalar_resolved(coord, axis);

   if (!skip_op(&value, nir_op_f2i32) && !skip_op(&value, nir_op_f2u32))
      return false;

   skip_op(&value, nir_op_ffloor);
   return value.comp == axis && is_frag_coord(value.def);
}

static bool
is_at_own_pixel(nir_instr *access)
{
   if (access->type != nir_instr_type_intrinsic)
      return false;

   nir_intrinsic_instr *intr = nir_instr_as_intrinsic(access);

   return nir_intrinsic_has_image_dim(intr) &&
          nir_intrinsic_image_dim(intr) != GLSL_SAMPLER_DIM_1D &&
          nir_intrinsic_image_dim(intr) != GLSL_SAMPLER_DIM_BUF &&
          is_own_coordinate(intr->src[1].ssa, 0) && is_own_coordinate(intr->src[1].ssa, 1);
}

void
nir_gather_interlock_locality(nir_shader *shader)
{
   nir_interlock_section section;
   bool inside = false, local = true;

   if (!nir_find_interlock_section(shader, &section))
      return;

   nir_foreach_block (block, nir_shader_get_entrypoint(shader)) {
      nir_foreach_instr (instr, block) {
         if (instr == &section.begin->instr || instr == &section.end->instr)
            inside = !inside;
         else if (nir_interlock_instr_effects(instr) & EFFECTS_ACCESS)
            local &= inside && is_at_own_pixel(instr);
      }
   }

   shader->info.fs.accesses_own_pixel_only = local;
}
