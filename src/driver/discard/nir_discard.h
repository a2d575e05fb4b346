/* SPDX-License-Identifier: MIT */

/* To the program a discarded invocation is gone. In hardware it can live on as a helper, with
 * values that the program never meant to use.
 */

#ifndef NIR_DISCARD_H
#define NIR_DISCARD_H

#include "nir.h"

#ifdef __cplusplus
extern "C" {
#endif

/* nir_guard_discarded.c */

/* Keeps discarded invocations from choosing a resource, for themselves or for others. */
bool nir_guard_discarded_resources(nir_shader *shader);

/* Keeps their indices inside the scratch memory. Run it once no variable is left. */
bool nir_guard_discarded_scratch(nir_shader *shader);

/* Keeps them from reaching an atomic. */
bool nir_guard_discarded_atomics(nir_shader *shader);

/* nir_discard_flag.c */

static inline bool
nir_instr_is_discard(const nir_instr *instr)
{
   if (instr->type != nir_instr_type_intrinsic)
      return false;

   const nir_intrinsic_op op = nir_instr_as_intrinsic(instr)->intrinsic;
   return op == nir_intrinsic_demote || op == nir_intrinsic_demote_if ||
          op == nir_intrinsic_terminate || op == nir_intrinsic_terminate_if;
}

/* A variable that is false at the top of the shader. */
nir_variable *nir_create_discard_flag(nir_builder *b);

/* Leaves the cursor ahead of the discard. */
nir_def *nir_discard_condition(nir_builder *b, nir_intrinsic_instr *discard);
void nir_record_discard(nir_builder *b, nir_variable *flag, nir_def *condition);

/* Turns the flags into SSA values. */
void nir_lower_discard_flags(nir_function_impl *impl);

/* An active invocation that has not discarded, or -1. */
nir_def *nir_surviving_invocation(nir_builder *b, nir_def *discarded);

/* Moves the instruction into a new branch at the cursor. Its result is zero where that is skipped.
 */
nir_if *nir_run_instr_if(nir_builder *b, nir_instr *instr, nir_def *condition);

#ifdef __cplusplus
}
#endif

#endif
