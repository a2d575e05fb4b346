/* SPDX-License-Identifier: MIT */

/* Hands the framebuffer's surfaces from the colour and depth blocks to the shaders, and back. */

#ifndef SI_FETCH_SURFACES_H
#define SI_FETCH_SURFACES_H

#include "si_fetch_block.h"

struct si_context;
struct si_texture;

void si_fetch_reset_views(struct si_fetch_view *views);

/* Each makes its surfaces fit for image stores, and fills in their views. */
void si_fetch_take_colors(struct si_context *sctx, struct si_fetch_view *views);
void si_fetch_take_depth(struct si_context *sctx, struct si_fetch_view *views);

/* It takes the same to go either way: each side's caches are emptied. */
void si_fetch_flush_colors(struct si_context *sctx);
void si_fetch_flush_depth(struct si_context *sctx);

/* si_fetch_compression.c */

/* Whether a program's own image stores of this format would keep the texture compressed. */
bool si_fetch_stores_compress(const struct si_context *sctx, struct si_texture *tex,
                              enum pipe_format format);
void si_fetch_suspend_dcc(struct si_context *sctx, struct si_texture *tex);
void si_fetch_suspend_hiz(struct si_context *sctx, struct si_texture *tex);

#endif
