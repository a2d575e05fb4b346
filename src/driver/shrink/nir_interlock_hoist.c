/* SPDX-License-Identifier: MIT */

/* The upward half of nir_opt_shrink_interlock: code that does not depend on ordered memory moves
 * above the begin.
 *
 * Code in a branch that stays runs unconditionally if it is safe and cheap. The rest, such as loops
 * and textures, takes a copy of the branch along, provided that the condition is independent too:
 *
 *    d = load(image);                     if (c) { t = texture(...); }
 *    if (c) {                      ->     begin;
 *       t = texture(...);                 d = load(image);
 *       store(image, d + t); }            if (c) { store(image, d + t); }
 *
 * Hoisting plans first and moves afterwards, because what it costs in registers is only known at
 * the end: a long calculation may need many on the way and leave one result.
 */

#include "nir_interlock_private.h"

/* pass_flags of an instruction that moves into a copy of its branch. */
#define MOVES_GUARDED 2

/* One side of an if that stays. The copy of the if is made when something moves into it. */
struct guard {
   struct guard *parent;
   nir_if *original;
   nir_if **copy;
   bool is_else;
};

struct move {
   interlock_step step;
   struct guard *guard; /* NULL to run unconditionally */
   nir_if **ahead_of;   /* and then ahead of this copy, in which later moves may use it */
};

struct hoist_state {
   const nir_shrink_interlock_options *options;
   void *mem_ctx;

   /* The copy of the if that is being planned, as seen from the begin. */
   nir_if **outermost_copy;

   /* Of the steps that stay so far, and of the begin. */
   unsigned effects, begin_effects;

   /* The moves that are possible, in order, and how many of them fit the registers. */
   struct util_dynarray plan;
   unsigned affordable;

   /* What the plan keeps alive across the begin, by divergence, and the uses that do so. */
   unsigned dwords[2];
   unsigned *uses_left;
};

static void
mark_moving(nir_instr *instr, void *guard)
{
   instr->pass_flags = guard ? MOVES_GUARDED : 0;
}

static bool
src_is_unguarded(nir_src *src, void *data)
{
   return nir_def_instr(src->ssa)->pass_flags != MOVES_GUARDED;
}

/* Booleans are lane masks, which live with the uniform values. */
static unsigned *
register_file(struct hoist_state *state, const nir_def *def)
{
   return &state->dwords[def->divergent && def->bit_size > 1];
}

static void
account_def(nir_instr *instr, void *data)
{
   struct hoist_state *state = data;
   nir_def *def = nir_instr_def(instr);

   if (!def || nir_def_is_unused(def) || instr->type == nir_instr_type_load_const ||
       instr->type == nir_instr_type_undef)
      return;

   state->uses_left[def->index] = list_length(&def->uses);
   *register_file(state, def) += nir_interlock_def_dwords(def);
}

static bool
account_use(nir_src *src, void *data)
{
   struct hoist_state *state = data;
   unsigned *uses_left = &state->uses_left[src->ssa->index];

   if (*uses_left && --*uses_left == 0)
      *register_file(state, src->ssa) -= nir_interlock_def_dwords(src->ssa);

   return true;
}

static void
add_to_plan(struct hoist_state *state, const interlock_step *step, struct guard *guard)
{
   const struct move move = {*step, guard, state->outermost_copy};

   util_dynarray_append_typed(&state->plan, struct move, move);
   nir_interlock_foreach_instr(step, mark_moving, guard);

   /* Until something stays, it is only the begin that moves, and no value lives longer. */
   if (state->effects) {
      nir_interlock_foreach_instr(step, account_def, state);
      nir_interlock_foreach_src(step, account_use, state);
   }

   if (state->dwords[false] <= state->options->max_uniform_dwords &&
       state->dwords[true] <= state->options->max_divergent_dwords)
      state->affordable = util_dynarray_num_elements(&state->plan, struct move);
}

static bool
may_leave(const struct hoist_state *state, const interlock_step *step)
{
   return nir_interlock_may_swap(state->effects | state->begin_effects, step->effects);
}

static bool
is_independent(const interlock_step *step)
{
   /* A node's own values are no obstacle to it. */
   nir_interlock_foreach_instr(step, mark_moving, NULL);
   return nir_interlock_foreach_src(step, nir_interlock_src_is_outside, NULL);
}

/* Where a list of steps lies within a top-level step that stays. */
struct nesting {
   struct guard *guard; /* the innermost branch that can be copied */
   bool exact;          /* whether the list is that very branch */
   bool uniform;        /* under a uniform branch, which may well be off for the whole draw */
};

/* Returns false if the step has to stay. */
static bool
plan_nested_step(struct hoist_state *state, const interlock_step *step, struct nesting nesting)
{
   if (step->effects & ~EFFECTS_OF_PURE_CODE || !may_leave(state, step) ||
       (step->instr && step->instr->type == nir_instr_type_jump) || !is_independent(step))
      return false;

   if (step->node || step->effects & EFFECT_GUARDED) {
      if (!nesting.exact)
         return false;
      add_to_plan(state, step, nesting.guard);
      return true;
   }

   const bool is_tex = step->instr->type == nir_instr_type_tex;
   if (is_tex && nesting.uniform && !nesting.exact)
      return false;

   /* Constants and descriptors must not end up behind a phi if it can be helped. */
   const bool costly = is_tex || (nesting.uniform && nir_instr_def(step->instr)->divergent);
   const bool guarded = costly || !nir_foreach_src(step->instr, src_is_unguarded, NULL);

   add_to_plan(state, step, guarded ? nesting.guard : NULL);
   return true;
}

