/* SPDX-License-Identifier: MIT */

/* What the project's OpenGL programs share: a windowless context, shaders and option parsing.
 * A function that fails says why on stderr.
 */

#ifndef PGL_H
#define PGL_H

#include <stdbool.h>
#include <stddef.h>

/* libOpenGL's entry points dispatch to whichever context is current, an ES one included. */
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#define EGL_NO_X11
#include <EGL/egl.h>

#define ARRAY_SIZE(a) (sizeof(a) / sizeof((a)[0]))
#define PRINTFLIKE(f, a) __attribute__((format(printf, f, a)))

enum pgl_api {
   PGL_CORE,   /* OpenGL 4.5 */
   PGL_COMPAT, /* OpenGL 4.5, compatibility profile */
   PGL_ES,     /* OpenGL ES 3.1 */
};

/* Makes the new context current. Returns EGL_NO_CONTEXT on failure. */
EGLContext pgl_context_create(enum pgl_api api, EGLContext share);
void pgl_context_bind(EGLContext context);
void pgl_context_destroy(EGLContext context);
bool pgl_has_extension(const char *name);

/* Both return 0 on failure. Linking deletes the shaders, and fails if one of them is 0. */
GLuint pgl_compile(GLenum stage, const char *header, const char *body);
GLuint pgl_link(const GLuint *shaders, unsigned count);

void pgl_error(const char *format, ...) PRINTFLIKE(1, 2);
/* Exits with status 2 unless the text is a number in the range. */
unsigned pgl_parse_number(const char *option, const char *text, unsigned min, unsigned max);
/* To be freed; NULL on failure. */
char *pgl_read_file(const char *path);
/* Zeroed memory; exits if there is none. */
void *pgl_alloc(size_t count, size_t size);

#endif
