/* SPDX-License-Identifier: MIT */

/* The part of nir_opt_shrink_interlock that shortens the arithmetic between conditional stores.
 * Back ends only interleave chains that lie close together in one block, so this gathers them
 * behind the first loads, breadth first:
 *
 *    a = load; b = load;                    a = load; b = load;
 *    if (c) store(f(g(a)));        ->       x = g(a); y = g(b); x = f(x); y = f(y);
 *    store(f(g(b)));                        if (c) store(x); store(y);
 */

#include "nir_interlock_private.h"

/* These bound the registers, and the work that is wasted if no invocation takes a branch. */
#define MAX_GATHERED 96
#define MAX_BRANCH_INSTRS 64

/* The pass_flags of a gathered instruction are above INTERLOCK_STAYS, and above its sources'. */
struct gathered {
   nir_instr *instrs[MAX_GATHERED];
   unsigned count;
};

static bool
follow_src(nir_src *src, void *data)
{
   const unsigned flags = nir_def_instr(src->ssa)->pass_flags;
   unsigned *depth = data;

   *depth = MAX2(*depth, flags);
   return flags != INTERLOCK_STAYS;
}

static void
gather(nir_instr *instr, void *data)
{
   struct gathered *gathered = data;
   unsigned depth = INTERLOCK_STAYS;

   if (instr->type == nir_instr_type_alu && nir_instr_def(instr)->divergent &&
       gathered->count < MAX_GATHERED && nir_foreach_src(instr, follow_src, &depth)) {
      instr->pass_flags = depth + 1;
      gathered->instrs[gathered->count++] = instr;
   }
}

static bool
is_conditional_store(const interlock_step *step)
{
   unsigned count = 0;

   if (!step->node || !(step->effects & EFFECT_WRITE))
      return false;

   nir_foreach_block_in_cf_node (block, step->node) {
      nir_cf_node *parent = block->cf_node.parent;

      /* A uniform branch may well be off for the whole draw. */
      if (parent->type != nir_cf_node_if || !nir_cf_node_as_if(parent)->condition.ssa->divergent)
         return false;
      count += exec_list_length(&block->instr_list);
   }
   return count <= MAX_BRANCH_INSTRS;
}

void
nir_interlock_interleave(nir_shader *shader, nir_instr *last_load, nir_instr *end)
{
   struct util_dynarray steps = nir_interlock_collect_steps(nir_after_instr(last_load), end);
   struct gathered gathered = {0};
   bool branches = false;

   nir_shader_clear_pass_flags(shader);
   util_dynarray_foreach (&steps, interlock_step, step) {
      const bool branch = is_conditional_store(step);

      nir_interlock_foreach_instr(step, nir_interlock_mark_staying, NULL);
      if (step->instr || branch)
         nir_interlock_foreach_instr(step, gather, &gathered);
      branches |= branch;
   }

   nir_cursor cursor = nir_after_instr(last_load);

   for (unsigned depth = 1; branches && depth <= gathered.count; depth++) {
      for (unsigned i = 0; i < gathered.count; i++) {
         if (gathered.instrs[i]->pass_flags == INTERLOCK_STAYS + depth) {
            nir_instr_move(cursor, gathered.instrs[i]);
            cursor = nir_after_instr(gathered.instrs[i]);
         }
      }
   }

   util_dynarray_fini(&steps);
}
