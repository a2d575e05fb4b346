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
 *
 * Outside the section, a discard in a branch or a loop waits for the end of that in the same way.
 * After one that leaves no lane active there, LLVM's uniform branches go the wrong way.
 */

#include "nir_discard.h"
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
   nir_def *condition = nir_discard_condition(b, discard);

   nir_record_discard(b, state->discarded, condition);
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
   nir_if *nif = nir_run_instr_if(b, instr, nir_inot(b, nir_load_var(b, state->discarded)));
   state->store_guard = has_result ? NULL : nif;
}

/* What was uniform has to stay so, since it may choose a descriptor or a branch with derivatives.
 */
static void
guard_subgroup_op(struct defer_state *state, nir_intrinsic_instr *intr)
{
   nir_builder *b = &state->b;
   nir_def *def = nir_instr_def(&intr->instr);
   const bool uniform = def && !def->divergent && !nir_def_is_unused(def);

   guard(state, &intr->instr);
   if (!uniform)
      return;

   nir_def *phi = &nir_block_last_phi_instr(nir_cursor_current_block(b->cursor))->def;
   nir_def *survivor = nir_surviving_invocation(b, nir_load_var(b, state->discarded));
   nir_def *value = phi->bit_size == 1
                       ? nir_i2b(b, nir_read_invocation(b, nir_b2i32(b, phi), survivor))
                       : nir_read_invocation(b, phi, survivor);
   nir_def_rewrite_uses_after(phi, value);
}

