/* SPDX-License-Identifier: MIT */

/* A variable that says whether the invocation has discarded, and code that depends on it. */

#include "nir_builder.h"
#include "nir_discard.h"

nir_variable *
nir_create_discard_flag(nir_builder *b)
{
   nir_variable *flag = nir_local_variable_create(b->impl, glsl_bool_type(), "discarded");

   b->cursor = nir_before_impl(b->impl);
   nir_store_var(b, flag, nir_imm_false(b), 0x1);
   return flag;
}

nir_def *
nir_discard_condition(nir_builder *b, nir_intrinsic_instr *discard)
{
   b->cursor = nir_before_instr(&discard->instr);
   return nir_intrinsic_infos[discard->intrinsic].num_srcs ? discard->src[0].ssa : nir_imm_true(b);
}

void
nir_record_discard(nir_builder *b, nir_variable *flag, nir_def *condition)
{
   nir_store_var(b, flag, nir_ior(b, nir_load_var(b, flag), condition), 0x1);
}

void
nir_lower_discard_flags(nir_function_impl *impl)
{
   nir_progress(true, impl, nir_metadata_none);
   nir_lower_vars_to_ssa(impl->function->shader);
   nir_remove_dead_variables(impl->function->shader, nir_var_function_temp, NULL);
}

nir_def *
nir_surviving_invocation(nir_builder *b, nir_def *discarded)
{
   return nir_find_lsb(b, nir_ballot(b, 1, 64, nir_inot(b, discarded)));
}

nir_if *
nir_run_instr_if(nir_builder *b, nir_instr *instr, nir_def *condition)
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
