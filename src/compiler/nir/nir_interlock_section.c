/* SPDX-License-Identifier: MIT */

/* Finding and measuring the ordered section, and the barriers that bound it. */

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

   if (!shader->info.uses_interlock)
      return false;

   nir_foreach_block (block, nir_shader_get_entrypoint(shader)) {
      nir_foreach_instr (instr, block) {
         if (is_intrinsic(instr, nir_intrinsic_begin_invocation_interlock)) {
            assert(!section->begin && !section->end);
            section->begin = nir_instr_as_intrinsic(instr);
         } else if (is_intrinsic(instr, nir_intrinsic_end_invocation_interlock)) {
            assert(!section->end && block->cf_node.parent->type == nir_cf_node_function);
            section->end = nir_instr_as_intrinsic(instr);
         }
      }
   }

   /* Dead code elimination removes what follows an endless loop. */
   return section->begin && section->end;
}

static bool
is_end(const nir_intrinsic_instr *marker)
{
   return marker->intrinsic == nir_intrinsic_end_invocation_interlock;
}

static nir_memory_semantics
semantics_of(const nir_intrinsic_instr *marker)
{
   return is_end(marker) ? NIR_MEMORY_RELEASE : NIR_MEMORY_ACQUIRE;
}

void
nir_interlock_add_barrier(nir_intrinsic_instr *marker)
{
   nir_instr *instr = &marker->instr;
   nir_builder b =
      nir_builder_at(is_end(marker) ? nir_before_instr(instr) : nir_after_instr(instr));

   nir_scoped_memory_barrier(&b, SCOPE_DEVICE, semantics_of(marker), INTERLOCK_MEMORY_MODES);
}

void
nir_interlock_remove_barrier(nir_intrinsic_instr *marker)
{
   nir_instr *instr = &marker->instr;

   /* Optimizations may have put pure code between the two, but nothing else. */
   do {
      instr = is_end(marker) ? nir_instr_prev(instr) : nir_instr_next(instr);
   } while (instr && !(nir_interlock_instr_effects(instr) & ~EFFECTS_OF_PURE_CODE));

   if (instr && is_intrinsic(instr, nir_intrinsic_barrier)) {
      const nir_intrinsic_instr *barrier = nir_instr_as_intrinsic(instr);

      if (nir_intrinsic_memory_semantics(barrier) == semantics_of(marker) &&
          nir_intrinsic_execution_scope(barrier) == SCOPE_NONE)
         nir_instr_remove(instr);
   }
}

void
nir_interlock_wait_for_accesses(nir_builder *b)
{
   /* Without an execution scope, ACO would put the wait off until the next store. */
   nir_barrier(b, .execution_scope = SCOPE_SUBGROUP, .memory_scope = SCOPE_DEVICE,
               .memory_semantics = NIR_MEMORY_RELEASE, .memory_modes = INTERLOCK_MEMORY_MODES);
}

bool
nir_remove_interlock_barriers(nir_shader *shader)
{
   nir_interlock_section section;
   const bool found = nir_find_interlock_section(shader, &section);

   if (found) {
      nir_interlock_remove_barrier(section.begin);
      nir_interlock_remove_barrier(section.end);
   }
   return nir_progress(found, nir_shader_get_entrypoint(shader), nir_metadata_control_flow);
}

bool
nir_await_accesses_at_interlock_end(nir_shader *shader)
{
   nir_interlock_section section;
   const bool found = nir_find_interlock_section(shader, &section);

   if (found) {
      nir_builder b = nir_builder_at(nir_before_instr(&section.end->instr));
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
      nir_interlock_remove_barrier(section.end);
      nir_instr_move(nir_interlock_after_step(last), end);
      nir_interlock_add_barrier(section.end);
   }

   util_dynarray_fini(&steps);
   return nir_progress(progress, impl, nir_metadata_control_flow);
}

static void
measure_instr(nir_instr *instr, nir_interlock_stats *stats)
{
   const unsigned effects = nir_interlock_instr_effects(instr);

   if (effects & EFFECT_BARRIER) {
      if (nir_interlock_is_source_barrier(nir_instr_as_intrinsic(instr)))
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

   if (!(effects & ~EFFECT_FETCH) && instr->type != nir_instr_type_phi &&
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
