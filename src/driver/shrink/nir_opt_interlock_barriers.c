/* SPDX-License-Identifier: MIT */

/* Removes the memory barriers of the ordered section that no invocation could miss. Each costs a
 * trip to memory while other fragments wait.
 *
 * A barrier orders the accesses before it against those after it, as others see them. So it can go
 * if either side has none, or if the only others that reach the same memory are those that the
 * section keeps out.
 */

#include "nir_interlock_private.h"

struct span {
   unsigned first, last; /* instruction indices */
};

static struct span
span_of_accesses(nir_function_impl *impl)
{
   struct span span = {UINT_MAX, 0};

   nir_foreach_block (block, impl) {
      /* Code in a loop comes both before and after the rest of that loop. */
      nir_cf_node *loop = nir_interlock_outermost_loop(block);

      nir_foreach_instr (instr, block) {
         if (nir_interlock_instr_effects(instr) & (EFFECTS_ACCESS | EFFECT_UNKNOWN)) {
            span.first =
               MIN2(span.first, loop ? nir_cf_node_cf_tree_first(loop)->start_ip : instr->index);
            span.last = loop ? nir_cf_node_cf_tree_last(loop)->end_ip : instr->index;
         }
      }
   }
   return span;
}

bool
nir_opt_interlock_barriers(nir_shader *shader, bool exclusive_pixel)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   nir_interlock_section section;

   if (!nir_find_interlock_section(shader, &section))
      return nir_no_progress(impl);

   nir_metadata_require(impl, nir_metadata_instr_index);

   const bool private = exclusive_pixel && shader->info.fs.accesses_own_pixel_only;
   const struct span accesses = span_of_accesses(impl);
   bool progress = false;

   nir_foreach_block (block, impl) {
      nir_foreach_instr_safe (instr, block) {
         if (instr->index > section.begin->instr.index && instr->index < section.end->instr.index &&
             nir_interlock_instr_effects(instr) == EFFECT_BARRIER &&
             (private || instr->index < accesses.first || instr->index > accesses.last)) {
            nir_instr_remove(instr);
            progress = true;
         }
      }
   }

   return nir_progress(progress, impl, nir_metadata_control_flow);
}
