/* SPDX-License-Identifier: MIT */

/* LLVM's handling of helper lanes, which ordered shaders strain because they write memory early.
 * tests/llvm has a program for each fault.
 */

#include "nir_interlock_private.h"
#include "si_pops.h"

enum si_llvm_fault
si_nir_find_llvm_fault(nir_shader *shader)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);

   nir_foreach_block (block, impl) {
      nir_foreach_instr (instr, block) {
         if (nir_interlock_instr_effects(instr) & EFFECT_LANES &&
             nir_intrinsic_has_semantic(nir_instr_as_intrinsic(instr), NIR_INTRINSIC_SUBGROUP))
            return SI_LLVM_FAULT_SUBGROUP;
      }
   }

   struct util_dynarray steps = nir_interlock_collect_steps(nir_before_impl(impl), NULL);
   unsigned effects = 0;
   bool found = false;

   /* A branch or a loop counts as a whole. */
   util_dynarray_foreach (&steps, interlock_step, step) {
      effects |= step->effects;
      found |= effects & EFFECT_WRITE && step->effects & EFFECT_QUAD;
   }

   util_dynarray_fini(&steps);
   return found ? SI_LLVM_FAULT_HELPERS : SI_LLVM_FAULT_NONE;
}

/* The helpers are off when the wave starts. A uniform value that a vector instruction makes then is
 * missing in them, yet LLVM may later copy it to a scalar register from one. GFX11's inputs, which
 * are spread across a quad, turn them on too.
 */
bool
si_nir_wake_helpers(nir_shader *shader, bool inputs_take_quads)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);

   if (!(nir_interlock_node_effects(&impl->cf_node) & EFFECT_QUAD) &&
       !(inputs_take_quads && shader->info.inputs_read))
      return nir_no_progress(impl);

   nir_builder b = nir_builder_at(nir_before_impl(impl));
   nir_def *opaque = nir_optimization_barrier_vgpr_amd(&b, 32, nir_imm_float(&b, 0));

   nir_optimization_barrier_vgpr_amd(&b, 32, nir_ddx(&b, opaque));
   return nir_progress(true, impl, nir_metadata_control_flow);
}
