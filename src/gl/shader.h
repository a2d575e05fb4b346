/* SPDX-License-Identifier: MIT */

/* Compiling and linking, with the log on stderr if that fails. */

#ifndef SHADER_H
#define SHADER_H

#include "gl/opengl.h"

/* Both return 0 on failure. Linking deletes the shaders, and fails if one of them is 0. */
GLuint shader_compile(GLenum stage, const char *header, const char *body);
GLuint shader_link(const GLuint *shaders, unsigned count);

#endif
