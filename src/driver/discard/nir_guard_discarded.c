/* SPDX-License-Identifier: MIT */

/* Keeps discarded invocations from doing harm.
 *
 * Their indices and handles may be anything. A back end reads an index from any active invocation,
 * and a wrong handle faults. So they borrow the value of one that goes on:
 *
 *    discard_if(c);               discard_if(c);
 *    t = texture(handle);   ->    if (any(!c)) t = texture(c ? handle of a survivor : handle);
 *
 * An index that is out of range is clamped or gets a null descriptor, so it needs no branch.
 *
 * After an explicit demote an invocation is still part of the program, and a derivative may need
 * its result. With no survivor to borrow from, it makes the access with its own value.
 * All that has to be done before resources become descriptors.
 */

#include "nir_builder.h"
#include "nir_discard.h"
#include "util/u_dynarray.h"

struct selectors {
   nir_src *srcs[8];
   unsigned count;
   bool bindless;
};

static void
add_selector(struct selectors *selectors, nir_src *src)
{
   if (nir_src_is_divergent(src))
      selectors->srcs[selectors->count++] = src;
}

static bool
has_divergent_index(nir_deref_instr *deref)
{
   for (; deref; deref = nir_deref_instr_parent(deref)) {
      if (deref->deref_type == nir_deref_type_array && nir_src_is_divergent(&deref->arr.index))
         return true;
   }
   return false;
}

static void
add_resource(struct selectors *selectors, nir_src *src)
{
   if (!nir_src_is_deref(*src))
      add_selector(selectors, src);
   else if (has_divergent_index(nir_src_as_deref(*src)))
      selectors->srcs[selectors->count++] = src;
}

static struct selectors
find_selectors(nir_instr *instr)
{
   struct selectors selectors = {0};

   if (instr->type == nir_instr_type_tex) {
      nir_tex_instr *tex = nir_instr_as_tex(instr);

      for (unsigned i = 0; i < tex->num_srcs; i++) {
         switch (tex->src[i].src_type) {
         case nir_tex_src_texture_handle:
         case nir_tex_src_sampler_handle:
            selectors.bindless = true;
            FALLTHROUGH;
         case nir_tex_src_texture_deref:
         case nir_tex_src_sampler_deref:
         case nir_tex_src_texture_offset:
         case nir_tex_src_sampler_offset:
            add_resource(&selectors, &tex->src[i].src);
            break;
         default:
            break;
         }
      }
   } else if (instr->type == nir_instr_type_intrinsic) {
      nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);

      switch (intr->intrinsic) {
      case nir_intrinsic_store_ssbo:
         add_selector(&selectors, &intr->src[1]);
         break;
      case nir_intrinsic_load_ubo:
      case nir_intrinsic_load_ssbo:
      case nir_intrinsic_ssbo_atomic:
      case nir_intrinsic_ssbo_atomic_swap:
      case nir_intrinsic_get_ssbo_size:
         add_selector(&selectors, &intr->src[0]);
         break;
      default:
         if (nir_intrinsic_has_image_dim(intr)) {
            selectors.bindless =
               !nir_src_is_deref(intr->src[0]) && !nir_intrinsic_has_range_base(intr);
            add_resource(&selectors, &intr->src[0]);
         }
      }
   }
   return selectors;
}

struct borrowing {
   nir_def *discarded;
   nir_def *survivor;
};

static nir_def *
borrow(nir_builder *b, nir_def *value, struct borrowing from)
{
   if (!nir_def_is_deref(value))
      return nir_bcsel(b, from.discarded, nir_read_invocation(b, value, from.survivor), value);

   /* Other instructions share the chain, so it is made anew. */
   nir_deref_instr *deref = nir_def_as_deref(value);
   if (!has_divergent_index(deref))
      return value;

   nir_deref_instr *parent = nir_def_as_deref(borrow(b, deref->parent.ssa, from));

   if (deref->deref_type == nir_deref_type_array && nir_src_is_divergent(&deref->arr.index))
      return &nir_build_deref_array(b, parent, borrow(b, deref->arr.index.ssa, from))->def;
   return &nir_build_deref_follower(b, parent, deref)->def;
}

/* A loop counts as a whole, since it comes around to what is ahead of its discard. So does an if,
 * whose sides may run in either order.
 */
static struct util_dynarray
collect_from_first_discard(nir_function_impl *impl)
{
   struct util_dynarray instrs = UTIL_DYNARRAY_INIT;
   bool found = false;

   foreach_list_typed(nir_cf_node, node, node, &impl->body)
   {
      nir_foreach_block_in_cf_node (block, node) {
         nir_foreach_instr (instr, block) {
            found |= nir_instr_is_discard(instr);
            if (found || node->type != nir_cf_node_block)
               util_dynarray_append(&instrs, instr);
         }
      }
      if (!found)
         util_dynarray_clear(&instrs);
   }
   return instrs;
}

struct use {
   nir_instr *instr;
   struct selectors selectors;
};

struct flags {
   nir_variable *discarded;
   nir_variable *gone; /* leaves explicit demotes out; NULL if there are none */
};

