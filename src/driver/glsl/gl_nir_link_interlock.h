/* SPDX-License-Identifier: MIT */

/* The linker's part in fragment shader interlock and ordering. */

#ifndef GL_NIR_LINK_INTERLOCK_H
#define GL_NIR_LINK_INTERLOCK_H

#include <stdbool.h>

struct gl_context;
struct gl_shader;
struct gl_shader_program;
struct nir_shader;

/* Different modes in the shader objects of one stage are a link error. */
void gl_nir_link_interlock_modes(struct gl_shader_program *prog, struct gl_shader **shaders,
                                 unsigned num_shaders);

/* Protects the ordered section of an inlined shader from the linker's optimizations. Returns false
 * after a link error.
 */
bool gl_nir_link_interlock(struct gl_shader_program *prog, struct nir_shader *nir);

/* For a shader whose functions have been inlined. */
void gl_nir_warn_of_unordered_accesses(struct gl_context *ctx, struct gl_shader_program *prog,
                                       struct nir_shader *nir);

#endif
