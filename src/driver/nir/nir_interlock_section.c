/* SPDX-License-Identifier: MIT */

/* Finding and measuring the ordered section, and its bounds for the back ends. */

#include "nir_interlock_private.h"

static bool
is_intrinsic(const nir_instr *instr, nir_intrinsic_op op)
{
   return instr->type == nir_instr_type_intrinsic && nir_instr_as_intrinsic(instr)->intrinsic == op;
}

bool
nir_find_interlock_section(nir_shader *shader, nir_interlock_section *section)
{
   *section = (nir_interlock_section){0};

   if (!nir_has_ordered_section(shader))
      return false;

   nir_foreach_block (block, nir_shader_get_entrypoint(shader)) {
      nir_foreach_instr (instr, block) {
         if (is_intrinsic(instr, nir_intrinsic_begin_invocation_interlock))
            section->begin = nir_instr_as_intrinsic(instr);
         else if (is_intrinsic(instr, nir_intrinsic_end_invocation_interlock))
            section->end = nir_instr_as_intrinsic(instr);
      }
   }

   /* Dead code elimination removes what follows an endless loop. */
   return section->begin && section->end;
}

void
nir_interlock_wait_for_accesses(nir_builder *b)
{
   /* Without an execution scope, ACO would put the wait off until the next store. */
   nir_barrier(b, .execution_scope = SCOPE_SUBGROUP, .memory_scope = SCOPE_DEVICE,
               .memory_semantics = NIR_MEMORY_RELEASE, .memory_modes = INTERLOCK_MEMORY_MODES);
}

bool
nir_add_interlock_barriers(nir_shader *shader, bool wait_at_end)
{
   nir_interlock_section section;
   const bool found = nir_find_interlock_section(shader, &section);

   if (found) {
      nir_builder b = nir_builder_at(nir_after_instr(&section.begin->instr));
      nir_scoped_memory_barrier(&b, SCOPE_DEVICE, NIR_MEMORY_ACQUIRE, INTERLOCK_MEMORY_MODES);

      b.cursor = nir_before_instr(&section.end->instr);
      nir_scoped_memory_barrier(&b, SCOPE_DEVICE, NIR_MEMORY_RELEASE, INTERLOCK_MEMORY_MODES);
      if (wait_at_end)
         nir_interlock_wait_for_accesses(&b);
   }
   return nir_progress(found, nir_shader_get_entrypoint(shader), nir_metadata_control_flow);
}

bool
nir_extend_interlock_over_writes(nir_shader *shader)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   nir_interlock_section section;

   if (!nir_find_interlock_section(shader, &section))
      return nir_no_progress(impl);

   nir_instr *end = &section.end->instr;
   struct util_dynarray steps = nir_interlock_collect_steps(nir_after_instr(end), NULL);
   const interlock_step *last = NULL;

   util_dynarray_foreach (&steps, interlock_step, step) {
      if (step->effects & EFFECT_WRITE)
         last = step;
   }

   const bool progress = last;
   if (progress) {
      for (const interlock_step *step = util_dynarray_begin(&steps); step <= last; step++)
         nir_interlock_foreach_instr(step, nir_interlock_order_instr, NULL);
      nir_instr_move(nir_interlock_after_step(last), end);
   }

   util_dynarray_fini(&steps);
   return nir_progress(progress, impl, nir_metadata_control_flow);
}

static void
measure_instr(nir_instr *instr, nir_interlock_stats *stats)
{
   const unsigned effects = nir_interlock_instr_effects(instr);

   if (effects & EFFECT_BARRIER) {
      if (effects == EFFECT_BARRIER)
         stats->obstacles |= NIR_INTERLOCK_OBSTACLE_BARRIER;
      return;
   }

   if (instr->type == nir_instr_type_tex)
      stats->obstacles |= NIR_INTERLOCK_OBSTACLE_TEXTURE;

   if (effects & EFFECTS_ACCESS) {
      stats->accesses++;
      if (nir_interlock_outermost_loop(instr->block))
         stats->obstacles |= NIR_INTERLOCK_OBSTACLE_LOOP;
   }

   if (instr->type == nir_instr_type_load_const || instr->type == nir_instr_type_undef)
      return;

   stats->instructions++;

   if (nir_interlock_may_speculate(effects) && instr->type != nir_instr_type_phi &&
       nir_foreach_src(instr, nir_interlock_src_is_outside, NULL))
      stats->obstacles |= NIR_INTERLOCK_OBSTACLE_REGISTERS;

   instr->pass_flags = INTERLOCK_STAYS;
}

nir_interlock_stats
nir_measure_interlock(nir_shader *shader)
{
   nir_interlock_stats stats = {0};
   nir_interlock_section section;

   if (!nir_find_interlock_section(shader, &section))
      return stats;

   nir_shader_clear_pass_flags(shader);

   nir_block *block = section.begin->instr.block;
   nir_instr *instr = nir_instr_next(&section.begin->instr);

   while (instr != &section.end->instr) {
      if (instr) {
         measure_instr(instr, &stats);
         instr = nir_instr_next(instr);
      } else {
         block = nir_block_cf_tree_next(block);
         instr = nir_block_first_instr(block);
      }
   }

   if (nir_interlock_effects_after(section.begin) & EFFECT_UNKNOWN)
      stats.obstacles = NIR_INTERLOCK_OBSTACLE_UNKNOWN;
   return stats;
}
