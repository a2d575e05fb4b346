/* SPDX-License-Identifier: MIT */

/* What the parts of the lowering share. Targets and surfaces are given by values, most of which are
 * constants.
 */

#ifndef SI_FETCH_NIR_H
#define SI_FETCH_NIR_H

#include "nir_builder.h"
#include "si_fetch_block.h"

struct si_fetch_builder {
   nir_builder b;
   nir_def *block; /* its descriptor */
   nir_def *pixel, *layer, *sample;
};

nir_def *si_fetch_load_element(struct si_fetch_builder *f, unsigned offset, nir_def *index,
                               unsigned stride, unsigned count);

/* `count` dwords of the block, at `member` in element `index` of the array. */
/* NOLINTBEGIN(bugprone-macro-parentheses): these are names of members */
#define SI_FETCH_ELEMENT(f, array, index, member, count)                                           \
   si_fetch_load_element(f, offsetof(struct si_fetch_block, array[0] member), index,               \
                         sizeof(((struct si_fetch_block *)NULL)->array[0]), count)
/* NOLINTEND(bugprone-macro-parentheses) */
#define SI_FETCH_TARGET(f, target, field, count)                                                   \
   SI_FETCH_ELEMENT(f, state.targets, target, .field, count)

#define SI_FETCH_FIELDS(f, field, count)                                                           \
   si_fetch_load_element(f, offsetof(struct si_fetch_block, field), NULL, 0, count)
#define SI_FETCH_STATE(f, field) SI_FETCH_FIELDS(f, state.field, 1)
#define SI_FETCH_FLAG(f, field) nir_ine_imm(&(f)->b, SI_FETCH_STATE(f, field), 0)
#define SI_FETCH_VALUE(f, field) SI_FETCH_FIELDS(f, values.field, 1)

/* A surface that is not in use reads as zeros, and is not written. */
nir_def *si_fetch_load_texel(struct si_fetch_builder *f, nir_def *surface);
void si_fetch_store_texel(struct si_fetch_builder *f, nir_def *surface, nir_def *texel);

/* `func` is an enum pipe_compare_func. */
nir_def *si_fetch_compare(nir_builder *b, nir_def *func, nir_def *less, nir_def *equal,
                          nir_def *greater);

/* si_fetch_color.c */

/* A texel as the shader sees it. */
nir_def *si_fetch_decode_color(struct si_fetch_builder *f, nir_def *target, nir_def *texel);

/* What replaces the texel after blending or the logic operation, and the mask. */
nir_def *si_fetch_merge_color(struct si_fetch_builder *f, nir_def *target, nir_def *source,
                              nir_def *second_source, nir_def *texel);

/* si_fetch_depth.c */

struct si_fetch_depth_inputs {
   nir_def *z, *reference; /* the second is NULL unless the shader exports one */
   nir_def *stored_depth, *stored_stencil;
};

/* To the range of the primitive's viewport. */
nir_def *si_fetch_clamp_depth(struct si_fetch_builder *f, nir_def *z, bool reads_viewport);

/* Tests one sample, updates its depth and stencil, and returns whether it passes. */
nir_def *si_fetch_test_depth(struct si_fetch_builder *f, const struct si_fetch_depth_inputs *in);

#endif
