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

static inline bool
nir_has_ordered_section(const nir_shader *shader)
{
   return shader->info.stage == MESA_SHADER_FRAGMENT && shader->info.fs.has_ordered_section;
}

/* Gives a fully inlined fragment shader the form that the other passes need. */
bool nir_lower_interlock(nir_shader *shader);

/* Makes all of the shader its section, whether it has one or not. */
bool nir_enclose_in_interlock(nir_shader *shader);

#ifdef NDEBUG
#define NIR_INTERLOCK_PASS NIR_PASS
#else
/* nir_validate_shader calls this. It aborts if the section has lost that form. */
void nir_validate_interlock(nir_shader *shader, const char *when);

struct nir_interlock_order *nir_interlock_record_order(nir_shader *shader);
void nir_interlock_check_order(nir_shader *shader, struct nir_interlock_order *order,
                               const char *when);

/* NIR_PASS, which also checks that the pass has moved only what it may. */
#define NIR_INTERLOCK_PASS(progress, nir, pass, ...)                                               \
   do {                                                                                            \
      struct nir_interlock_order *order_ = nir_interlock_record_order(nir);                        \
      NIR_PASS(progress, nir, pass, ##__VA_ARGS__);                                                \
      nir_interlock_check_order(nir, order_, "after " #pass);                                      \
   } while (0)
#endif

/* Sets shader_info::fs.accesses_own_pixel_only. */
void nir_gather_interlock_locality(nir_shader *shader);

/* exclusive_pixel promises that no two invocations with the same gl_FragCoord.xy, rounded down,
 * are ever in their sections at once.
 */
bool nir_opt_interlock_barriers(nir_shader *shader, bool exclusive_pixel);

/* Turns short loops between the accesses into selects, and leaves dead code behind. */
bool nir_opt_interlock_flatten_loops(nir_shader *shader);

/* Builds a uniform test that holds whenever two resources share memory. Each is an image deref or
 * the index of a storage buffer.
 */
typedef nir_def *(*nir_interlock_overlap_cb)(struct nir_builder *b, nir_def *first,
                                             nir_def *second);

/* Issues loads ahead of the stores that precede them. Run it before resources are lowered. */
bool nir_opt_interlock_loads(nir_shader *shader, nir_interlock_overlap_cb may_overlap);

/* For hardware that leaves the section with the shader: moves the end below the last write. */
bool nir_extend_interlock_over_writes(nir_shader *shader);

/* For back ends that only wait for accesses at barriers. With `wait_at_end` they do so on the spot,
 * and not at the next export.
 */
bool nir_add_interlock_barriers(nir_shader *shader, bool wait_at_end);

/* Why a section is longer than its memory accesses and the arithmetic between them. */
enum nir_interlock_obstacle {
   NIR_INTERLOCK_OBSTACLE_REGISTERS = BITFIELD_BIT(0),
   NIR_INTERLOCK_OBSTACLE_TEXTURE = BITFIELD_BIT(1),
   NIR_INTERLOCK_OBSTACLE_LOOP = BITFIELD_BIT(2),
   NIR_INTERLOCK_OBSTACLE_BARRIER = BITFIELD_BIT(3),
   NIR_INTERLOCK_OBSTACLE_UNKNOWN = BITFIELD_BIT(4),
};

typedef struct {
   /* The hardware leaves the section with the last output, wherever the end stands. */
   bool ends_with_shader;

   /* Otherwise, textures after the end are to share a trip with the section's loads. */
   bool hoist_later_textures;

   /* A subgroup that a discard empties leaves the section there, at no cost to the others. */
   bool discards_leave;

   /* The begin may move into a branch, so that a subgroup which skips it does not wait. */
   bool conditional_begin;

   /* Waiting for a load also waits for later stores, so finish the first loads before any. */
   bool await_grouped_loads;

   /* Arithmetic takes longer to give its result than to issue. */
   bool interleave;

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

/* Its discards only hide what the invocation does from then on. Returns a variable that says
 * whether one did, for nir_lower_discard_flags.
 */
nir_variable *nir_defer_section_discards(nir_interlock_section section);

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
