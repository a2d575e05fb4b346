/* SPDX-License-Identifier: MIT */

/* The source lines of a shader's accesses to images, textures and buffers, as NIR's debug
 * information. The filename of such an instruction holds a place:
 *
 *    VARIABLE [after] [incoherent | intel]
 *    SOURCE <tab> LINE <tab> TEXT
 *    the same for each call that it was inlined through, innermost first
 *
 * The words say that it follows the end of the section, is not declared coherent, or is in a shader
 * with INTEL ordering. A shader with an ordered section has them until it is linked. With
 * MESA_GLSL_LINES=true every shader has them, and keeps them.
 */

#ifndef GLSL_LINES_H
#define GLSL_LINES_H

#include <stdbool.h>

struct gl_shader;
struct nir_instr;
struct nir_shader;
struct nir_shader_compiler_options;

#ifdef __cplusplus

struct _mesa_glsl_parse_state;
struct glsl_lines;
struct ir_exec_list;
struct YYLTYPE;
class ir_function_signature;
class ir_rvalue;

/* glsl_lines.cpp */

/* NULL if the shader gets no lines. */
glsl_lines *glsl_lines_create(_mesa_glsl_parse_state *state, const gl_shader *shader,
                              const char *preprocessed);

void glsl_lines_note_variable(ir_rvalue *mention, const YYLTYPE *loc,
                              _mesa_glsl_parse_state *state);
void glsl_lines_note_call(ir_exec_list *instructions, const ir_function_signature *callee,
                          const YYLTYPE *loc, _mesa_glsl_parse_state *state);

extern "C" {
#endif

/* gl_nir_lines.c */

bool gl_nir_wants_lines(const struct gl_shader *shader,
                        const struct nir_shader_compiler_options *options);

/* Copies the place, which may be NULL. */
void gl_nir_set_place(struct nir_shader *nir, struct nir_instr *instr, const char *place);

/* Appends " (SOURCE:LINE)" to a ralloc string, if the instruction has a place. */
void gl_nir_append_line(char **text, struct nir_instr *instr);

void gl_nir_lines_before_inlining(struct nir_shader *nir);
void gl_nir_lines_after_inlining(struct nir_shader *nir);
void gl_nir_lines_after_linking(struct nir_shader *nir);

#ifdef __cplusplus
}
#endif

#endif
