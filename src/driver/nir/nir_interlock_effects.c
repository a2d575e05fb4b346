/* SPDX-License-Identifier: MIT */

/* What ties an instruction to its place, and so which two may change places. */

#include "nir_discard.h"
#include "nir_interlock_private.h"

/* For each effect, those of earlier code that it has to stay behind. An end may move down and a
 * begin up past anything, since that only widens the section.
 */
static const struct {
   unsigned later, earlier;
} conflicts[] = {
   {EFFECT_READ, EFFECT_WRITE | EFFECT_VOLATILE | EFFECT_BARRIER | EFFECT_BEGIN},
   {EFFECT_VOLATILE, EFFECTS_ACCESS},
   {EFFECT_WRITE, EFFECTS_ACCESS | EFFECT_FETCH | EFFECT_BARRIER | EFFECT_DISCARD | EFFECT_BEGIN},
   {EFFECT_BARRIER, EFFECTS_ACCESS},
   {EFFECT_DISCARD, EFFECT_WRITE | EFFECT_LANES | EFFECT_QUAD | EFFECT_SCRATCH | EFFECT_OUTPUT},
   {EFFECT_LANES | EFFECT_GUARDED, EFFECT_DISCARD},
   {EFFECT_SCRATCH, EFFECT_SCRATCH | EFFECT_DISCARD},
   {EFFECT_OUTPUT, EFFECTS_ACCESS | EFFECT_OUTPUT | EFFECT_DISCARD | EFFECT_BEGIN},
   {EFFECT_END, EFFECTS_ACCESS | EFFECT_BEGIN},
};

bool
nir_interlock_may_swap(unsigned earlier, unsigned later)
{
   for (unsigned i = 0; i < ARRAY_SIZE(conflicts); i++) {
      if (later & conflicts[i].later && earlier & conflicts[i].earlier)
         return false;
   }
   return !((earlier | later) & EFFECT_UNKNOWN);
}

bool
nir_interlock_is_access(const nir_intrinsic_instr *intr)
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

nir_src
nir_interlock_resource(const nir_intrinsic_instr *access)
{
   return access->src[!nir_intrinsic_infos[access->intrinsic].has_dest &&
                      !nir_intrinsic_has_image_dim(access)];
}

/* A resource as an entry of a table, which is a variable, a pointer, or NULL for the SSBOs. */
struct binding {
   bool known;
   const void *table;
   uint64_t entry;
};

static struct binding
binding_of_descriptor(nir_def *descriptor)
{
   const nir_scalar first = nir_scalar_resolved(descriptor, 0);
   const nir_intrinsic_instr *load = nir_def_as_intrinsic_or_null(first.def);

   if (!load || !nir_intrinsic_has_access(load) || !nir_intrinsic_has_base(load) ||
       nir_get_io_index_src_number(load) != 0 || nir_get_io_offset_src_number(load) != 1 ||
       !nir_src_is_const(load->src[1]))
      return (struct binding){0};

   const uint64_t offset = nir_src_as_uint(load->src[1]) + nir_intrinsic_base(load);
   return (struct binding){true, load->src[0].ssa, offset + first.comp * 4};
}

static struct binding
binding_of_image(nir_deref_instr *deref)
{
   uint64_t entry = 0;

   for (; deref->deref_type == nir_deref_type_array && nir_src_is_const(deref->arr.index);
        deref = nir_deref_instr_parent(deref))
      entry += nir_src_as_uint(deref->arr.index) * MAX2(glsl_get_aoa_size(deref->type), 1);

   return (struct binding){deref->deref_type == nir_deref_type_var, deref->var, entry};
}

static struct binding
binding_of(const nir_intrinsic_instr *access)
{
   const nir_src resource = nir_interlock_resource(access);

   if (resource.ssa->num_components >= 4)
      return binding_of_descriptor(resource.ssa);
   if (nir_intrinsic_has_image_dim(access) && nir_src_is_deref(resource))
      return binding_of_image(nir_src_as_deref(resource));
   if ((access->intrinsic == nir_intrinsic_load_ssbo ||
        access->intrinsic == nir_intrinsic_store_ssbo) &&
       nir_src_is_const(resource))
      return (struct binding){true, NULL, nir_src_as_uint(resource)};
   return (struct binding){0};
}

enum interlock_alias
nir_interlock_alias(const nir_intrinsic_instr *first, const nir_intrinsic_instr *second)
{
   if (!nir_interlock_is_access(first) || !nir_interlock_is_access(second))
      return ALIAS_UNKNOWN;

   const struct binding a = binding_of(first), b = binding_of(second);
   const bool are_descriptors = nir_interlock_resource(first).ssa->num_components >= 4;

   /* Two pointers may be to one table. */
   if (!a.known || !b.known || (are_descriptors && a.table != b.table))
      return ALIAS_UNKNOWN;
   if (a.table == b.table && a.entry == b.entry)
      return ALIAS_SAME_BINDING;

   return (nir_intrinsic_access(first) | nir_intrinsic_access(second)) & ACCESS_RESTRICT
             ? ALIAS_NEVER
             : ALIAS_OTHER_BINDING;
}

bool
nir_interlock_may_reorder(const interlock_step *earlier, const interlock_step *later)
{
   unsigned passed = earlier->effects;

   if (passed & EFFECT_WRITE && later->effects & EFFECT_READ && earlier->instr && later->instr &&
       later->instr->type == nir_instr_type_intrinsic &&
       nir_interlock_alias(nir_instr_as_intrinsic(earlier->instr),
                           nir_instr_as_intrinsic(later->instr)) == ALIAS_NEVER)
      passed &= ~EFFECT_WRITE;

   return nir_interlock_may_swap(passed, later->effects);
}

static bool
src_is_uniform(nir_src *src, void *data)
{
   return !nir_src_is_divergent(src);
}

static unsigned
load_effects(nir_intrinsic_instr *load)
{
   /* Such a descriptor is there for all invocations, and checks the bounds. */
   const nir_def *resource = nir_interlock_resource(load).ssa;
   const bool safe = resource->num_components >= 4 && !resource->divergent;

   return EFFECT_READ | (safe ? 0 : EFFECT_GUARDED) |
          (nir_intrinsic_access(load) & (ACCESS_VOLATILE | ACCESS_ATOMIC) ? EFFECT_VOLATILE : 0);
}

static unsigned
intrinsic_effects(nir_intrinsic_instr *intr)
{
   if (nir_instr_is_discard(&intr->instr))
      return EFFECT_DISCARD;

   switch (intr->intrinsic) {
   case nir_intrinsic_barrier:
      return nir_intrinsic_execution_scope(intr) == SCOPE_NONE ? EFFECT_BARRIER
                                                               : EFFECT_BARRIER | EFFECT_LANES;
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
      return EFFECT_BEGIN;
   case nir_intrinsic_end_invocation_interlock:
      return EFFECT_END;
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

   return nir_interlock_is_access(intr) ? load_effects(intr) : EFFECT_UNKNOWN;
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
