/* SPDX-License-Identifier: MIT */

/* Orders overlapping invocations that share a subgroup.
 *
 * The hardware sorts the quads of a subgroup into layers, within which none overlap. The begin
 * and the end concern other subgroups, so they stay outside:
 *
 *    begin;
 *    for (i = 0; ; i++) {
 *       if (layer == i) { section }
 *       if (i == last_layer) break;
 *    }
 *    end;
 *
 * A subgroup's accesses to one address keep their order, so a layer need not wait for the stores of
 * the one before. A texture fetch is no such access.
 *
 * The exit is uniform and apart from the section on purpose. A block that ends in a break is not
 * part of the loop to LLVM, which would run it once, for all layers together. Quads stay whole,
 * so derivatives work.
 */

#include "nir_control_flow.h"
#include "nir_interlock_private.h"

bool
nir_interlock_needs_whole_subgroup(nir_shader *shader)
{
   nir_foreach_block (block, nir_shader_get_entrypoint(shader)) {
      nir_foreach_instr (instr, block) {
         if (instr->type == nir_instr_type_intrinsic &&
             nir_interlock_is_subgroup_wide(nir_instr_as_intrinsic(instr)))
            return true;
      }
   }
   return false;
}

/* Code after the section may share a constant with the top of a loop in it. */
static void
hoist_nested_constants(nir_cf_node *node, nir_interlock_section section)
{
   nir_foreach_block_in_cf_node (block, node) {
      if (!nir_block_dominates(block, section.end->instr.block))
         continue;

      nir_foreach_instr_safe (instr, block) {
         if (instr->type == nir_instr_type_load_const)
            nir_instr_move(nir_before_instr(&section.begin->instr), instr);
      }
   }
}

/* A value that leaves the loop becomes divergent, which constants and descriptors must not. */
static void
hoist_uniform_values(nir_shader *shader, nir_interlock_section section)
{
   nir_instr *begin = &section.begin->instr;
   struct util_dynarray steps =
      nir_interlock_collect_steps(nir_after_instr(begin), &section.end->instr);
   unsigned passed = EFFECT_BEGIN;

   nir_shader_clear_pass_flags(shader);

   util_dynarray_foreach (&steps, interlock_step, step) {
      if (step->node)
         hoist_nested_constants(step->node, section);

      if (step->instr && nir_interlock_may_speculate(step->effects) &&
          nir_interlock_may_swap(passed, step->effects) && !nir_instr_def(step->instr)->divergent &&
          nir_foreach_src(step->instr, nir_interlock_src_is_outside, NULL))
         nir_instr_move(nir_before_instr(begin), step->instr);
      else
         nir_interlock_foreach_instr(step, nir_interlock_mark_staying, NULL);
      passed |= step->effects;
   }

   util_dynarray_fini(&steps);
}

bool
nir_repeat_interlock_per_layer(nir_shader *shader, nir_def *layer, nir_def *last_layer)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   nir_interlock_section section;

   const nir_interlock_stats stats = nir_measure_interlock(shader);
   if (!stats.accesses || !nir_find_interlock_section(shader, &section))
      return nir_no_progress(impl);

   assert(section.begin->instr.block->cf_node.parent->type == nir_cf_node_function);
   nir_metadata_require(impl, nir_metadata_control_flow | nir_metadata_divergence);

   hoist_uniform_values(shader, section);

   /* The first layer is ordered after what others in the subgroup did ahead of the begin, too. */
   nir_builder builder = nir_builder_at(nir_before_instr(&section.begin->instr));
   nir_builder *b = &builder;
   if (shader->info.fs.orders_whole_invocation)
      nir_interlock_wait_for_accesses(b);

   nir_cf_list body;
   nir_cf_extract(&body, nir_after_instr(&section.begin->instr),
                  nir_before_instr(&section.end->instr));

   b->cursor = nir_after_instr(&section.begin->instr);
   nir_def *zero = nir_imm_int(b, 0);

   nir_loop *loop = nir_push_loop(b);
   nir_phi_instr *counter = nir_phi_instr_create(shader);
   nir_def_init(&counter->instr, &counter->def, 1, 32);

   nir_if *nif = nir_push_if(b, nir_ieq(b, layer, &counter->def));
   nir_cf_reinsert(&body, b->cursor);
   nir_pop_if(b, nif);

   nir_break_if(b, nir_uge(b, &counter->def, last_layer));

   /* Not at the top of the loop: ACO does not look around the back edge for what to wait for. */
   if (stats.obstacles & (NIR_INTERLOCK_OBSTACLE_TEXTURE | NIR_INTERLOCK_OBSTACLE_UNKNOWN) &&
       shader->info.fs.orders_whole_invocation)
      nir_interlock_wait_for_accesses(b);
   nir_def *next = nir_iadd_imm(b, &counter->def, 1);
   nir_pop_loop(b, loop);

   nir_phi_instr_add_src(counter, nir_cf_node_cf_tree_prev(&loop->cf_node), zero);
   nir_phi_instr_add_src(counter, nir_loop_last_block(loop), next);
   nir_instr_insert(nir_before_block(nir_loop_first_block(loop)), &counter->instr);

   /* This gives each value that is used after the section the phis that keep every layer's. */
   nir_progress(true, impl, nir_metadata_none);
   nir_repair_ssa_impl(impl);
   return nir_progress(true, impl, nir_metadata_none);
}