/* Code after the loop may share a descriptor with it, and runs for those that left early too. */
static void
hoist_uniform_invariants(nir_loop *loop)
{
   const interlock_step step = {.node = &loop->cf_node};
   const unsigned passed = nir_interlock_node_effects(&loop->cf_node);
   struct util_dynarray instrs = UTIL_DYNARRAY_INIT;

   nir_interlock_foreach_instr(&step, nir_interlock_append_instr, &instrs);
   nir_interlock_foreach_instr(&step, nir_interlock_mark_staying, NULL);

   util_dynarray_foreach (&instrs, nir_instr *, entry) {
      nir_instr *instr = *entry;

      if (instr->type != nir_instr_type_phi && instr->type != nir_instr_type_tex &&
          nir_interlock_may_speculate(nir_interlock_instr_effects(instr)) &&
          nir_interlock_may_swap(passed, nir_interlock_instr_effects(instr)) &&
          !nir_instr_def(instr)->divergent &&
          nir_foreach_src(instr, nir_interlock_src_is_outside, NULL)) {
         nir_instr_move(nir_before_cf_node(&loop->cf_node), instr);
         instr->pass_flags = 0;
      }
   }

   util_dynarray_foreach (&instrs, nir_instr *, entry)
      (*entry)->pass_flags = 0;
   util_dynarray_fini(&instrs);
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

/* These need no branch. */
static bool
mask_vote(struct defer_state *state, nir_intrinsic_instr *intr)
{
   nir_builder *b = &state->b;
   const bool all = intr->intrinsic == nir_intrinsic_vote_all;

   if (!all && intr->intrinsic != nir_intrinsic_vote_any && intr->intrinsic != nir_intrinsic_ballot)
      return intr->intrinsic == nir_intrinsic_read_invocation &&
             !nir_src_is_divergent(&intr->src[1]);

   b->cursor = nir_before_instr(&intr->instr);
   nir_def *discarded = nir_load_var(b, state->discarded), *vote = intr->src[0].ssa;
   nir_src_rewrite(&intr->src[0],
                   all ? nir_ior(b, vote, discarded) : nir_iand(b, vote, nir_inot(b, discarded)));
   return true;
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
   } else if (effects & EFFECT_WRITE) {
      guard(state, instr);
   } else if (nir_interlock_is_subgroup_wide(intr) && !mask_vote(state, intr)) {
      guard_subgroup_op(state, intr);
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
find_first_late_discard(const nir_shader *shader, struct util_dynarray *steps,
                        nir_interlock_section section)
{
   const interlock_step entry = nir_interlock_top_level_step(&section.begin->instr);
   bool late = false;

   util_dynarray_foreach (steps, interlock_step, step) {
      if (step->instr == &section.end->instr)
         break;

      late |= (step->instr == entry.instr && step->node == entry.node) ||
              (shader->info.fs.orders_whole_invocation && step->effects & EFFECT_WRITE);

      if (late && step->effects & EFFECT_DISCARD)
         return step;
   }
   return NULL;
}

static void
flag_steps(struct defer_state *state, const interlock_step *first, const interlock_step *end)
{
   struct util_dynarray intrinsics = UTIL_DYNARRAY_INIT, loops = UTIL_DYNARRAY_INIT;

   for (const interlock_step *step = first; step != end; step++) {
      nir_interlock_foreach_instr(step, gather_intrinsic, &intrinsics);
      if (step->node)
         gather_loops(step->node, &loops);
   }

   util_dynarray_foreach (&loops, nir_loop *, loop)
      hoist_uniform_invariants(*loop);

   state->has_demote = false;
   state->store_guard = NULL;
   util_dynarray_foreach (&intrinsics, nir_instr *, instr)
      defer_instr(state, *instr);
   util_dynarray_foreach (&loops, nir_loop *, loop)
      break_if_discarded(state, *loop);

   util_dynarray_fini(&intrinsics);
   util_dynarray_fini(&loops);
}

/* The discards of the steps from `first` up to `end` happen after `last` instead. */
static void
defer_steps(struct defer_state *state, const interlock_step *first, const interlock_step *end,
            const interlock_step *last)
{
   nir_builder *b = &state->b;

   flag_steps(state, first, end);

   b->cursor = nir_interlock_after_step(last);
   if (state->has_demote)
      nir_demote_if(b, nir_load_var(b, state->discarded));
   else
      nir_terminate_if(b, nir_load_var(b, state->discarded));
}

static struct defer_state
start_deferring(nir_function_impl *impl)
{
   struct defer_state state = {.b = nir_builder_create(impl)};

   nir_metadata_require(impl, nir_metadata_block_index | nir_metadata_divergence);
   nir_shader_clear_pass_flags(impl->function->shader);
   state.discarded = nir_create_discard_flag(&state.b);
   return state;
}

/* The new breaks bypass definitions. */
static void
repair_ssa(nir_function_impl *impl)
{
   nir_progress(true, impl, nir_metadata_none);
   nir_rematerialize_derefs_in_use_blocks_impl(impl);
   nir_repair_ssa_impl(impl);
}

nir_variable *
nir_defer_section_discards(nir_interlock_section section)
{
   nir_function_impl *impl = nir_cf_node_get_function(&section.begin->instr.block->cf_node);
   struct defer_state state = start_deferring(impl);
   struct util_dynarray steps =
      nir_interlock_collect_steps(nir_after_instr(&section.begin->instr), &section.end->instr);
   const interlock_step *first = util_dynarray_begin(&steps), *end = util_dynarray_end(&steps);

   while (first != end && !(first->effects & EFFECT_DISCARD))
      first++;

   flag_steps(&state, first, end);
   repair_ssa(impl);

   util_dynarray_fini(&steps);
   return state.discarded;
}

static bool
has_nested_discard(const interlock_step *step)
{
   return step->node && step->effects & EFFECT_DISCARD;
}

bool
nir_defer_interlock_discards(nir_shader *shader)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   nir_interlock_section section;

   if (!nir_find_interlock_section(shader, &section))
      return nir_no_progress(impl);

   struct util_dynarray steps = nir_interlock_collect_steps(nir_before_impl(impl), NULL);
   const interlock_step *late = find_first_late_discard(shader, &steps, section);
   bool progress = late;

   util_dynarray_foreach (&steps, interlock_step, step)
      progress |= has_nested_discard(step);

   if (progress) {
      struct defer_state state = start_deferring(impl);

      util_dynarray_foreach (&steps, interlock_step, step) {
         if (step == late) {
            while (step->instr != &section.end->instr)
               step++;
            defer_steps(&state, late, step, step);
         } else if (has_nested_discard(step)) {
            defer_steps(&state, step, step + 1, step);
         }
      }

      repair_ssa(impl);
      nir_lower_discard_flags(impl);
   }

   util_dynarray_fini(&steps);
   return nir_progress(progress, impl, nir_metadata_none);
}
