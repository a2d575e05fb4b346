/* SPDX-License-Identifier: MIT */

#ifndef ST_DEBUG_NAMES_H
#define ST_DEBUG_NAMES_H

#include <stdbool.h>

struct gl_context;

/* Sends the driver a string marker with the names that the next draw or dispatch uses. */
void st_debug_names(struct gl_context *ctx, bool compute);

/* Take the bits of a glMemoryBarrier, and the flags of st_context_flush. */
void st_debug_note_barrier(unsigned bits);
void st_debug_note_flush(struct gl_context *ctx, unsigned flags);

#endif
