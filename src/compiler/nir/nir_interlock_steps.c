/* SPDX-License-Identifier: MIT */

/* Code as a list of steps with known effects, which the interlock passes reorder. */

#include "nir_control_flow.h"
#include "nir_interlock_private.h"

bool
nir_interlock_is_access(nir_intrinsic_instr *intr)
{
   switch (intr->intrinsic) {
   case nir_intrinsic_load_deref:
   case nir_intrinsic_store_deref:
   case nir_intrinsic_deref_atomic:
   case nir_intrinsic_deref_atomic_swap:
      return nir_deref_mode_may_be(nir_src_as_deref(intr->src[0]), INTERLOCK_MEMORY_MODES);
   case nir_intrinsic_load_scratch:
   case nir_intrinsic_store_scratch:
      return false;
   default:
      /* The flag singles out queries and constant memory. */
      return nir_intrinsic_has_access(intr) &&
             !(nir_intrinsic_infos[intr->intrinsic].flags & NIR_INTRINSIC_CAN_REORDER);
   }
}

static bool
src_is_uniform(nir_src *src, void *data)
{
   return !nir_src_is_divergent(src);
}

static unsigned
intrinsic_effects(nir_intrinsic_instr *intr)
{
   switch (intr->intrinsic) {
   case nir_intrinsic_barrier:
      return nir_intrinsic_execution_scope(intr) == SCOPE_NONE ? EFFECT_BARRIER
                                                               : EFFECT_BARRIER | EFFECT_LANES;
   case nir_intrinsic_demote:
   case nir_intrinsic_demote_if:
   case nir_intrinsic_terminate:
   case nir_intrinsic_terminate_if:
      return EFFECT_DISCARD;
   case nir_intrinsic_ddx:
   case nir_intrinsic_ddy:
   case nir_intrinsic_ddx_fine:
   case nir_intrinsic_ddy_fine:
   case nir_intrinsic_ddx_coarse:
   case nir_intrinsic_ddy_coarse:
      return EFFECT_QUAD;
   case nir_intrinsic_is_helper_invocation:
   case nir_intrinsic_load_helper_invocation:
      return EFFECT_LANES;
   case nir_intrinsic_store_output:
      return EFFECT_OUTPUT;
   case nir_intrinsic_load_scratch:
   case nir_intrinsic_store_scratch:
      return EFFECT_SCRATCH;
   case nir_intrinsic_load_deref:
   case nir_intrinsic_store_deref:
      if (nir_deref_mode_is(nir_src_as_deref(intr->src[0]), nir_var_function_temp))
         return EFFECT_SCRATCH;
      break;
   case nir_intrinsic_begin_invocation_interlock:
   case nir_intrinsic_end_invocation_interlock:
      return EFFECT_MARKER;
   default:
      break;
   }

   /* An output in the form that the hardware takes. */
   if (nir_intrinsic_has_enabled_channels(intr))
      return EFFECT_OUTPUT;

   if (nir_intrinsic_has_semantic(intr, NIR_INTRINSIC_SUBGROUP))
      return nir_interlock_is_subgroup_wide(intr) ? EFFECT_LANES : EFFECT_LANES | EFFECT_QUAD;

   if (nir_intrinsic_can_reorder(intr)) {
      /* A resource index need only be uniform among the invocations that use it. */
      const bool safe =
         nir_instr_can_speculate(&intr->instr) &&
         (!nir_intrinsic_has_access(intr) || nir_foreach_src(&intr->instr, src_is_uniform, NULL));
      return (safe ? 0 : EFFECT_GUARDED) | (nir_intrinsic_has_access(intr) ? EFFECT_FETCH : 0);
   }

   if (nir_intrinsic_writes_external_memory(intr) || nir_intrinsic_has_atomic_op(intr))
      return EFFECT_WRITE;

   return nir_interlock_is_access(intr) ? EFFECT_READ : EFFECT_UNKNOWN;
}

static unsigned
tex_effects(nir_tex_instr *tex)
{
   unsigned effects = nir_tex_instr_has_implicit_derivative(tex) ? EFFECT_QUAD : 0;

   if (!tex->can_speculate)
      effects |= EFFECT_GUARDED;

   for (unsigned i = 0; i < tex->num_srcs; i++) {
      const nir_tex_src_type type = tex->src[i].src_type;

      if ((type == nir_tex_src_texture_handle || type == nir_tex_src_sampler_handle) &&
          nir_src_is_divergent(&tex->src[i].src))
         effects |= EFFECT_GUARDED;
   }

   return effects | (tex->is_ordered ? EFFECT_READ : EFFECT_FETCH);
}

unsigned
nir_interlock_instr_effects(nir_instr *instr)
{
   switch (instr->type) {
   case nir_instr_type_intrinsic:
      return intrinsic_effects(nir_instr_as_intrinsic(instr));
   case nir_instr_type_tex:
      return tex_effects(nir_instr_as_tex(instr));
   case nir_instr_type_jump:
      /* Only loops have jumps, and a loop may need a discard ahead of it to finish. */
      return EFFECT_GUARDED;
   case nir_instr_type_alu:
   case nir_instr_type_deref:
   case nir_instr_type_load_const:
   case nir_instr_type_phi:
   case nir_instr_type_undef:
      return 0;
   default:
      return EFFECT_UNKNOWN;
   }
}

unsigned
nir_interlock_node_effects(nir_cf_node *node)
{
   unsigned effects = 0;

   nir_foreach_block_in_cf_node (block, node) {
      nir_foreach_instr (instr, block)
         effects |= nir_interlock_instr_effects(instr);
   }
   return effects;
}

static unsigned
effects_beside(nir_intrinsic_instr *marker, bool after)
{
   unsigned effects[2] = {0};
   bool passed = false;

   nir_foreach_block (block, nir_cf_node_get_function(&marker->instr.block->cf_node)) {
      nir_foreach_instr (instr, block) {
         passed |= instr == &marker->instr;
         effects[passed] |= nir_interlock_instr_effects(instr);
      }
   }
   return effects[after];
}

unsigned
nir_interlock_effects_before(nir_intrinsic_instr *marker)
{
   return effects_beside(marker, false);
}

unsigned
nir_interlock_effects_after(nir_intrinsic_instr *marker)
{
   return effects_beside(marker, true);
}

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
