/* SPDX-License-Identifier: MIT */

/* From the bound state to what a fetching shader is told. */

#ifndef SI_FETCH_STATE_H
#define SI_FETCH_STATE_H

#include "si_fetch_block.h"

struct si_context;
struct si_shader_selector;
struct si_texture;

unsigned si_fetch_depth_bits(const struct si_texture *tex);

/* Whether the draw tests depth or stencil. */
bool si_fetch_has_tests(const struct si_context *sctx);

/* One that is left to the driver. Without fetch's option, the front end puts it in the shader. */
bool si_fetch_has_advanced_equation(const struct si_context *sctx);

/* Why the depth block cannot do those tests ahead of the shader, or NULL if it can. */
const char *si_fetch_obstacle_to_early_tests(const struct si_context *sctx);

/* Whether the depth block cannot do the early tests of a shader that does not fetch, because they
 * would see pixels that the rasterizer should have left out.
 */
bool si_fetch_must_take_tests(struct si_context *sctx, enum mesa_prim mode);

void si_fetch_describe_draw(const struct si_context *sctx, bool tests_in_shader,
                            struct si_fetch_state *state, struct si_fetch_values *values);

/* The copy of a state that lives as long as the selector. */
const struct si_fetch_state *si_fetch_keep_state(struct si_shader_selector *sel,
                                                 const struct si_fetch_state *state, bool *found);

#endif
