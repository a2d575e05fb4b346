/* SPDX-License-Identifier: MIT */

/* Checks that a pass has left the ordered section whole, and that one of ours has moved only what
 * the table of effects lets it.
 */

#include "nir_interlock_private.h"
#include "util/hash_table.h"

#ifndef NDEBUG

enum place {
   AHEAD,
   INSIDE,
   PAST_BRANCH, /* inside on the paths that took the begin's branch */
   BEHIND,
};

struct validation {
   nir_shader *shader;
   const char *when;
   enum place place;
   bool has_conditional_begin, has_endless_loop;
};

static void
check(const struct validation *v, bool holds, const nir_instr *instr, const char *message)
{
   if (holds)
      return;

   nir_print_shader(v->shader, stderr);
   fprintf(stderr, "NIR interlock error %s: %s\n", v->when, message);
   if (instr)
      nir_print_instr(instr, stderr);
   fprintf(stderr, "\n");
   abort();
}

static void
validate_access(const struct validation *v, const nir_intrinsic_instr *intr)
{
   const nir_instr *instr = &intr->instr;
   const unsigned access = nir_intrinsic_access(intr);

   if (access & ACCESS_ORDERED) {
      check(v, !(access & (ACCESS_CAN_REORDER | ACCESS_SMEM_AMD)), instr,
            "an ordered access is taken for one to constant memory");
   }

   if (access & ACCESS_IN_SECTION) {
      check(v, v->place == INSIDE, instr, "an access has left the section");
      check(v, access & ACCESS_COHERENT && access & ACCESS_ORDERED, instr,
            "an access in the section has lost its coherence");
   } else if (v->place == BEHIND && access & ACCESS_ORDERED) {
      check(v, !v->has_conditional_begin, instr,
            "a path reaches an ordered access without a begin");
   } else if (v->place != AHEAD) {
      /* Atomic counters only get access flags when they become buffers. */
      check(v, access & (ACCESS_CAN_REORDER | ACCESS_ATOMIC) || nir_intrinsic_has_atomic_op(intr),
            instr, "an access that follows the begin is not ordered");
   }
}

static void
validate_instr(struct validation *v, nir_instr *instr)
{
   if (instr->type == nir_instr_type_tex && nir_instr_as_tex(instr)->is_ordered)
      check(v, v->place == INSIDE, instr, "a texture fetch has left the section");
   if (instr->type != nir_instr_type_intrinsic)
      return;

   const nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);

   if (intr->intrinsic == nir_intrinsic_begin_invocation_interlock) {
      check(v, v->place == AHEAD, instr, "there is a second begin");
      check(v, !nir_interlock_outermost_loop(instr->block), instr, "the begin is in a loop");
      v->place = INSIDE;
   } else if (intr->intrinsic == nir_intrinsic_end_invocation_interlock) {
      check(v, v->place == INSIDE || v->place == PAST_BRANCH, instr, "an end has no begin");
      check(v, instr->block->cf_node.parent->type == nir_cf_node_function, instr,
            "not every path reaches the end");
      v->place = BEHIND;
   } else if (nir_interlock_is_access(intr)) {
      validate_access(v, intr);
   }
}

static void
validate_list(struct validation *v, struct exec_list *list, bool nested)
{
   const enum place before = v->place;

   foreach_list_typed(nir_cf_node, node, node, list)
   {
      if (node->type == nir_cf_node_block) {
         nir_foreach_instr (instr, nir_cf_node_as_block(node))
            validate_instr(v, instr);
      } else if (node->type == nir_cf_node_if) {
         validate_list(v, &nir_cf_node_as_if(node)->then_list, true);
         validate_list(v, &nir_cf_node_as_if(node)->else_list, true);
      } else {
         validate_list(v, &nir_cf_node_as_loop(node)->body, true);
         v->has_endless_loop |= !nir_block_num_preds(nir_cf_node_cf_tree_next(node));
      }
   }

   if (nested && before == AHEAD && v->place == INSIDE) {
      v->place = PAST_BRANCH;
      v->has_conditional_begin = true;
   }
}

void
nir_validate_interlock(nir_shader *shader, const char *when)
{
   if (!nir_has_ordered_section(shader))
      return;

   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   struct validation v = {shader, when ? when : ""};

   validate_list(&v, &impl->body, false);

   /* Dead code elimination removes what follows an endless loop. */
   check(&v, v.place == BEHIND || v.has_endless_loop, NULL,
         "the section lacks its begin or its end");
}

struct nir_interlock_order {
   struct util_dynarray steps; /* the instructions that have effects */
};

struct nir_interlock_order *
nir_interlock_record_order(nir_shader *shader)
{
   if (NIR_DEBUG(NOVALIDATE) || NIR_DEBUG(CLONE) || NIR_DEBUG(SERIALIZE))
      return NULL;

   struct nir_interlock_order *order = ralloc(NULL, struct nir_interlock_order);
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);

   util_dynarray_init(&order->steps, order);
   nir_metadata_require(impl, nir_metadata_block_index | nir_metadata_divergence);

   nir_foreach_block (block, impl) {
      nir_foreach_instr (instr, block) {
         const interlock_step step = {instr, .effects = nir_interlock_instr_effects(instr)};

         if (step.effects && instr->type != nir_instr_type_jump)
            util_dynarray_append(&order->steps, step);
      }
   }
   return order;
}

void
nir_interlock_check_order(nir_shader *shader, struct nir_interlock_order *order, const char *when)
{
   if (!order)
      return;

   const struct validation v = {shader, when};
   struct hash_table *recorded = _mesa_pointer_hash_table_create(order);
   const unsigned count = util_dynarray_num_elements(&order->steps, interlock_step);
   interlock_step **seen = ralloc_array(order, interlock_step *, count), **end = seen;

   util_dynarray_foreach (&order->steps, interlock_step, step)
      _mesa_hash_table_insert(recorded, step->instr, step);

   nir_foreach_block (block, nir_shader_get_entrypoint(shader)) {
      nir_foreach_instr (instr, block) {
         const struct hash_entry *entry = _mesa_hash_table_search(recorded, instr);
         if (!entry)
            continue;

         interlock_step *step = entry->data;
         *end = step;

         /* An insertion sort by the earlier places meets exactly the pairs that have changed them.
          */
         for (interlock_step **at = end++; at != seen && at[-1] > step; at--) {
            check(&v, nir_interlock_may_reorder(step, at[-1]), at[-1]->instr,
                  "an instruction has passed one that it must stay behind");
            SWAP(at[-1], at[0]);
         }
      }
   }
   ralloc_free(order);
}

#endif
