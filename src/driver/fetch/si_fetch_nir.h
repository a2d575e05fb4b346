/* SPDX-License-Identifier: MIT */

/* What the parts of the lowering share. */

#ifndef SI_FETCH_NIR_H
#define SI_FETCH_NIR_H

#include "nir_builder.h"
#include "si_fetch.h"

struct si_fetch_builder {
   nir_builder b;
   const struct si_fetch_selector *shader;
   const struct si_fetch_state *state; /* NULL in the main part */
   nir_def *block;                     /* its descriptor */
   nir_def *smooths;                   /* NULL if the primitives are known not to be smooth */
   nir_def *slots[SI_FETCH_SLOTS];     /* NULL where the shader has nothing */
   nir_def *raw[SI_FETCH_SURFACES], *decoded[SI_FETCH_SURFACES];
};

/* The components of three slots. */
enum {
   SI_FETCH_X,
   SI_FETCH_Y,
   SI_FETCH_LAYER,
   SI_FETCH_SAMPLE
};
enum {
   SI_FETCH_Z,
   SI_FETCH_FRONT,
   SI_FETCH_COVERAGE
};
enum {
   SI_FETCH_OUT_DEPTH,
   SI_FETCH_OUT_STENCIL,
   SI_FETCH_OUT_MASK,
   SI_FETCH_VIEWPORT
};

static inline nir_def *
si_fetch_component(struct si_fetch_builder *f, enum si_fetch_slot slot, unsigned component)
{
   return nir_channel(&f->b, f->slots[slot], component);
}

static inline bool
si_fetch_is_encoded(const struct si_fetch_target *target)
{
   return target->srgb || target->type == SI_FETCH_SNORM;
}

/* nir_compare_func gives integers for the two constants. */
static inline nir_def *
si_fetch_compare(nir_builder *b, enum compare_func func, nir_def *x, nir_def *y)
{
   if (func == COMPARE_FUNC_NEVER || func == COMPARE_FUNC_ALWAYS)
      return nir_imm_bool(b, func == COMPARE_FUNC_ALWAYS);
   return nir_compare_func(b, func, x, y);
}

/* si_fetch_nir.c */

nir_def *si_fetch_load_dwords(struct si_fetch_builder *f, nir_def *offset, unsigned count);

#define SI_FETCH_VALUES(f, field, count)                                                           \
   si_fetch_load_dwords(f, nir_imm_int(&(f)->b, offsetof(struct si_fetch_block, values.field)),    \
                        count)
#define SI_FETCH_VALUE(f, field) SI_FETCH_VALUES(f, field, 1)

nir_def *si_fetch_load_viewport(nir_builder *b);

/* All at once, at the place in its slot. What nobody uses is removed later. */
void si_fetch_load_surfaces(struct si_fetch_builder *f);
void si_fetch_store_texel(struct si_fetch_builder *f, unsigned surface, nir_def *texel);

/* si_fetch_merge.c */

/* Multiplies the alpha by the coverage of a smooth primitive. */
nir_def *si_fetch_smooth(struct si_fetch_builder *f, nir_def *color);

/* All that follows the shader, for one sample. Returns whether it counts for a query. `passed` is
 * NULL unless the tests are done.
 */
nir_def *si_fetch_merge(struct si_fetch_builder *f, nir_def *passed, nir_def *discarded);

/* si_fetch_color.c */

/* What replaces the texel after blending or the logic operation, and the mask. */
nir_def *si_fetch_merge_color(struct si_fetch_builder *f, unsigned target, nir_def *source,
                              nir_def *second_source);

/* si_fetch_depth.c */

/* Tests one sample, updates its depth and stencil, and returns whether it passes. */
nir_def *si_fetch_test_depth(struct si_fetch_builder *f);

#endif