static bool
is_explicit_demote(const nir_intrinsic_instr *discard)
{
   return nir_intrinsic_has_explicit_demote(discard) && nir_intrinsic_explicit_demote(discard);
}

static struct flags
record_discards(nir_builder *b, struct util_dynarray *discards)
{
   struct flags flags = {.discarded = nir_create_discard_flag(b)};

   util_dynarray_foreach (discards, nir_intrinsic_instr *, discard) {
      if (!flags.gone && is_explicit_demote(*discard))
         flags.gone = nir_create_discard_flag(b);
   }

   util_dynarray_foreach (discards, nir_intrinsic_instr *, discard) {
      nir_def *condition = nir_discard_condition(b, *discard);

      nir_record_discard(b, flags.discarded, condition);
      if (flags.gone && !is_explicit_demote(*discard))
         nir_record_discard(b, flags.gone, condition);
   }
   return flags;
}

static void
guard_use(nir_builder *b, const struct use *use, struct flags flags)
{
   b->cursor = nir_before_instr(use->instr);

   nir_def *discarded = nir_load_var(b, flags.discarded);
   nir_def *survivor = nir_surviving_invocation(b, discarded);
   nir_def *any = nir_ige_imm(b, survivor, 0);
   const struct borrowing from = {flags.gone ? nir_iand(b, discarded, any) : discarded, survivor};

   for (unsigned i = 0; i < use->selectors.count; i++)
      nir_src_rewrite(use->selectors.srcs[i], borrow(b, use->selectors.srcs[i]->ssa, from));

   if (flags.gone)
      nir_run_instr_if(b, use->instr, nir_ior(b, any, nir_inot(b, nir_load_var(b, flags.gone))));
   else if (use->selectors.bindless)
      nir_run_instr_if(b, use->instr, any);
}

bool
nir_guard_discarded_resources(nir_shader *shader)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   struct util_dynarray discards = UTIL_DYNARRAY_INIT, uses = UTIL_DYNARRAY_INIT;
   struct util_dynarray instrs = collect_from_first_discard(impl);

   if (instrs.size)
      nir_metadata_require(impl, nir_metadata_block_index | nir_metadata_divergence);

   util_dynarray_foreach (&instrs, nir_instr *, instr) {
      const struct use use = {*instr, find_selectors(*instr)};

      if (use.selectors.count || use.selectors.bindless)
         util_dynarray_append_typed(&uses, struct use, use);
      else if (nir_instr_is_discard(*instr))
         util_dynarray_append(&discards, nir_instr_as_intrinsic(*instr));
   }

   const bool progress = uses.size;

   if (progress) {
      nir_builder b = nir_builder_create(impl);
      const struct flags flags = record_discards(&b, &discards);

      util_dynarray_foreach (&uses, struct use, use)
         guard_use(&b, use, flags);

      nir_lower_discard_flags(impl);
   }

   util_dynarray_fini(&instrs);
   util_dynarray_fini(&discards);
   util_dynarray_fini(&uses);
   return nir_progress(progress, impl, nir_metadata_none);
}

static nir_intrinsic_instr *
as_intrinsic(nir_instr *instr)
{
   return instr->type == nir_instr_type_intrinsic ? nir_instr_as_intrinsic(instr) : NULL;
}

/* Nothing checks the bounds of scratch memory, and a derivative may still need the access. */
bool
nir_guard_discarded_scratch(nir_shader *shader)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   struct util_dynarray instrs = collect_from_first_discard(impl);
   bool progress = false;

   util_dynarray_foreach (&instrs, nir_instr *, instr) {
      nir_intrinsic_instr *intr = as_intrinsic(*instr);
      if (!intr || (intr->intrinsic != nir_intrinsic_load_scratch &&
                    intr->intrinsic != nir_intrinsic_store_scratch))
         continue;

      nir_src *offset = nir_get_io_offset_src(intr);
      const nir_def *data = nir_instr_def(*instr) ? &intr->def : intr->src[0].ssa;
      const unsigned last = shader->scratch_size - data->num_components * data->bit_size / 8;

      if (!nir_src_is_const(*offset)) {
         nir_builder b = nir_builder_at(nir_before_instr(*instr));
         nir_src_rewrite(offset, nir_umin_imm(&b, offset->ssa, last));
         progress = true;
      }
   }

   util_dynarray_fini(&instrs);
   return nir_progress(progress, impl, nir_metadata_control_flow);
}

/* LLVM adds up the operands of an atomic across the subgroup, those of demoted invocations too. */
bool
nir_guard_discarded_atomics(nir_shader *shader)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(shader);
   struct util_dynarray instrs = collect_from_first_discard(impl);
   bool progress = false;

   util_dynarray_foreach (&instrs, nir_instr *, instr) {
      if (as_intrinsic(*instr) && nir_intrinsic_has_atomic_op(as_intrinsic(*instr))) {
         nir_builder b = nir_builder_at(nir_before_instr(*instr));
         nir_run_instr_if(&b, *instr, nir_inot(&b, nir_is_helper_invocation(&b, 1)));
         progress = true;
      }
   }

   util_dynarray_fini(&instrs);
   return nir_progress(progress, impl, nir_metadata_none);
}
