/* SPDX-License-Identifier: MIT */

/* The upward half of nir_opt_shrink_interlock: code that does not depend on ordered memory moves
 * above the begin.
 *
 * Hoisting plans first and moves afterwards, because what it costs in registers is only known at
 * the end: a long calculation may need many on the way and leave one result.
 */

#include "nir_interlock_private.h"

struct hoist_state {
   const nir_shrink_interlock_options *options;

   /* Of the steps that stay so far. */
   unsigned effects;

   /* The steps that could move, in order, and how many of them fit the registers. */
   struct util_dynarray plan;
   unsigned affordable;

   /* What the plan keeps alive across the begin, by divergence, and the uses that do so. */
   unsigned dwords[2];
   unsigned *uses_left;
};

static void
mark_moving(nir_instr *instr, void *data)
{
   instr->pass_flags = 0;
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
add_to_plan(struct hoist_state *state, const interlock_step *step)
{
   util_dynarray_append_typed(&state->plan, interlock_step, *step);
   nir_interlock_foreach_instr(step, mark_moving, NULL);

   /* Until something stays, it is only the begin that moves, and no value lives longer. */
   if (state->effects) {
      nir_interlock_foreach_instr(step, account_def, state);
      nir_interlock_foreach_src(step, account_use, state);
   }

   if (state->dwords[false] <= state->options->max_uniform_dwords &&
       state->dwords[true] <= state->options->max_divergent_dwords)
      state->affordable = util_dynarray_num_elements(&state->plan, interlock_step);
}

static bool
can_pass(unsigned effects, unsigned passed)
{
   unsigned conflicts = 0;

   if (effects & (EFFECTS_ACCESS | EFFECT_OUTPUT))
      return false;
   if (effects & EFFECT_BARRIER)
      conflicts |= EFFECTS_ACCESS;
   if (effects & EFFECT_DISCARD)
      conflicts |= EFFECT_WRITE | EFFECT_LANES | EFFECT_OTHER | EFFECT_QUAD | EFFECT_OUTPUT;
   if (effects & (EFFECT_LANES | EFFECT_GUARDED | EFFECT_OTHER))
      conflicts |= EFFECT_DISCARD;
   if (effects & EFFECT_OTHER)
      conflicts |= EFFECT_OTHER;

   return !(conflicts & passed);
}

static bool
is_under_uniform_branch(const nir_block *block, const nir_cf_node *outermost)
{
   for (nir_cf_node *node = block->cf_node.parent; node != outermost->parent; node = node->parent) {
      if (node->type == nir_cf_node_if && !nir_cf_node_as_if(node)->condition.ssa->divergent)
         return true;
   }
   return false;
}

/* Plans to run the independent instructions of a branch or loop unconditionally. */
static void
plan_speculation(struct hoist_state *state, nir_cf_node *node)
{
   nir_foreach_block_in_cf_node (block, node) {
      /* A uniform branch is likely to switch a feature off for the whole draw. */
      const bool fetch = !is_under_uniform_branch(block, node);

      nir_foreach_instr (instr, block) {
         const interlock_step step = {.instr = instr};

         if (instr->type != nir_instr_type_phi && (fetch || instr->type != nir_instr_type_tex) &&
             !(nir_interlock_instr_effects(instr) & ~EFFECT_QUAD) &&
             nir_foreach_src(instr, nir_interlock_src_is_outside, NULL))
            add_to_plan(state, &step);
      }
   }
}

void
nir_interlock_hoist(nir_intrinsic_instr *begin, const interlock_step *steps, unsigned count,
                    bool speculate, const nir_shrink_interlock_options *options)
{
   nir_function_impl *impl = nir_cf_node_get_function(&begin->instr.block->cf_node);
   struct hoist_state state = {
      .options = options,
      .plan = UTIL_DYNARRAY_INIT,
      .uses_left = rzalloc_array(NULL, unsigned, impl->ssa_alloc),
   };

   for (const interlock_step *step = steps; step != steps + count; step++) {
      nir_interlock_foreach_instr(step, mark_moving, NULL);

      if (can_pass(step->effects, state.effects) &&
          nir_interlock_foreach_src(step, nir_interlock_src_is_outside, NULL)) {
         add_to_plan(&state, step);
      } else {
         nir_interlock_foreach_instr(step, nir_interlock_mark_staying, NULL);
         state.effects |= step->effects;

         if (step->node && (speculate || !(step->effects & EFFECTS_ACCESS)))
            plan_speculation(&state, step->node);
      }
   }

   /* Every prefix of the plan has all its sources. */
   unsigned index = 0;
   util_dynarray_foreach (&state.plan, interlock_step, step) {
      if (index++ < state.affordable)
         nir_interlock_move_step(step, nir_before_instr(&begin->instr));
      else
         nir_interlock_foreach_instr(step, nir_interlock_mark_staying, NULL);
   }

   util_dynarray_fini(&state.plan);
   ralloc_free(state.uses_left);
}
