/* SPDX-License-Identifier: MIT */

/* Makes the ordered section as short as its meaning allows.
 *
 * Overlapping fragments run their sections one after another, so that time is the frame time.
 * Only the order of memory accesses can be observed, and everything else is free to leave:
 *
 *    begin;                           c = texture(...);
 *    d = load(image);                 begin;
 *    c = texture(...);                d = load(image);
 *    output = pow(d, 2.2);     ->     store(image, c + d);
 *    store(image, c + d);             end;
 *    end;                             output = pow(d, 2.2);
 *
 * In order: independent code moves above the begin (nir_interlock_hoist.c), the begin enters a
 * branch that holds every access, loads are issued together, the end moves up to the last access,
 * arithmetic that no access depends on moves below that, and the rest is interleaved. If a clock or
 * anything else of unknown effect follows the begin, nothing moves.
 *
 * Run it after descriptor loads have become explicit and after all other code motion. Each step is
 * linear in the size of the shader, times the depth of its control flow.
 */

#include "nir_interlock_private.h"

/* About half a trip to memory, if each waits for the one before. */
#define MAX_HIDDEN_INSTRUCTIONS 64

/* How many steps there are up to and including the last access. */
static unsigned
count_to_last_access(const struct util_dynarray *steps)
{
   unsigned count = util_dynarray_num_elements(steps, interlock_step);

   while (count &&
          !(util_dynarray_element(steps, interlock_step, count - 1)->effects & EFFECTS_ACCESS))
      count--;

   return count;
}

static bool
is_one_block_without_effects(nir_block *first)
{
   if (!nir_cf_node_is_last(&first->cf_node))
      return false;

   nir_foreach_instr (instr, first) {
      if (instr->type == nir_instr_type_tex || nir_interlock_instr_effects(instr))
         return false;
   }
   return true;
}

/* The one branch that holds every access, if there is such a branch. */
static struct exec_list *
find_only_branch(const struct util_dynarray *steps)
{
   const interlock_step *only = NULL;

   util_dynarray_foreach (steps, interlock_step, step) {
      if (step->effects & EFFECTS_ACCESS) {
         if (only)
            return NULL;
         only = step;
      }
   }

   if (!only || !only->node || only->node->type != nir_cf_node_if)
      return NULL;

   /* The other branch may run inside the section, where nothing would shrink it. */
   nir_if *nif = nir_cf_node_as_if(only->node);
   if (is_one_block_without_effects(nir_if_first_else_block(nif)))
      return &nif->then_list;
   if (is_one_block_without_effects(nir_if_first_then_block(nif)))
      return &nif->else_list;
   return NULL;
}

/* Whether this much can be done while the section's stores are in flight. */
static bool
hides_behind_stores(const interlock_step *step, unsigned first, unsigned count)
{
   bool stores = false;

   for (unsigned i = 0; i < first; i++)
      stores |= step[i].effects & EFFECT_WRITE;

   for (unsigned i = first; i < count; i++) {
      if (step[i].node || step[i].effects & (EFFECTS_ACCESS | EFFECT_FETCH))
         return false;
   }
   return stores && count - first <= MAX_HIDDEN_INSTRUCTIONS;
}

/* Appends the steps after the end, and returns how many of all are worth hoisting. What follows a
 * discard is wasted on subgroups that it empties.
 */
static unsigned
add_later_steps(struct util_dynarray *steps, nir_instr *end,
                const nir_shrink_interlock_options *options)
{
   const unsigned accesses = count_to_last_access(steps);
   struct util_dynarray rest = nir_interlock_collect_steps(nir_after_instr(end), NULL);

   util_dynarray_append_dynarray(steps, &rest);
   util_dynarray_fini(&rest);

   const interlock_step *step = util_dynarray_begin(steps);
   const unsigned all = util_dynarray_num_elements(steps, interlock_step);
   unsigned count = accesses;

   while (count < all && !(step[count].effects & EFFECT_DISCARD))
      count++;

   if (options->ends_with_shader)
      return options->discards_leave && hides_behind_stores(step, count, all) ? count : all;

   if (!options->hoist_later_textures)
      return accesses;

   while (count > accesses &&
          !(step[count - 1].instr && step[count - 1].instr->type == nir_instr_type_tex))
      count--;
   return count;
}

