/* SPDX-License-Identifier: MIT */

/* What the interlock passes share: the effects of code, and a view of it as a list of steps. */

#ifndef NIR_INTERLOCK_PRIVATE_H
#define NIR_INTERLOCK_PRIVATE_H

#include "nir_builder.h"
#include "nir_interlock.h"
#include "util/u_dynarray.h"

#define INTERLOCK_MEMORY_MODES (nir_var_image | nir_var_mem_ssbo | nir_var_mem_global)

/* What ties code to its place, besides its sources. */
enum interlock_effect {
   EFFECT_READ = BITFIELD_BIT(0),  /* of memory that other invocations may write */
   EFFECT_WRITE = BITFIELD_BIT(1), /* stores and atomics */
   EFFECT_BARRIER = BITFIELD_BIT(2),
   EFFECT_DISCARD = BITFIELD_BIT(3),
   EFFECT_LANES = BITFIELD_BIT(4), /* depends on which invocations are alive */
   EFFECT_SCRATCH = BITFIELD_BIT(5),
   EFFECT_OUTPUT = BITFIELD_BIT(6),    /* may leave the section */
   EFFECT_GUARDED = BITFIELD_BIT(7),   /* may need the branch or discard ahead of it */
   EFFECT_QUAD = BITFIELD_BIT(8),      /* reads the rest of its quad */
   EFFECT_FETCH = BITFIELD_BIT(9),     /* reads memory that it takes to be constant */
   EFFECT_VOLATILE = BITFIELD_BIT(10), /* a load that may be waiting for another invocation */
   EFFECT_BEGIN = BITFIELD_BIT(11),
   EFFECT_END = BITFIELD_BIT(12),
   EFFECT_UNKNOWN = BITFIELD_BIT(13), /* clocks, and all that is not known to be harmless */

   EFFECTS_ACCESS = EFFECT_READ | EFFECT_WRITE,
   EFFECTS_OF_PURE_CODE = EFFECT_GUARDED | EFFECT_QUAD | EFFECT_FETCH,
};

/* One instruction, or one if or loop together with the phis that follow it. */
typedef struct {
   nir_instr *instr;
   nir_cf_node *node;
   unsigned effects;
} interlock_step;

/* nir_interlock_effects.c */

/* Whether code with the second effects may move ahead of code with the first. */
bool nir_interlock_may_swap(unsigned earlier, unsigned later);

/* The same, but a load may pass a write to other memory. */
bool nir_interlock_may_reorder(const interlock_step *earlier, const interlock_step *later);

/* Whether it may also run for invocations that would not have run it, and in any company. */
static inline bool
nir_interlock_may_speculate(unsigned effects)
{
   return !(effects & ~EFFECT_FETCH);
}

/* Whether this reaches an image or a buffer that shaders can write. */
bool nir_interlock_is_access(const nir_intrinsic_instr *intr);

/* An access's deref, index, handle, descriptor or address. */
nir_src nir_interlock_resource(const nir_intrinsic_instr *access);

enum interlock_alias {
   ALIAS_NEVER,
   ALIAS_SAME_BINDING,
   ALIAS_OTHER_BINDING, /* to which the same memory may be bound */
   ALIAS_UNKNOWN,
};

enum interlock_alias nir_interlock_alias(const nir_intrinsic_instr *first,
                                         const nir_intrinsic_instr *second);

static inline bool
nir_interlock_is_subgroup_wide(const nir_intrinsic_instr *intr)
{
   return nir_intrinsic_has_semantic(intr, NIR_INTRINSIC_SUBGROUP) &&
          !nir_intrinsic_has_semantic(intr, NIR_INTRINSIC_QUADGROUP);
}

static inline unsigned
nir_interlock_def_dwords(const nir_def *def)
{
   return def->num_components * DIV_ROUND_UP(def->bit_size, 32);
}

/* EFFECT_GUARDED is only exact after divergence analysis. */
unsigned nir_interlock_instr_effects(nir_instr *instr);
unsigned nir_interlock_node_effects(nir_cf_node *node);

/* Of all the shader on one side of a marker. */
unsigned nir_interlock_effects_before(nir_intrinsic_instr *marker);
unsigned nir_interlock_effects_after(nir_intrinsic_instr *marker);

/* nir_interlock_steps.c */

/* The steps of one list, from the cursor up to `last` or else the end of the list. */
struct util_dynarray nir_interlock_collect_steps(nir_cursor first, nir_instr *last);

/* The top-level step that holds the instruction. Its effects are not filled in. */
interlock_step nir_interlock_top_level_step(nir_instr *instr);

nir_cf_node *nir_interlock_outermost_loop(nir_block *block);

nir_cursor nir_interlock_before_step(const interlock_step *step);
nir_cursor nir_interlock_after_step(const interlock_step *step);
void nir_interlock_move_step(const interlock_step *step, nir_cursor cursor);

typedef void (*interlock_instr_cb)(nir_instr *instr, void *data);
void nir_interlock_foreach_instr(const interlock_step *step, interlock_instr_cb cb, void *data);

/* A callback for it, whose data is a util_dynarray. */
void nir_interlock_append_instr(nir_instr *instr, void *array);

/* Branch conditions count as sources. Stops, and returns false, when the callback does. */
bool nir_interlock_foreach_src(const interlock_step *step, nir_foreach_src_cb cb, void *data);

/* nir_lower_interlock.c */

/* Marks an instruction that has come into the section. */
void nir_interlock_order_instr(nir_instr *instr, void *unused);

/* nir_interlock_section.c */

/* Makes the subgroup wait, on the spot, for all of its accesses so far. */
void nir_interlock_wait_for_accesses(nir_builder *b);

/* pass_flags of an instruction that stays in the section, and callbacks to set and test it. */
#define INTERLOCK_STAYS 1

static inline void
nir_interlock_mark_staying(nir_instr *instr, void *data)
{
   instr->pass_flags = INTERLOCK_STAYS;
}

static inline bool
nir_interlock_src_is_outside(nir_src *src, void *data)
{
   return nir_def_instr(src->ssa)->pass_flags != INTERLOCK_STAYS;
}

/* The parts of nir_opt_shrink_interlock that move code up. `steps` follow the begin. */
void nir_interlock_hoist(nir_intrinsic_instr *begin, const interlock_step *steps, unsigned count,
                         bool from_accessing_nodes, const nir_shrink_interlock_options *options);

/* Returns the last load of the group, or else the begin. */
nir_instr *nir_interlock_group_loads(nir_intrinsic_instr *begin, nir_instr *last,
                                     const nir_shrink_interlock_options *options);
void nir_interlock_interleave(nir_shader *shader, nir_instr *last_load, nir_instr *end);

#endif
