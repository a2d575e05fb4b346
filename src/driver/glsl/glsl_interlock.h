/* SPDX-License-Identifier: MIT */

/* The compile errors of ARB_fragment_shader_interlock, NV_fragment_shader_interlock and
 * INTEL_fragment_shader_ordering.
 */

#ifndef GLSL_INTERLOCK_H
#define GLSL_INTERLOCK_H

#include "glsl_parser_extras.h"

/* For each call of a built-in function. `instructions` is the list that receives the call. */
void _mesa_glsl_check_interlock_call(const char *name, const ir_exec_list *instructions,
                                     YYLTYPE *loc, _mesa_glsl_parse_state *state);

/* For each function, after its body. */
void _mesa_glsl_check_interlock_ended(YYLTYPE loc, _mesa_glsl_parse_state *state);

#endif
