/* SPDX-License-Identifier: MIT */

/* Writes the markers of ST_DEBUG=names into the command stream, as NOP packets that point to text,
 * for tools that see only what the GPU does. A slot becomes the address and the size of what is
 * bound there.
 */

#ifndef SI_DEBUG_NAMES_H
#define SI_DEBUG_NAMES_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ac_shader_debug_info;
struct si_context;
struct util_dynarray;

/* The shaders that the last marker was about. */
struct si_debug_names {
   bool enabled;
   const void *vertex, *fragment, *compute;
};

/* Other markers are left alone. */
void si_emit_debug_names(struct si_context *sctx, const char *marker, unsigned size);

/* Tells whether they apply to the coming draw or dispatch, which may be the driver's own. */
void si_emit_debug_names_scope(struct si_context *sctx, bool compute);

/* The source lines of a binary, from ralloc, or NULL. It frees the strings of the infos. */
struct util_dynarray *si_keep_debug_lines(const struct ac_shader_debug_info *infos, unsigned count,
                                          unsigned code_size);

#ifdef __cplusplus
}
#endif

#endif
