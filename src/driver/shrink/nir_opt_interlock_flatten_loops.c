/* SPDX-License-Identifier: MIT */

/* Turns the short loops between a section's accesses into selects.
 *
 * A subgroup runs as many rounds as its slowest invocation, and a local array that the counter
 * indexes is a ladder of selects in each. With all rounds written out, the counter is constant and
 * the ladders fold. nir_opt_loop_unroll does not see a limit that is one operand of a condition,
 * nor a third exit such as a discard adds.
 */

#include "nir_interlock_private.h"
#include "util/hash_table.h"

#define MAX_ROUNDS 9
#define MAX_INSTRS 512

struct flattener {
   nir_builder b;
   nir_loop *loop;
   struct hash_table *values; /* of the loop's definitions in the current round */
   unsigned budget;

   /* For each exit that was passed: its condition, and then a value for each phi after the loop. */
   struct util_dynarray exits;
   bool finished;
};

static nir_def *
current(const struct flattener *f, nir_def *def)
{
   const struct hash_entry *entry = _mesa_hash_table_search(f->values, def);

   return entry ? entry->data : def;
}

static nir_def *
phi_value(const struct flattener *f, nir_phi_instr *phi, nir_block *from)
{
   return current(f, nir_phi_get_src_from_block(phi, from)->src.ssa);
}

static bool
is_constant(nir_scalar value, bool constant)
{
   return nir_scalar_is_const(value) && nir_scalar_as_bool(value) == constant;
}

/* Just enough to see the counter end the loop. */
static nir_def *
fold(nir_builder *b, nir_alu_instr *alu)
{
   if ((alu->op == nir_op_iand || alu->op == nir_op_ior) && alu->def.bit_size == 1 &&
       alu->def.num_components == 1) {
      const nir_scalar result = nir_get_scalar(&alu->def, 0);
      const bool decisive = alu->op == nir_op_ior;

      if (is_constant(nir_scalar_chase_alu_src(result, 0), decisive) ||
          is_constant(nir_scalar_chase_alu_src(result, 1), decisive))
         return nir_imm_bool(b, decisive);
   }
   return nir_try_constant_fold_alu(b, alu) ?: &alu->def;
}

static bool
emit_block(struct flattener *f, nir_block *block)
{
   nir_foreach_instr (instr, block) {
      if (instr->type == nir_instr_type_phi)
         continue;
      if (nir_block_ends_in_break(block) && instr->type == nir_instr_type_jump)
         break;
      if (nir_interlock_instr_effects(instr) || instr->type == nir_instr_type_deref || !f->budget--)
         return false;

      nir_instr *copy = nir_instr_clone_deep(f->b.shader, instr, f->values);
      nir_builder_instr_insert(&f->b, copy);
      if (copy->type == nir_instr_type_alu)
         _mesa_hash_table_insert(f->values, nir_instr_def(instr),
                                 fold(&f->b, nir_instr_as_alu(copy)));
   }
   return true;
}

static void
note_exit(struct flattener *f, nir_def *condition, nir_block *from)
{
   util_dynarray_append(&f->exits, condition);
   nir_foreach_phi (phi, nir_cf_node_cf_tree_next(&f->loop->cf_node))
      util_dynarray_append(&f->exits, phi_value(f, phi, from));

   f->finished = is_constant(nir_get_scalar(condition, 0), true);
}

static bool emit_list(struct flattener *f, struct exec_list *list, nir_def *condition);

static bool
emit_if(struct flattener *f, nir_if *nif, nir_def *outer)
{
   nir_builder *b = &f->b;
   nir_block *sides[] = {nir_if_last_then_block(nif), nir_if_last_else_block(nif)};
   nir_def *condition = current(f, nif->condition.ssa);

   if (!emit_list(f, &nif->then_list, nir_iand(b, outer, condition)) ||
       !emit_list(f, &nif->else_list, nir_iand(b, outer, nir_inot(b, condition))))
      return false;

   nir_foreach_phi (phi, nir_cf_node_cf_tree_next(&nif->cf_node)) {
      nir_def *value =
         exec_list_is_singular(&phi->srcs)
            ? phi_value(f, phi, sides[nir_block_ends_in_jump(sides[0])])
            : nir_bcsel(b, condition, phi_value(f, phi, sides[0]), phi_value(f, phi, sides[1]));
      _mesa_hash_table_insert(f->values, &phi->def, value);
   }
   return true;
}

