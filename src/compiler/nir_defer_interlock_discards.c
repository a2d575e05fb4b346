/* SPDX-License-Identifier: MIT */

/* Moves discards out of the ordered section.
 *
 * When a discard leaves no invocation alive, a back end may end the subgroup on the spot, without
 * waiting for its stores and without telling the hardware that the section is over. So a discard
 * only sets a flag here, the flag hides all that the invocation does from then on, and the real
 * discard follows the end:
 *
 *    begin;                     begin;
 *    demote_if(c);              discarded |= c;
 *    store(...);         ->     if (!discarded) store(...);
 *    end;                       end;
 *                               demote_if(discarded);
 */

#include "nir_control_flow.h"
#include "nir_interlock_private.h"

struct defer_state {
   nir_builder b;
   nir_variable *discarded;
   bool has_demote;

   /* The last guard, if it holds nothing but stores. */
   nir_if *store_guard;
};

static void
defer_discard(struct defer_state *state, nir_intrinsic_instr *discard)
{
   nir_builder *b = &state->b;
   const bool conditional = nir_intrinsic_infos[discard->intrinsic].num_srcs;

   b->cursor = nir_before_instr(&discard->instr);
   nir_def *discarded = conditional
                           ? nir_ior(b, nir_load_var(b, state->discarded), discard->src[0].ssa)
                           : nir_imm_true(b);
   nir_store_var(b, state->discarded, discarded, 0x1);

   state->has_demote |=
      discard->intrinsic == nir_intrinsic_demote || discard->intrinsic == nir_intrinsic_demote_if;
   nir_instr_remove(&discard->instr);
}

/* Adds a store to the previous guard if only arithmetic, which can go first, separates them. */
static bool
share_guard(struct defer_state *state, nir_instr *store)
{
   if (!state->store_guard ||
       nir_cf_node_prev(&store->block->cf_node) != &state->store_guard->cf_node)
      return false;

   for (nir_instr *instr = nir_instr_prev(store); instr; instr = nir_instr_prev(instr)) {
      if (instr->type != nir_instr_type_alu && instr->type != nir_instr_type_load_const &&
          instr->type != nir_instr_type_undef)
         return false;
   }

   while (nir_instr_prev(store))
      nir_instr_move(nir_before_cf_node(&state->store_guard->cf_node),
                     nir_block_first_instr(store->block));

   nir_instr_move(nir_after_cf_list(&state->store_guard->then_list), store);
   return true;
}

static void
guard(struct defer_state *state, nir_instr *instr)
{
   nir_builder *b = &state->b;
   nir_def *def = nir_instr_def(instr);
   const bool has_result = def && !nir_def_is_unused(def);

   if (!has_result && share_guard(state, instr))
      return;

   b->cursor = nir_before_instr(instr);
   nir_def *zero = has_result ? nir_imm_zero(b, def->num_components, def->bit_size) : NULL;
   nir_if *nif = nir_push_if(b, nir_inot(b, nir_load_var(b, state->discarded)));
   nir_instr_move(b->cursor, instr);
   nir_pop_if(b, nif);

   if (has_result) {
      nir_def *phi = nir_if_phi(b, def, zero);

      nir_foreach_use_including_if_safe (use, def) {
         if (nir_src_is_if(use) || nir_src_parent_instr(use) != nir_def_instr(phi))
            nir_src_rewrite(use, phi);
      }
   }
   state->store_guard = has_result ? NULL : nif;
}

/* A loop may rely on a discard to finish, or wait for a store that no longer happens. Like a real
 * discard, the flag stops an invocation as soon as no derivative needs it.
 */
static void
break_if_discarded(struct defer_state *state, nir_loop *loop)
{
   nir_builder *b = &state->b;

   b->cursor = nir_after_phis(nir_loop_first_block(loop));
   nir_def *stop = nir_load_var(b, state->discarded);

   if (b->shader->info.fs.needs_coarse_quad_helper_invocations) {
      nir_def *dead = nir_ior(b, stop, nir_is_helper_invocation(b, 1));
      stop = nir_iand(b, stop, nir_quad_vote_all(b, 1, dead));
   }

   nir_if *nif = nir_push_if(b, stop);
   nir_jump(b, nir_jump_break);
   nir_pop_if(b, nif);
   nir_insert_phi_undef(nir_cf_node_cf_tree_next(&loop->cf_node), nir_if_last_then_block(nif));
}

