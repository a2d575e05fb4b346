/* SPDX-License-Identifier: MIT */

/* LLVM sinks every calculation to its first use, which would undo nir_opt_shrink_interlock. This
 * gives each value that enters the ordered section an opaque use just ahead of the begin. That also
 * has the wave wait for its descriptors and textures before it holds up other waves.
 */

#include "nir_builder.h"
#include "nir_interlock.h"
#include "si_pops.h"

enum {
   AHEAD_OF_BEGIN = 1,
   INSIDE,
   PINNED,
};

static bool
push_src(nir_src *src, void *data)
{
   nir_instr *instr = nir_def_instr(src->ssa);

   if (instr->pass_flags == AHEAD_OF_BEGIN) {
      instr->pass_flags = PINNED;
      util_dynarray_append((struct util_dynarray *)data, instr);
   }
   return true;
}

static bool
is_copy(const nir_instr *instr)
{
   return instr->type == nir_instr_type_alu && nir_op_is_vec_or_mov(nir_instr_as_alu(instr)->op);
}

/* A vector that is not a copy is made at once, so one component stands for it. */
static void
pin(nir_builder *b, nir_def *def)
{
   nir_def *value = nir_channel(b, def, 0);

   /* Demanding a VGPR would drag a whole descriptor into VGPRs, and demanding an SGPR is fatal if
    * LLVM chose otherwise. A conversion takes either.
    */
   if (!def->divergent && def->bit_size == 32)
      value = nir_u2f32(b, value);

   nir_def *pinned = nir_optimization_barrier_vgpr_amd(b, value->bit_size, value);

   /* The barrier overwrites its operand, which LLVM would copy if it were still needed. */
   if (value == def && def->bit_size == 32 && nir_def_block(def) == nir_def_block(pinned)) {
      pinned->divergent = true;
      nir_def_rewrite_uses_after(def, pinned);
   }
}

static bool
is_free(const nir_instr *instr)
{
   if (instr->type == nir_instr_type_intrinsic) {
      const nir_intrinsic_op op = nir_instr_as_intrinsic(instr)->intrinsic;
      return op == nir_intrinsic_load_scalar_arg_amd || op == nir_intrinsic_load_vector_arg_amd;
   }
   return instr->type == nir_instr_type_load_const || instr->type == nir_instr_type_undef;
}

static void
gather_inputs(nir_function_impl *impl, nir_instr *begin, const nir_instr *end,
              struct util_dynarray *inputs)
{
   bool inside = false;

   nir_foreach_block (block, impl) {
      const bool dominates = nir_block_dominates(block, begin->block);

      nir_foreach_instr (instr, block) {
         if (instr == end)
            return;

         inside |= instr == begin;

         if (inside)
            nir_foreach_src(instr, push_src, inputs);
         else if (dominates && !is_free(instr))
            instr->pass_flags = AHEAD_OF_BEGIN;
      }

      nir_if *nif = nir_block_get_following_if(block);
      if (inside && nif)
         push_src(&nif->condition, inputs);
   }
}

static bool
is_ordered_load(const nir_instr *instr)
{
   if (!instr || instr->type != nir_instr_type_intrinsic)
      return false;

   const nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);
   return nir_intrinsic_has_access(intr) && nir_intrinsic_access(intr) & ACCESS_COHERENT &&
          !nir_intrinsic_writes_external_memory(intr) && !nir_intrinsic_has_atomic_op(intr);
}

/* LLVM would part the loads that follow the begin, to save registers or to sink one into a branch.
 * It cannot if their results only become usable after the last.
 */
static void
pin_grouped_loads(nir_builder *b, nir_instr *begin)
{
   nir_instr *first = nir_instr_next(begin), *last = begin;

   while (is_ordered_load(nir_instr_next(last)))
      last = nir_instr_next(last);

   if (last == begin || last == first)
      return;

   b->cursor = nir_after_instr(last);

   for (nir_instr *load = begin; load != last;) {
      load = nir_instr_next(load);
      nir_def *def = nir_instr_def(load);

      if (def->divergent && def->bit_size == 32 && def->num_components <= 4)
         nir_def_rewrite_uses_after(def, nir_optimization_barrier_vgpr_amd(b, 32, def));
      else
         pin(b, def);
   }
}

static bool
pin_if_inside(nir_src *src, void *data)
{
   nir_instr *instr = nir_def_instr(src->ssa);

   if (instr->pass_flags == INSIDE) {
      instr->pass_flags = PINNED;
      if (is_copy(instr))
         nir_foreach_src(instr, pin_if_inside, data);
      else if (src->ssa->bit_size == 32 && src->ssa->divergent)
         pin(data, src->ssa);
   }
   return true;
}

/* Where the export releases the section, the outputs are made while the stores are in flight. LLVM
 * would sink that work below the wait for them.
 */
static void
pin_outputs(nir_builder *b, nir_instr *end)
{
   nir_foreach_instr (instr, end->block) {
      if (instr == end)
         break;
      if (instr->type == nir_instr_type_alu && instr->pass_flags != AHEAD_OF_BEGIN &&
          instr->pass_flags != PINNED)
         instr->pass_flags = INSIDE;
   }

   b->cursor = nir_before_instr(end);
   for (nir_instr *instr = nir_instr_next(end); instr; instr = nir_instr_next(instr))
      nir_foreach_src(instr, pin_if_inside, b);
}

/* LLVM runs a short branch even if no lane takes it, and its scalar loads with it. Hoisting makes
 * such branches, for descriptors whose address is then garbage. Inline assembly prevents that.
 */
static bool
keep_branch_around_load(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   if (intr->intrinsic != nir_intrinsic_load_global_amd ||
       intr->instr.block->cf_node.parent->type == nir_cf_node_function ||
       (nir_intrinsic_access(intr) & (ACCESS_SMEM_AMD | ACCESS_CAN_SPECULATE)) != ACCESS_SMEM_AMD)
      return false;

   b->cursor = nir_before_instr(&intr->instr);
   nir_optimization_barrier_sgpr_amd(b, 32, nir_imm_int(b, 0));
   return true;
}

bool
si_nir_pin_pops_inputs(nir_shader *nir, bool ends_with_shader)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);
   nir_interlock_section section;

   if (!nir_find_interlock_section(nir, &section))
      return nir_no_progress(impl);

   nir_metadata_require(impl, nir_metadata_block_index | nir_metadata_dominance |
                                 nir_metadata_divergence);
   nir_shader_clear_pass_flags(nir);

   struct util_dynarray inputs = UTIL_DYNARRAY_INIT;
   gather_inputs(impl, &section.begin->instr, ends_with_shader ? NULL : &section.end->instr,
                 &inputs);

   nir_builder b = nir_builder_at(nir_before_instr(&section.begin->instr));

   while (inputs.size) {
      nir_instr *instr = util_dynarray_pop(&inputs, nir_instr *);

      if (is_copy(instr))
         nir_foreach_src(instr, push_src, &inputs);
      else
         pin(&b, nir_instr_def(instr));
   }

   util_dynarray_fini(&inputs);
   pin_grouped_loads(&b, &section.begin->instr);
   if (ends_with_shader)
      pin_outputs(&b, &section.end->instr);
   nir_function_intrinsics_pass(impl, keep_branch_around_load, nir_metadata_control_flow, NULL);
   return nir_progress(true, impl, nir_metadata_control_flow);
}