static void
sink_begin(nir_interlock_section section, const nir_shrink_interlock_options *options)
{
   nir_instr *begin = &section.begin->instr;
   nir_instr *end = &section.end->instr;
   struct exec_list *branch;

   /* An access after the end follows the sections of earlier fragments too. */
   const bool conditional =
      options->conditional_begin && !(nir_interlock_effects_after(section.end) & EFFECTS_ACCESS);

   do {
      /* Inside a branch, the steps run to the end of that branch. */
      struct util_dynarray steps = nir_interlock_collect_steps(nir_after_instr(begin), end);
      unsigned count = util_dynarray_num_elements(&steps, interlock_step);

      branch = conditional ? find_only_branch(&steps) : NULL;

      if (begin->block->cf_node.parent->type == nir_cf_node_function)
         count = add_later_steps(&steps, end, options);

      nir_interlock_hoist(section.begin, steps.data, count, !branch, options);
      util_dynarray_fini(&steps);

      if (branch)
         nir_instr_move(nir_before_cf_list(branch), begin);
   } while (branch);
}

static bool
mark_needed(nir_src *src, void *data)
{
   nir_def_instr(src->ssa)->pass_flags = INTERLOCK_STAYS;
   return true;
}

static void
check_needed(nir_instr *instr, void *data)
{
   *(bool *)data |= instr->pass_flags == INTERLOCK_STAYS;
}

/* Moves the end up to the last access, and what no access depends on below it. */
static void
hoist_end(nir_shader *shader, nir_interlock_section section)
{
   nir_instr *end = &section.end->instr;
   const interlock_step entry = nir_interlock_top_level_step(&section.begin->instr);
   struct util_dynarray steps = nir_interlock_collect_steps(nir_interlock_after_step(&entry), end);
   const unsigned count = count_to_last_access(&steps);
   interlock_step *step = util_dynarray_begin(&steps);

   nir_instr_move(nir_interlock_after_step(count ? &step[count - 1] : &entry), end);
   nir_shader_clear_pass_flags(shader);

   unsigned passed = EFFECT_END;
   for (unsigned i = count; i--;) {
      bool needed = step[i].effects & ~EFFECTS_OF_PURE_CODE ||
                    !nir_interlock_may_swap(step[i].effects, passed);
      nir_interlock_foreach_instr(&step[i], check_needed, &needed);

      if (needed) {
         nir_interlock_foreach_src(&step[i], mark_needed, NULL);
         passed |= step[i].effects;
      } else {
         nir_interlock_move_step(&step[i], nir_after_instr(end));
      }
   }

   util_dynarray_fini(&steps);
}

/* Where the end releases nothing by itself, pure code may as well run while stores are in flight.
 */
static void
delay_end(nir_intrinsic_instr *end, const nir_shrink_interlock_options *options)
{
   const unsigned passes = EFFECTS_OF_PURE_CODE | (options->discards_leave ? EFFECT_DISCARD : 0);
   struct util_dynarray steps = nir_interlock_collect_steps(nir_after_instr(&end->instr), NULL);

   util_dynarray_foreach (&steps, interlock_step, step) {
      if (step->effects & ~passes)
         break;
      nir_instr_move(nir_interlock_after_step(step), &end->instr);
   }

   util_dynarray_fini(&steps);
}

bool
nir_opt_shrink_interlock(nir_shader *shader, const nir_shrink_interlock_options *options)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   nir_interlock_section section;

   if (!nir_find_interlock_section(shader, &section) ||
       nir_interlock_effects_after(section.begin) & EFFECT_UNKNOWN)
      return nir_no_progress(impl);

   nir_metadata_require(impl, nir_metadata_block_index | nir_metadata_divergence);
   nir_shader_clear_pass_flags(shader);

   sink_begin(section, options);
   nir_instr *last_load = nir_interlock_group_loads(section.begin, &section.end->instr, options);
   hoist_end(shader, section);
   if (options->interleave && last_load != &section.begin->instr)
      nir_interlock_interleave(shader, last_load, &section.end->instr);
   if (options->ends_with_shader)
      delay_end(section.end, options);
   return nir_progress(true, impl, nir_metadata_none);
}
