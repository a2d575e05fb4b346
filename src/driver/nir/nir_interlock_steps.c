/* SPDX-License-Identifier: MIT */

/* Code as a list of steps, which the interlock passes reorder. */

#include "nir_control_flow.h"
#include "nir_interlock_private.h"

static nir_instr *
instr_at(nir_cursor cursor)
{
   switch (cursor.option) {
   case nir_cursor_before_block:
      return nir_block_first_instr(cursor.block);
   case nir_cursor_after_block:
      return NULL;
   case nir_cursor_before_instr:
      return cursor.instr;
   case nir_cursor_after_instr:
      return nir_instr_next(cursor.instr);
   }
   UNREACHABLE("invalid cursor");
}

struct util_dynarray
nir_interlock_collect_steps(nir_cursor first, nir_instr *last)
{
   struct util_dynarray steps = UTIL_DYNARRAY_INIT;
   nir_block *block = nir_cursor_current_block(first);
   nir_instr *instr = instr_at(first);

   while (true) {
      for (; instr; instr = nir_instr_next(instr)) {
         if (instr == last)
            return steps;

         if (instr->type != nir_instr_type_phi) {
            interlock_step step = {.instr = instr, .effects = nir_interlock_instr_effects(instr)};
            util_dynarray_append(&steps, step);
         }
      }

      nir_cf_node *node = nir_cf_node_next(&block->cf_node);
      if (!node)
         return steps;

      interlock_step step = {.node = node, .effects = nir_interlock_node_effects(node)};
      util_dynarray_append(&steps, step);

      block = nir_cf_node_as_block(nir_cf_node_next(node));
      instr = nir_block_first_instr(block);
   }
}

interlock_step
nir_interlock_top_level_step(nir_instr *instr)
{
   nir_cf_node *node = &instr->block->cf_node;

   while (node->parent->type != nir_cf_node_function)
      node = node->parent;

   return node->type == nir_cf_node_block ? (interlock_step){.instr = instr}
                                          : (interlock_step){.node = node};
}

nir_cf_node *
nir_interlock_outermost_loop(nir_block *block)
{
   nir_cf_node *loop = NULL;

   for (nir_cf_node *node = &block->cf_node; node; node = node->parent) {
      if (node->type == nir_cf_node_loop)
         loop = node;
   }
   return loop;
}

nir_cursor
nir_interlock_before_step(const interlock_step *step)
{
   return step->instr ? nir_before_instr(step->instr) : nir_before_cf_node(step->node);
}

nir_cursor
nir_interlock_after_step(const interlock_step *step)
{
   return step->instr ? nir_after_instr(step->instr) : nir_after_cf_node_and_phis(step->node);
}

/* Moving control flow replaces the blocks next to it, so the cursor must not refer to those. */
void
nir_interlock_move_step(const interlock_step *step, nir_cursor cursor)
{
   if (step->instr) {
      nir_instr_move(cursor, step->instr);
   } else {
      nir_cf_list list;
      nir_cf_extract(&list, nir_interlock_before_step(step), nir_interlock_after_step(step));
      nir_cf_reinsert(&list, cursor);
   }
}

void
nir_interlock_foreach_instr(const interlock_step *step, interlock_instr_cb cb, void *data)
{
   if (step->instr) {
      cb(step->instr, data);
      return;
   }

   nir_foreach_block_in_cf_node (block, step->node) {
      nir_foreach_instr (instr, block)
         cb(instr, data);
   }
   nir_foreach_phi (phi, nir_cf_node_cf_tree_next(step->node))
      cb(&phi->instr, data);
}

void
nir_interlock_append_instr(nir_instr *instr, void *array)
{
   util_dynarray_append((struct util_dynarray *)array, instr);
}

struct src_visitor {
   nir_foreach_src_cb cb;
   void *data;
   bool go_on;
};

static void
visit_srcs(nir_instr *instr, void *data)
{
   struct src_visitor *visitor = data;

   visitor->go_on = visitor->go_on && nir_foreach_src(instr, visitor->cb, visitor->data);
}

bool
nir_interlock_foreach_src(const interlock_step *step, nir_foreach_src_cb cb, void *data)
{
   if (step->node) {
      if (step->node->type == nir_cf_node_if &&
          !cb(&nir_cf_node_as_if(step->node)->condition, data))
         return false;

      nir_foreach_block_in_cf_node (block, step->node) {
         nir_if *nif = nir_block_get_following_if(block);
         if (nif && !cb(&nif->condition, data))
            return false;
      }
   }

   struct src_visitor visitor = {cb, data, true};
   nir_interlock_foreach_instr(step, visit_srcs, &visitor);
   return visitor.go_on;
}
