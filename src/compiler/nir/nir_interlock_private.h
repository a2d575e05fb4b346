/* SPDX-License-Identifier: MIT */

/* What the interlock passes share: the markers, and a view of code as a list of steps. */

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
   EFFECT_OUTPUT = BITFIELD_BIT(6),   /* may leave the section */
   EFFECT_GUARDED = BITFIELD_BIT(7),  /* may need the branch or discard ahead of it */
   EFFECT_QUAD = BITFIELD_BIT(8),     /* reads the rest of its quad */
   EFFECT_FETCH = BITFIELD_BIT(9),    /* reads memory that it takes to be constant */
   EFFECT_MARKER = BITFIELD_BIT(10),  /* the begin or the end */
   EFFECT_UNKNOWN = BITFIELD_BIT(11), /* clocks, and all that is not known to be harmless */

   EFFECTS_ACCESS = EFFECT_READ | EFFECT_WRITE,
   EFFECTS_OF_PURE_CODE = EFFECT_GUARDED | EFFECT_QUAD | EFFECT_FETCH,
};

/* One instruction, or one if or loop together with the phis that follow it. */
typedef struct {
   nir_instr *instr;
   nir_cf_node *node;
   unsigned effects;
} interlock_step;

/* Whether this reaches an image or a buffer that shaders can write. */
bool nir_interlock_is_access(nir_intrinsic_instr *intr);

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

/* The barrier next to a begin or an end. */
void nir_interlock_add_barrier(nir_intrinsic_instr *marker);
void nir_interlock_remove_barrier(nir_intrinsic_instr *marker);

/* The barriers that these passes add are one-sided, and those of GLSL are not. */
static inline bool
nir_interlock_is_source_barrier(const nir_intrinsic_instr *barrier)
{
   return (nir_intrinsic_memory_semantics(barrier) & NIR_MEMORY_ACQ_REL) == NIR_MEMORY_ACQ_REL;
}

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

/* nir_interlock_discard_flag.c */

nir_variable *nir_interlock_create_discard_flag(nir_builder *b);
void nir_interlock_record_discard(nir_builder *b, nir_variable *flag, nir_intrinsic_instr *discard);
void nir_interlock_lower_discard_flag(nir_function_impl *impl, nir_variable *flag);

/* An active invocation that has not discarded, or -1. */
nir_def *nir_interlock_survivor(nir_builder *b, nir_def *discarded);

/* Moves the instruction into a new branch at the cursor. Its result is zero where that is skipped.
 */
nir_if *nir_interlock_run_if(nir_builder *b, nir_instr *instr, nir_def *condition);

/* The parts of nir_opt_shrink_interlock that move code up. `steps` follow the begin. */
void nir_interlock_hoist(nir_intrinsic_instr *begin, const interlock_step *steps, unsigned count,
                         bool from_accessing_nodes, const nir_shrink_interlock_options *options);
void nir_interlock_group_loads(nir_intrinsic_instr *begin, nir_instr *last,
                               const nir_shrink_interlock_options *options);

#endif
