/* SPDX-License-Identifier: MIT */

#ifndef ST_DEBUG_NAMES_H
#define ST_DEBUG_NAMES_H

#include <stdbool.h>

struct gl_context;

/* Sends the driver a string marker with the names that the next draw or dispatch uses. */
void st_debug_names(struct gl_context *ctx, bool compute);

#endif
