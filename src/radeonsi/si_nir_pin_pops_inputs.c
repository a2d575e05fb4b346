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
   PINNED,
};

static bool
src_is_uniform(nir_src *src, void *data)
{
   return !nir_src_is_divergent(src);
}

/* Whether LLVM is sure to have the result in SGPRs. */
static bool
is_scalar_load(nir_instr *instr)
{
   if (instr->type != nir_instr_type_intrinsic || !nir_foreach_src(instr, src_is_uniform, NULL))
      return false;

   const nir_intrinsic_instr *load = nir_instr_as_intrinsic(instr);

   if (load->intrinsic == nir_intrinsic_load_ubo)
      return nir_src_is_const(load->src[1]);

   return load->intrinsic == nir_intrinsic_load_global_amd &&
          nir_intrinsic_access(load) & ACCESS_SMEM_AMD;
}

/* Copies are free, and uniform integer arithmetic may be part of a descriptor, which a use in a
 * VGPR would drag into VGPRs with it.
 */
static bool
is_transparent(const nir_instr *instr)
{
   if (instr->type != nir_instr_type_alu)
      return false;

   const nir_alu_instr *alu = nir_instr_as_alu(instr);
   const nir_alu_type type = nir_alu_type_get_base_type(nir_op_infos[alu->op].output_type);

   return nir_op_is_vec_or_mov(alu->op) || (!alu->def.divergent && type != nir_type_float);
}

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

/* A vector that is not transparent is made at once, so one component stands for it. */
static void
pin(nir_builder *b, nir_instr *instr)
{
   nir_def *def = nir_instr_def(instr);

   if (is_scalar_load(instr) && def->bit_size == 32)
      nir_optimization_barrier_sgpr_amd(b, 32, nir_channel(b, def, 0));
   else if (def->divergent || def->num_components == 1 || instr->type == nir_instr_type_tex)
      nir_optimization_barrier_vgpr_amd(b, def->bit_size, nir_channel(b, def, 0));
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

   nir_foreach_block(block, impl)
   {
      const bool dominates = nir_block_dominates(block, begin->block);

      nir_foreach_instr(instr, block)
      {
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

      if (is_transparent(instr))
         nir_foreach_src(instr, push_src, &inputs);
      else
         pin(&b, instr);
   }

   util_dynarray_fini(&inputs);
   return nir_progress(true, impl, nir_metadata_control_flow);
}
