/* SPDX-License-Identifier: MIT */

/* A variable that says whether the invocation has discarded, and code that depends on it. */

#include "nir_interlock_private.h"

nir_variable *
nir_interlock_create_discard_flag(nir_builder *b)
{
   nir_variable *flag = nir_local_variable_create(b->impl, glsl_bool_type(), "discarded");

   b->cursor = nir_before_impl(b->impl);
   nir_store_var(b, flag, nir_imm_false(b), 0x1);
   return flag;
}

void
nir_interlock_record_discard(nir_builder *b, nir_variable *flag, nir_intrinsic_instr *discard)
{
   const bool conditional = nir_intrinsic_infos[discard->intrinsic].num_srcs;

   b->cursor = nir_before_instr(&discard->instr);
   nir_def *discarded =
      conditional ? nir_ior(b, nir_load_var(b, flag), discard->src[0].ssa) : nir_imm_true(b);
   nir_store_var(b, flag, discarded, 0x1);
}

void
nir_interlock_lower_discard_flag(nir_function_impl *impl, nir_variable *flag)
{
   nir_progress(true, impl, nir_metadata_none);
   nir_lower_vars_to_ssa(impl->function->shader);
   nir_remove_dead_derefs_impl(impl);
   exec_node_remove(&flag->node);
}

nir_def *
nir_interlock_survivor(nir_builder *b, nir_def *discarded)
{
   return nir_find_lsb(b, nir_ballot(b, 1, 64, nir_inot(b, discarded)));
}

nir_if *
nir_interlock_run_if(nir_builder *b, nir_instr *instr, nir_def *condition)
{
   nir_def *def = nir_instr_def(instr);
   const bool has_result = def && !nir_def_is_unused(def);
   nir_def *zero = has_result ? nir_imm_zero(b, def->num_components, def->bit_size) : NULL;

   nir_if *nif = nir_push_if(b, condition);
   nir_instr_move(b->cursor, instr);
   nir_pop_if(b, nif);

   if (has_result) {
      nir_def *phi = nir_if_phi(b, def, zero);

      nir_foreach_use_including_if_safe (use, def) {
         if (nir_src_is_if(use) || nir_src_parent_instr(use) != nir_def_instr(phi))
            nir_src_rewrite(use, phi);
      }
   }
   return nif;
}
