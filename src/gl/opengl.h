/* SPDX-License-Identifier: MIT */

/* OpenGL's functions. */

#ifndef OPENGL_H
#define OPENGL_H

/* libOpenGL's entry points dispatch to whichever context is current, an ES one included. */
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#endif