/* Returns false at anything but pure code. An exit counts only if no earlier one was taken. */
static bool
emit_list(struct flattener *f, struct exec_list *list, nir_def *condition)
{
   foreach_list_typed(nir_cf_node, node, node, list)
   {
      if (f->finished)
         return true;

      if (node->type == nir_cf_node_if) {
         nir_if *nif = nir_cf_node_as_if(node);

         if (nir_block_is_unreachable(nir_cf_node_cf_tree_next(node)) ||
             !emit_if(f, nif, condition))
            return false;
      } else if (node->type != nir_cf_node_block || !emit_block(f, nir_cf_node_as_block(node))) {
         return false;
      } else if (nir_block_ends_in_break(nir_cf_node_as_block(node))) {
         note_exit(f, condition, nir_cf_node_as_block(node));
      }
   }
   return true;
}

static bool
emit_rounds(struct flattener *f)
{
   nir_block *header = nir_loop_first_block(f->loop);
   nir_block *from = nir_cf_node_cf_tree_prev(&f->loop->cf_node);
   struct util_dynarray next = UTIL_DYNARRAY_INIT;
   bool ok = !nir_block_ends_in_jump(nir_loop_last_block(f->loop));

   for (unsigned round = 0; ok && !f->finished && round < MAX_ROUNDS; round++) {
      /* The phis take their values at once. */
      util_dynarray_clear(&next);
      nir_foreach_phi (phi, header)
         util_dynarray_append(&next, phi_value(f, phi, from));

      nir_def **value = util_dynarray_begin(&next);
      nir_foreach_phi (phi, header)
         _mesa_hash_table_insert(f->values, &phi->def, *value++);

      ok = emit_list(f, &f->loop->body, nir_imm_true(&f->b));
      from = nir_loop_last_block(f->loop);
   }

   util_dynarray_fini(&next);
   return ok && f->finished;
}

/* Each result is that of the first exit whose condition holds. */
static void
select_results(struct flattener *f)
{
   nir_block *after = nir_cf_node_cf_tree_next(&f->loop->cf_node);
   unsigned stride = 1, index = 1;

   nir_foreach_phi (phi, after)
      stride++;

   nir_foreach_phi_safe(phi, after)
   {
      nir_def **exit = (nir_def **)util_dynarray_end(&f->exits) - stride;
      nir_def *value = exit[index];

      while (exit != util_dynarray_begin(&f->exits)) {
         exit -= stride;
         value = nir_bcsel(&f->b, exit[0], exit[index], value);
      }
      nir_def_replace(&phi->def, value);
      index++;
   }
}

/* The loop is left without a use, and a failed attempt's code too. */
static bool
flatten(nir_loop *loop)
{
   struct flattener f = {
      .b = nir_builder_at(nir_before_cf_node(&loop->cf_node)),
      .loop = loop,
      .values = _mesa_pointer_hash_table_create(NULL),
      .budget = MAX_INSTRS,
      .exits = UTIL_DYNARRAY_INIT,
   };
   f.b.constant_fold_alu = true;

   const bool bounded = emit_rounds(&f);
   if (bounded)
      select_results(&f);

   util_dynarray_fini(&f.exits);
   _mesa_hash_table_destroy(f.values, NULL);
   return bounded;
}

bool
nir_opt_interlock_flatten_loops(nir_shader *shader)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   nir_interlock_section section;

   if (!nir_find_interlock_section(shader, &section))
      return nir_no_progress(impl);

   nir_metadata_require(impl, nir_metadata_block_index | nir_metadata_divergence);

   struct util_dynarray loops = UTIL_DYNARRAY_INIT;
   unsigned before_an_access = 0;
   bool inside = false, after_an_access = false;

   nir_foreach_block (block, impl) {
      nir_foreach_instr (instr, block) {
         inside ^= instr == &section.begin->instr || instr == &section.end->instr;
         if (inside && nir_interlock_instr_effects(instr) & EFFECTS_ACCESS) {
            after_an_access = true;
            before_an_access = util_dynarray_num_elements(&loops, nir_loop *);
         }
      }

      nir_loop *loop = nir_block_get_following_loop(block);
      if (loop && after_an_access && nir_loop_is_divergent(loop) &&
          !(nir_interlock_node_effects(&loop->cf_node) & ~EFFECT_GUARDED))
         util_dynarray_append(&loops, loop);
   }

   for (unsigned i = 0; i < before_an_access; i++) {
      nir_loop *loop = *util_dynarray_element(&loops, nir_loop *, i);

      nir_convert_loop_to_lcssa(loop);
      flatten(loop);
   }

   util_dynarray_fini(&loops);
   return nir_progress(before_an_access, impl, nir_metadata_control_flow);
}
