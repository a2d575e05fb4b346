/* SPDX-License-Identifier: MIT */

/* The part of nir_opt_shrink_interlock that moves ordered loads up to the begin, where they share
 * one trip to memory.
 */

#include "nir_interlock_private.h"

/* Keeps the pass linear. */
#define MAX_PASSED_WRITES 16

struct load_group {
   nir_instr *last; /* the begin, or the last load that moved */
   unsigned dwords_left;

   /* What the next load would pass. Some writes are kept apart, since they may not alias it. */
   unsigned effects;
   interlock_step writes[MAX_PASSED_WRITES];
   unsigned num_writes;
};

static bool
can_join(const interlock_step *load, const struct load_group *group, bool conditional)
{
   if (load->instr->type != nir_instr_type_intrinsic ||
       (load->effects & ~EFFECT_GUARDED) != EFFECT_READ ||
       (conditional && load->effects & EFFECT_GUARDED) ||
       nir_interlock_def_dwords(nir_instr_def(load->instr)) > group->dwords_left ||
       !nir_foreach_src(load->instr, nir_interlock_src_is_outside, NULL))
      return false;

   for (unsigned i = 0; i < group->num_writes; i++) {
      if (!nir_interlock_may_reorder(&group->writes[i], load))
         return false;
   }
   return nir_interlock_may_swap(group->effects, load->effects);
}

static void
visit_instr(nir_instr *instr, struct load_group *group, bool may_move, bool conditional)
{
   const interlock_step step = {instr, .effects = nir_interlock_instr_effects(instr)};

   if (may_move && can_join(&step, group, conditional)) {
      group->dwords_left -= nir_interlock_def_dwords(nir_instr_def(instr));
      nir_instr_move(nir_after_instr(group->last), instr);
      group->last = instr;
   } else if (step.effects & EFFECT_WRITE && group->num_writes < MAX_PASSED_WRITES) {
      group->writes[group->num_writes++] = step;
   } else {
      group->effects |= step.effects;
   }
}

nir_instr *
nir_interlock_group_loads(nir_intrinsic_instr *begin, nir_instr *last,
                          const nir_shrink_interlock_options *options)
{
   struct util_dynarray steps = nir_interlock_collect_steps(nir_after_instr(&begin->instr), last);
   struct load_group group = {.last = &begin->instr, .dwords_left = options->max_divergent_dwords};

   util_dynarray_foreach (&steps, interlock_step, step) {
      if (step->instr) {
         visit_instr(step->instr, &group, true, false);
         continue;
      }

      /* A divergent branch is likely to be taken, and its loads are free once there is a group. */
      const bool speculate = step->node->type == nir_cf_node_if &&
                             nir_cf_node_as_if(step->node)->condition.ssa->divergent &&
                             group.last != &begin->instr;

      nir_foreach_block_in_cf_node (block, step->node) {
         nir_foreach_instr_safe (instr, block)
            visit_instr(instr, &group, speculate && block->cf_node.parent == step->node, true);
      }
   }

   const bool several = group.last != &begin->instr && nir_instr_prev(group.last) != &begin->instr;

   if (options->await_grouped_loads && several) {
      nir_builder b = nir_builder_at(nir_after_instr(group.last));
      nir_interlock_wait_for_accesses(&b);
   }

   util_dynarray_fini(&steps);
   return group.last;
}
