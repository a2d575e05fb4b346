/* SPDX-License-Identifier: MIT */

/* Hands the framebuffer's surfaces from the colour and depth blocks to the shaders, and back. */

#ifndef SI_FETCH_SURFACES_H
#define SI_FETCH_SURFACES_H

#include "si_fetch_block.h"

struct si_context;

void si_fetch_reset_views(struct si_fetch_view *views);

/* Each leaves its surfaces uncompressed, and fills in their views. */
void si_fetch_take_colors(struct si_context *sctx, struct si_fetch_view *views);
void si_fetch_take_depth(struct si_context *sctx, struct si_fetch_view *views);

/* It takes the same to go either way: each side's caches are emptied. */
void si_fetch_flush_colors(struct si_context *sctx);
void si_fetch_flush_depth(struct si_context *sctx);

#endif
