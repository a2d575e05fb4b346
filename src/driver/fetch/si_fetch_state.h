/* SPDX-License-Identifier: MIT */

/* From the bound state to what a fetching shader is told. */

#ifndef SI_FETCH_STATE_H
#define SI_FETCH_STATE_H

#include "si_fetch_block.h"

struct si_context;

/* Whether the draw tests depth or stencil. */
bool si_fetch_has_tests(const struct si_context *sctx);

/* Why the depth block cannot do those tests ahead of the shader, or NULL if it can. */
const char *si_fetch_obstacle_to_early_tests(const struct si_context *sctx);

/* Fills in all but the views. */
void si_fetch_describe_draw(const struct si_context *sctx, bool tests_in_shader,
                            struct si_fetch_block *block);

#endif
