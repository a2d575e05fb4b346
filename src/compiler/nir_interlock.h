/* SPDX-License-Identifier: MIT */

/* Passes over the ordered section of a fragment shader: what lies between
 * begin_invocation_interlock and end_invocation_interlock.
 */

#ifndef NIR_INTERLOCK_H
#define NIR_INTERLOCK_H

#include "nir.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the shader begins or ends a section anywhere, in any spelling. */
bool nir_has_interlock(nir_shader *shader);

/* Gives a fully inlined fragment shader the form that the other passes need. */
bool nir_lower_interlock(nir_shader *shader);

/* INTEL_fragment_shader_ordering orders texture fetches too. They have no access flags, so
 * nir_lower_interlock sets this in backend_flags, which every pass keeps and compares. The back
 * end must treat such a fetch like a coherent image load.
 */
#define NIR_TEX_FLAG_ORDERED BITFIELD_BIT(31)

static inline bool
nir_tex_is_ordered(const nir_tex_instr *tex)
{
   return tex->backend_flags & NIR_TEX_FLAG_ORDERED;
}

/* Why a section is longer than its memory accesses and the arithmetic between them. */
enum nir_interlock_obstacle {
   NIR_INTERLOCK_OBSTACLE_REGISTERS = BITFIELD_BIT(0),
   NIR_INTERLOCK_OBSTACLE_TEXTURE = BITFIELD_BIT(1),
   NIR_INTERLOCK_OBSTACLE_LOOP = BITFIELD_BIT(2),
   NIR_INTERLOCK_OBSTACLE_BARRIER = BITFIELD_BIT(3),
};

typedef struct {
   /* The hardware leaves the section with the last output, wherever the end stands. */
   bool ends_with_shader;

   /* The begin may move into a branch, so that a subgroup which skips it does not wait. */
   bool conditional_begin;

   /* Waiting for a load also waits for later stores, so finish the first loads before any. */
   bool await_grouped_loads;

   /* How many more 32-bit values may be live across the begin. */
   unsigned max_divergent_dwords;
   unsigned max_uniform_dwords;
} nir_shrink_interlock_options;

/* Moves all that it can out of the section. Code motion undoes that, so run it last. */
bool nir_opt_shrink_interlock(nir_shader *shader, const nir_shrink_interlock_options *options);

/* For back ends that would leave the shader on a discard without leaving the section. */
bool nir_defer_interlock_discards(nir_shader *shader);

/* Runs the section once for each value from 0 to last_layer, which must be uniform, for the
 * invocations with that layer. Both values must be defined ahead of a top-level begin.
 */
bool nir_repeat_interlock_per_layer(nir_shader *shader, nir_def *layer, nir_def *last_layer);

/* Whether running the section for some quads at a time could change a result. */
bool nir_interlock_needs_whole_subgroup(nir_shader *shader);

typedef struct {
   nir_intrinsic_instr *begin;
   nir_intrinsic_instr *end;
} nir_interlock_section;

/* Returns false if the shader has no section, or never reaches its end. */
bool nir_find_interlock_section(nir_shader *shader, nir_interlock_section *section);

/* Removes the barriers that go with the begin and the end, for back ends that imply them. */
bool nir_remove_interlock_barriers(nir_shader *shader);

typedef struct {
   unsigned instructions;
   unsigned accesses;
   unsigned obstacles; /* mask of enum nir_interlock_obstacle */
} nir_interlock_stats;

nir_interlock_stats nir_measure_interlock(nir_shader *shader);

#ifdef __cplusplus
}
#endif

#endif
