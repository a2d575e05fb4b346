/* SPDX-License-Identifier: MIT */

/* Gives a fragment shader one ordered section, or none at all.
 *
 * SPIR-V and INTEL_fragment_shader_ordering may begin in any control flow, any number of times,
 * and the latter has no end. Hardware enters and leaves once per subgroup. Waiting earlier, in
 * more invocations or for longer is always correct, so one top-level pair replaces all others:
 *
 *    if (a) { begin; X; end; }           begin;
 *    Y;                            ->    if (a) { X; }  Y;  if (!a) { Z; }
 *    if (!a) { begin; Z; end; }          end;
 *
 * Afterwards exactly one mode bit of shader_info is set if there is a section, and none otherwise.
 * The section's accesses are coherent and ordered, whatever the shader declared: another draw may
 * write what this one only reads, and many programs forget the qualifier. Under
 * INTEL_fragment_shader_ordering its texture fetches get is_ordered, to the same effect.
 *
 * Run it once, before any optimization but those on variables. The begin and the end are barriers
 * to those, the others respect ACCESS_ORDERED, and nir_validate_interlock sees to it.
 */

#include "nir_interlock_private.h"

struct markers {
   struct util_dynarray all; /* of nir_intrinsic_instr *, in program order */
   nir_intrinsic_instr *first_begin;
   nir_intrinsic_instr *last_end; /* NULL unless it follows every begin */
   bool has_interlock;
   bool has_ordering;
};

static bool
gather_marker(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   struct markers *markers = data;

   switch (intr->intrinsic) {
   case nir_intrinsic_begin_invocation_interlock:
      markers->has_interlock = true;
      break;
   case nir_intrinsic_begin_fragment_shader_ordering:
      markers->has_ordering = true;
      break;
   case nir_intrinsic_end_invocation_interlock:
      markers->last_end = intr;
      util_dynarray_append(&markers->all, intr);
      return false;
   default:
      return false;
   }

   if (!markers->first_begin)
      markers->first_begin = intr;
   markers->last_end = NULL;
   util_dynarray_append(&markers->all, intr);
   return false;
}

/* Returns whether a bit changed. */
static bool
set_mode(shader_info *info, const struct markers *markers)
{
   const unsigned declared = info->fs.pixel_interlock_ordered + info->fs.pixel_interlock_unordered +
                             info->fs.sample_interlock_ordered +
                             info->fs.sample_interlock_unordered;

   info->fs.orders_whole_invocation |= markers->has_ordering;

   if (markers->first_begin && declared == 1)
      return false;

   /* The default is pixel_interlock_ordered, which is also right for a SPIR-V module that declares
    * several modes. Ordering by itself is per sample, as far as orders_whole_invocation allows.
    */
   const bool per_sample = markers->has_ordering && !markers->has_interlock && !declared;

   info->fs.pixel_interlock_ordered = markers->first_begin && !per_sample;
   info->fs.pixel_interlock_unordered = false;
   info->fs.sample_interlock_ordered = per_sample;
   info->fs.sample_interlock_unordered = false;
   return markers->first_begin || declared;
}

static nir_interlock_section
insert_section(nir_function_impl *impl, const struct markers *markers)
{
   nir_interlock_section section;

   const interlock_step first = nir_interlock_top_level_step(&markers->first_begin->instr);
   nir_builder b = nir_builder_at(nir_interlock_before_step(&first));
   section.begin = nir_begin_invocation_interlock(&b);

   if (markers->last_end && !markers->has_ordering) {
      const interlock_step last = nir_interlock_top_level_step(&markers->last_end->instr);
      b.cursor = nir_interlock_after_step(&last);
   } else {
      b.cursor = nir_after_impl(impl);
   }
   section.end = nir_end_invocation_interlock(&b);
   return section;
}

static void
order_access(nir_instr *instr, unsigned flags)
{
   if (instr->type != nir_instr_type_intrinsic)
      return;

   nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);
   if (nir_interlock_is_access(intr)) {
      const unsigned constant = ACCESS_CAN_REORDER | ACCESS_NON_WRITEABLE;

      nir_intrinsic_set_access(intr,
                               (nir_intrinsic_access(intr) & ~constant) | ACCESS_ORDERED | flags);
   }
}

void
nir_interlock_order_instr(nir_instr *instr, void *unused)
{
   if (nir_interlock_instr_effects(instr) & EFFECTS_ACCESS)
      order_access(instr, ACCESS_COHERENT | ACCESS_IN_SECTION);
}

static bool
is_coherent(nir_instr *instr)
{
   return instr->type == nir_instr_type_intrinsic &&
          nir_intrinsic_has_access(nir_instr_as_intrinsic(instr)) &&
          nir_intrinsic_access(nir_instr_as_intrinsic(instr)) & ACCESS_COHERENT;
}

static void
order_accesses(nir_function_impl *impl, nir_interlock_section section)
{
   const bool whole_invocation = impl->function->shader->info.fs.orders_whole_invocation;
   bool begun = false, ended = false;

   nir_foreach_block (block, impl) {
      nir_foreach_instr (instr, block) {
         begun |= instr == &section.begin->instr;
         ended |= instr == &section.end->instr;
         const bool inside = begun && !ended;

         if (instr->type == nir_instr_type_tex) {
            nir_tex_instr *tex = nir_instr_as_tex(instr);

            if (inside && whole_invocation && !nir_tex_instr_is_query(tex))
               tex->is_ordered = true;
         } else if (inside) {
            order_access(instr, ACCESS_COHERENT | ACCESS_IN_SECTION);
         } else if (whole_invocation) {
            order_access(instr,
                         nir_interlock_instr_effects(instr) & EFFECT_WRITE ? ACCESS_COHERENT : 0);
         } else if (ended || is_coherent(instr)) {
            /* It keeps to its side of the section. */
            order_access(instr, 0);
         }
      }
   }
}

bool
nir_lower_interlock(nir_shader *shader)
{
   assert(shader->info.stage == MESA_SHADER_FRAGMENT);
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);

   struct markers markers = {.all = UTIL_DYNARRAY_INIT};
   nir_function_intrinsics_pass(impl, gather_marker, nir_metadata_all, &markers);

   const bool progress = set_mode(&shader->info, &markers) || markers.all.size;

   shader->info.fs.has_ordered_section = markers.first_begin;
   if (markers.first_begin)
      order_accesses(impl, insert_section(impl, &markers));

   util_dynarray_foreach (&markers.all, nir_intrinsic_instr *, marker)
      nir_instr_remove(&(*marker)->instr);

   util_dynarray_fini(&markers.all);
   return nir_progress(progress, impl, nir_metadata_control_flow);
}

bool
nir_enclose_in_interlock(nir_shader *shader)
{
   nir_builder b = nir_builder_at(nir_before_impl(nir_shader_get_entrypoint(shader)));

   nir_begin_invocation_interlock(&b);
   b.cursor = nir_after_impl(b.impl);
   nir_end_invocation_interlock(&b);
   return nir_lower_interlock(shader);
}
