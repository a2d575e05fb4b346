/* SPDX-License-Identifier: MIT */

/* The part of nir_opt_shrink_interlock that moves ordered loads up to the begin, where they share
 * one trip to memory. A load stops at a barrier, at a volatile load, and at any write that may
 * alias it.
 */

#include "nir_interlock_private.h"

/* Keeps the pass linear. */
#define MAX_PASSED_WRITES 16

struct load_group {
   nir_instr *last; /* the begin, or the last load that moved */
   unsigned dwords_left;

   nir_intrinsic_instr *writes[MAX_PASSED_WRITES];
   unsigned num_writes;
   bool passed_discard;
   bool closed;
};

/* NULL for an access by address, which nothing checks or tells apart. */
static nir_def *
get_descriptor(const nir_intrinsic_instr *access)
{
   const bool data_first =
      !nir_intrinsic_infos[access->intrinsic].has_dest && !nir_intrinsic_has_image_dim(access);
   nir_def *def = access->src[data_first].ssa;

   return def->num_components >= 4 ? def : NULL;
}

struct binding {
   nir_def *table; /* NULL if unknown */
   uint64_t offset;
};

static struct binding
get_binding(const nir_intrinsic_instr *access)
{
   nir_def *descriptor = get_descriptor(access);
   if (!descriptor)
      return (struct binding){0};

   const nir_scalar first = nir_scalar_resolved(descriptor, 0);
   const nir_intrinsic_instr *load = nir_def_as_intrinsic_or_null(first.def);

   /* A load from a table, at a base and an offset. */
   if (!load || !nir_intrinsic_has_access(load) || !nir_intrinsic_has_base(load) ||
       nir_get_io_index_src_number(load) != 0 || nir_get_io_offset_src_number(load) != 1 ||
       !nir_src_is_const(load->src[1]))
      return (struct binding){0};

   const uint64_t offset = nir_src_as_uint(load->src[1]) + nir_intrinsic_base(load);
   return (struct binding){load->src[0].ssa, offset + first.comp * 4};
}

static bool
may_alias(const nir_intrinsic_instr *load, const nir_intrinsic_instr *write)
{
   if (!((nir_intrinsic_access(load) | nir_intrinsic_access(write)) & ACCESS_RESTRICT))
      return true;

   const struct binding a = get_binding(load), b = get_binding(write);
   return !a.table || a.table != b.table || a.offset == b.offset;
}

static bool
can_join(nir_intrinsic_instr *load, const struct load_group *group, bool conditional)
{
   if (nir_interlock_def_dwords(&load->def) > group->dwords_left ||
       !nir_foreach_src(&load->instr, nir_interlock_src_is_outside, NULL))
      return false;

   /* A descriptor checks bounds, and this one is already loaded for all invocations. */
   const nir_def *descriptor = get_descriptor(load);
   if ((conditional || group->passed_discard) && (!descriptor || descriptor->divergent))
      return false;

   for (unsigned i = 0; i < group->num_writes; i++) {
      if (may_alias(load, group->writes[i]))
         return false;
   }
   return true;
}

static void
visit_instr(nir_instr *instr, struct load_group *group, bool may_move, bool conditional)
{
   if (instr->type != nir_instr_type_intrinsic || group->closed)
      return;

   nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);
   const unsigned effects = nir_interlock_instr_effects(instr);

   if (effects & EFFECT_BARRIER ||
       (effects & EFFECT_READ && nir_intrinsic_access(intr) & (ACCESS_VOLATILE | ACCESS_ATOMIC))) {
      group->closed = true;
   } else if (effects & EFFECT_DISCARD) {
      group->passed_discard = true;
   } else if (effects & EFFECT_WRITE) {
      if (group->num_writes < MAX_PASSED_WRITES && nir_intrinsic_has_access(intr))
         group->writes[group->num_writes++] = intr;
      else
         group->closed = true;
   } else if (effects & EFFECT_READ && may_move && can_join(intr, group, conditional)) {
      group->dwords_left -= nir_interlock_def_dwords(&intr->def);
      nir_instr_move(nir_after_instr(group->last), instr);
      group->last = instr;
   }
}

void
nir_interlock_group_loads(nir_intrinsic_instr *begin, nir_instr *last,
                          const nir_shrink_interlock_options *options)
{
   struct util_dynarray steps = nir_interlock_collect_steps(nir_after_instr(&begin->instr), last);
   struct load_group group = {.last = &begin->instr, .dwords_left = options->max_divergent_dwords};

   util_dynarray_foreach (&steps, interlock_step, step) {
      if (step->instr) {
         visit_instr(step->instr, &group, true, false);
         continue;
      }

      /* A divergent branch is likely to be taken, and its loads are free once there is a group. */
      const bool speculate = step->node->type == nir_cf_node_if &&
                             nir_cf_node_as_if(step->node)->condition.ssa->divergent &&
                             group.last != &begin->instr;

      nir_foreach_block_in_cf_node (block, step->node) {
         nir_foreach_instr_safe (instr, block)
            visit_instr(instr, &group, speculate && block->cf_node.parent == step->node, true);
      }
   }

   const bool several = group.last != &begin->instr && nir_instr_prev(group.last) != &begin->instr;

   if (options->await_grouped_loads && several) {
      nir_builder b = nir_builder_at(nir_after_instr(group.last));
      nir_interlock_wait_for_accesses(&b);
   }

   util_dynarray_fini(&steps);
}