static void
defer_instr(struct defer_state *state, nir_instr *instr)
{
   nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);
   const unsigned effects = nir_interlock_instr_effects(instr);

   if (effects & EFFECT_DISCARD) {
      defer_discard(state, intr);
   } else if (intr->intrinsic == nir_intrinsic_is_helper_invocation) {
      nir_builder *b = &state->b;

      b->cursor = nir_after_instr(instr);
      nir_def *helper = nir_ior(b, &intr->def, nir_load_var(b, state->discarded));
      nir_def_rewrite_uses_after(&intr->def, helper);
   } else if (effects & EFFECT_WRITE || nir_interlock_is_subgroup_wide(intr)) {
      guard(state, instr);
   }
}

static void
gather_intrinsic(nir_instr *instr, void *data)
{
   if (instr->type == nir_instr_type_intrinsic)
      util_dynarray_append((struct util_dynarray *)data, instr);
}

static void
gather_loops(nir_cf_node *node, struct util_dynarray *loops)
{
   nir_foreach_block_in_cf_node (block, node) {
      nir_cf_node *parent = block->cf_node.parent;

      if (parent->type == nir_cf_node_loop && nir_cf_node_is_first(&block->cf_node))
         util_dynarray_append(loops, nir_cf_node_as_loop(parent));
   }
}

/* The first top-level step with a discard that comes too late to end the subgroup. A branch counts
 * as a whole, because its sides may run in either order.
 */
static interlock_step *
find_first_late_discard(const nir_shader *shader, struct util_dynarray *steps, nir_instr *begin)
{
   const interlock_step entry = nir_interlock_top_level_step(begin);
   bool late = false;

   util_dynarray_foreach (steps, interlock_step, step) {
      late |= (step->instr == entry.instr && step->node == entry.node) ||
              (shader->info.fs.orders_whole_invocation && step->effects & EFFECT_WRITE);

      if (late && step->effects & EFFECT_DISCARD)
         return step;
   }
   return NULL;
}

bool
nir_defer_interlock_discards(nir_shader *shader)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   nir_interlock_section section;

   if (!nir_find_interlock_section(shader, &section))
      return nir_no_progress(impl);

   struct util_dynarray steps =
      nir_interlock_collect_steps(nir_before_impl(impl), &section.end->instr);
   interlock_step *first = find_first_late_discard(shader, &steps, &section.begin->instr);

   if (!first) {
      util_dynarray_fini(&steps);
      return nir_no_progress(impl);
   }

   struct util_dynarray intrinsics = UTIL_DYNARRAY_INIT, loops = UTIL_DYNARRAY_INIT;

   for (interlock_step *step = first; step != util_dynarray_end(&steps); step++) {
      nir_interlock_foreach_instr(step, gather_intrinsic, &intrinsics);
      if (step->node)
         gather_loops(step->node, &loops);
   }

   struct defer_state state = {
      .b = nir_builder_at(nir_before_impl(impl)),
      .discarded = nir_local_variable_create(impl, glsl_bool_type(), "discarded"),
   };
   nir_builder *b = &state.b;
   nir_store_var(b, state.discarded, nir_imm_false(b), 0x1);

   util_dynarray_foreach (&intrinsics, nir_instr *, instr)
      defer_instr(&state, *instr);
   util_dynarray_foreach (&loops, nir_loop *, loop)
      break_if_discarded(&state, *loop);

   b->cursor = nir_after_instr(&section.end->instr);
   if (state.has_demote)
      nir_demote_if(b, nir_load_var(b, state.discarded));
   else
      nir_terminate_if(b, nir_load_var(b, state.discarded));

   nir_progress(true, impl, nir_metadata_none);
   if (loops.size)
      nir_repair_ssa_impl(impl);
   nir_lower_vars_to_ssa(shader);
   nir_remove_dead_derefs_impl(impl);
   exec_node_remove(&state.discarded->node);

   util_dynarray_fini(&steps);
   util_dynarray_fini(&intrinsics);
   util_dynarray_fini(&loops);
   return nir_progress(true, impl, nir_metadata_none);
}
