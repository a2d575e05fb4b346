/* SPDX-License-Identifier: MIT */

/* Works around a fault of LLVM's that ordered shaders invite, since they write memory early.
 *
 * A write turns the helper lanes off, and a later derivative or vote turns them on again. A uniform
 * value that a vector instruction makes in between is missing in those lanes, yet LLVM may then
 * copy it to a scalar register from one of them. It does not if it takes the value for divergent.
 * The helpers may go off any time before the write, so this holds for earlier values too.
 *
 * A subgroup operation, and a load whose descriptor LLVM keeps in vector registers, read other
 * lanes too. Once their result is wanted in the helpers, LLVM makes their sources there as well.
 *
 * The helpers are off when the wave starts, too. There it is cheaper to turn them on at once, which
 * GFX11's inputs need as well, since they are spread across a quad. LLVM lets a ballot drift to
 * either side of where they go off again, so all subgroup operations get them. And if that place is
 * between the sides of a branch, some stay on and write memory.
 */

#include "nir_interlock_private.h"
#include "si_pops.h"

static bool
needs_vector_unit(nir_instr *instr)
{
   if (instr->type != nir_instr_type_alu)
      return nir_interlock_instr_effects(instr) & EFFECT_READ || instr->type == nir_instr_type_tex;

   const nir_op_info *info = &nir_op_infos[nir_instr_as_alu(instr)->op];
   return nir_alu_type_get_base_type(info->output_type) == nir_type_float ||
          nir_alu_type_get_base_type(info->input_types[0]) == nir_type_float;
}

static void
want_in_helpers(nir_builder *b, nir_def *value)
{
   nir_optimization_barrier_vgpr_amd(b, 32, nir_ddx(b, value));
}

static void
run_in_helpers(nir_instr *instr)
{
   nir_def *def = nir_instr_def(instr);

   if (!def || !(nir_interlock_instr_effects(instr) & (EFFECT_READ | EFFECT_FETCH | EFFECT_LANES)))
      return;

   nir_builder b = nir_builder_at(nir_after_instr(instr));
   nir_def *value = nir_channel(&b, def, 0);

   want_in_helpers(&b, def->bit_size == 1 ? nir_b2i32(&b, value) : nir_u2u32(&b, value));
}

/* For the copy that a scan starts with, LLVM would reuse one that it made for a store. */
static void
renew_scan_source(nir_instr *instr)
{
   if (instr->type != nir_instr_type_intrinsic)
      return;

   nir_intrinsic_instr *scan = nir_instr_as_intrinsic(instr);
   if (!nir_intrinsic_has_reduction_op(scan) || scan->def.bit_size == 1)
      return;

   nir_builder b = nir_builder_at(nir_before_instr(instr));
   nir_def *zero = nir_optimization_barrier_vgpr_amd(&b, 32, nir_imm_int(&b, 0));

   nir_src_rewrite(&scan->src[0],
                   nir_ixor(&b, scan->src[0].ssa, nir_u2uN(&b, zero, scan->def.bit_size)));
}

static void
keep_in_vgpr(nir_instr *instr)
{
   nir_def *def = nir_instr_def(instr);

   if (!def || def->divergent || def->bit_size < 16 || !needs_vector_unit(instr))
      return;

   nir_builder b = nir_builder_at(nir_after_instr(instr));
   nir_def *channels[NIR_MAX_VEC_COMPONENTS];

   for (unsigned i = 0; i < def->num_components; i++)
      channels[i] = nir_optimization_barrier_vgpr_amd(&b, def->bit_size, nir_channel(&b, def, i));
   nir_def_rewrite_uses_after(def, nir_vec(&b, channels, def->num_components));
}

static void
protect_step(const interlock_step *step, bool helpers_pause, bool after_write)
{
   struct util_dynarray instrs = UTIL_DYNARRAY_INIT;

   nir_interlock_foreach_instr(step, nir_interlock_append_instr, &instrs);
   util_dynarray_foreach (&instrs, nir_instr *, instr) {
      if (after_write)
         renew_scan_source(*instr);
      if (helpers_pause)
         keep_in_vgpr(*instr);
      if (after_write || nir_interlock_instr_effects(*instr) & EFFECT_LANES)
         run_in_helpers(*instr);
   }
   util_dynarray_fini(&instrs);
}

static void
wake_helpers(nir_cursor cursor)
{
   nir_builder b = nir_builder_at(cursor);

   want_in_helpers(&b, nir_optimization_barrier_vgpr_amd(&b, 32, nir_imm_float(&b, 0)));
}

bool
si_nir_keep_vgprs_after_writes(nir_shader *shader, bool inputs_take_quads)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   struct util_dynarray steps = nir_interlock_collect_steps(nir_before_impl(impl), NULL);
   const interlock_step *first_write = NULL, *last = NULL;

   util_dynarray_foreach (&steps, interlock_step, step) {
      if (!first_write && step->effects & EFFECT_WRITE)
         first_write = step;
      if (step->effects & (EFFECT_QUAD | EFFECT_LANES))
         last = step;
   }

   if (last) {
      nir_metadata_require(impl, nir_metadata_block_index | nir_metadata_divergence);

      for (const interlock_step *step = util_dynarray_begin(&steps); step <= last; step++)
         protect_step(step, first_write && first_write <= last, first_write && step >= first_write);
      if (last->node)
         wake_helpers(nir_interlock_after_step(last));
   }

   const bool uses_helpers = last || (inputs_take_quads && shader->info.inputs_read);
   if (uses_helpers)
      wake_helpers(nir_before_impl(impl));

   util_dynarray_fini(&steps);
   return nir_progress(uses_helpers, impl, nir_metadata_control_flow);
}