static void plan_node(struct hoist_state *state, nir_cf_node *node, struct nesting nesting);

static void
plan_list(struct hoist_state *state, struct exec_list *list, struct nesting nesting)
{
   nir_cursor first = nir_before_cf_list(list);
   struct util_dynarray steps = nir_interlock_collect_steps(first, NULL);

   util_dynarray_foreach (&steps, interlock_step, step) {
      if (!plan_nested_step(state, step, nesting)) {
         nir_interlock_foreach_instr(step, nir_interlock_mark_staying, NULL);
         if (step->node)
            plan_node(state, step->node, nesting);
      }
   }

   util_dynarray_fini(&steps);
}

/* Plans what can leave an if or a loop that stays. */
static void
plan_node(struct hoist_state *state, nir_cf_node *node, struct nesting nesting)
{
   if (node->type == nir_cf_node_loop) {
      nesting.exact = false;
      plan_list(state, &nir_cf_node_as_loop(node)->body, nesting);
      return;
   }

   nir_if *nif = nir_cf_node_as_if(node);
   struct guard *parent = nesting.guard;
   nir_if **copy = rzalloc(state->mem_ctx, nir_if *);

   nesting.exact &= nir_interlock_src_is_outside(&nif->condition, NULL);
   nesting.uniform |= !nif->condition.ssa->divergent;
   if (nesting.exact && !parent)
      state->outermost_copy = copy;

   for (unsigned is_else = 0; is_else < 2; is_else++) {
      if (nesting.exact) {
         nesting.guard = ralloc(state->mem_ctx, struct guard);
         *nesting.guard = (struct guard){parent, nif, copy, is_else};
      }
      plan_list(state, is_else ? &nif->else_list : &nif->then_list, nesting);
   }
}

/* The end of the guard's copy, or just above the begin. */
static nir_cursor
get_destination(const struct guard *guard, nir_instr *begin)
{
   if (!guard)
      return nir_before_instr(begin);

   if (!*guard->copy) {
      nir_builder b = nir_builder_at(get_destination(guard->parent, begin));

      *guard->copy = nir_push_if(&b, guard->original->condition.ssa);
   }
   return nir_after_cf_list(guard->is_else ? &(*guard->copy)->else_list
                                           : &(*guard->copy)->then_list);
}

static void
do_move(const struct move *move, nir_instr *begin)
{
   if (!move->guard && move->ahead_of && *move->ahead_of)
      nir_instr_move(nir_before_cf_node(&(*move->ahead_of)->cf_node), move->step.instr);
   else
      nir_interlock_move_step(&move->step, get_destination(move->guard, begin));
}

void
nir_interlock_hoist(nir_intrinsic_instr *begin, const interlock_step *steps, unsigned count,
                    bool from_accessing_nodes, const nir_shrink_interlock_options *options)
{
   nir_function_impl *impl = nir_cf_node_get_function(&begin->instr.block->cf_node);
   struct hoist_state state = {
      .options = options,
      .mem_ctx = ralloc_context(NULL),
      /* A write ahead of the begin is over when the section is, which a discard there would miss.
       */
      .begin_effects = EFFECT_BEGIN | (nir_interlock_effects_before(begin) & EFFECT_WRITE),
      .plan = UTIL_DYNARRAY_INIT,
   };
   state.uses_left = rzalloc_array(state.mem_ctx, unsigned, impl->ssa_alloc);

   for (const interlock_step *step = steps; step != steps + count; step++) {
      state.outermost_copy = NULL;

      if (may_leave(&state, step) && is_independent(step)) {
         add_to_plan(&state, step, NULL);
      } else {
         nir_interlock_foreach_instr(step, nir_interlock_mark_staying, NULL);
         state.effects |= step->effects;

         if (step->node && (from_accessing_nodes || !(step->effects & EFFECTS_ACCESS)))
            plan_node(&state, step->node, (struct nesting){.exact = true});
      }
   }

   /* Every prefix of the plan has all its sources. */
   unsigned index = 0;
   bool copied = false;

   util_dynarray_foreach (&state.plan, struct move, move) {
      if (index++ < state.affordable) {
         do_move(move, &begin->instr);
         nir_interlock_foreach_instr(&move->step, mark_moving, NULL);
         copied |= move->guard != NULL;
      } else {
         nir_interlock_foreach_instr(&move->step, nir_interlock_mark_staying, NULL);
      }
   }

   if (copied) {
      nir_progress(true, impl, nir_metadata_none);
      nir_repair_ssa_impl(impl);
   }

   util_dynarray_fini(&state.plan);
   ralloc_free(state.mem_ctx);
}
