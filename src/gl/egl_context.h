/* SPDX-License-Identifier: MIT */

/* An OpenGL context without a window. */

#ifndef EGL_CONTEXT_H
#define EGL_CONTEXT_H

#include <stdbool.h>

#define EGL_NO_X11
#include <EGL/egl.h>

#include "gl/opengl.h"

enum gl_api {
   API_CORE,   /* OpenGL 4.5 */
   API_COMPAT, /* OpenGL 4.5, compatibility profile */
   API_ES,     /* OpenGL ES 3.1 */
};

/* Makes the new context current. Returns EGL_NO_CONTEXT on failure. */
EGLContext egl_context_create(enum gl_api api, EGLContext share);
/* Gives the current context an RGBA8 default framebuffer, until another context is bound. */
bool egl_context_add_surface(unsigned size);
void egl_context_bind(EGLContext context);
void egl_context_destroy(EGLContext context);
bool egl_context_has_extension(const char *name);

#endif
