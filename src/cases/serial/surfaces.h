/* SPDX-License-Identifier: MIT */

/* The framebuffer of a setup, and what is read from it. */

#ifndef SURFACES_H
#define SURFACES_H

#include "cases/serial/color_formats.h"
#include "cases/serial/setup.h"

/* The copy of each target is on this texture unit, plus its number. */
#define COPY_UNIT 8
/* That of depth, and on the next that of stencil. */
#define DEPTH_COPY_UNIT (COPY_UNIT + MAX_TARGETS)

struct surfaces {
   const struct setup *setup;
   unsigned count, width, height, layers, samples;
   GLenum array; /* the texture target of the copies */
   GLuint framebuffer, colors[MAX_TARGETS], copies[MAX_TARGETS], depth, depth_copies[2];
};

/* Four words for each sample. */
struct reading {
   const char *what;
   float tolerance; /* if they are floats that may differ */
   const uint32_t *words;
   unsigned count;
   struct reading *next;
};

/* Binds and clears them. */
struct surfaces surfaces_create(struct test *t, const struct setup *setup);
/* Binds a new framebuffer of them, and returns it. */
GLuint surfaces_attach(struct test *t, const struct surfaces *s);
/* Makes what another context has drawn visible. */
void surfaces_acquire(const struct surfaces *s);
void surfaces_clear(const struct surfaces *s, unsigned shade);
void surfaces_copy(const struct surfaces *s);

/* Whether no rounding comes into a target of this format. */
bool surfaces_are_exact(const struct setup *setup, const struct color_format *format);
const char *surfaces_sampler_type(struct test *t, const struct setup *setup, const char *prefix);

/* These add to the front of the list. */
uint32_t *reading_add(struct test *t, const char *what, unsigned count, struct reading **list);
void reading_add_buffer(struct test *t, const char *what, GLuint buffer, unsigned count,
                        struct reading **list);
void surfaces_read(struct test *t, const struct surfaces *s, struct reading **list);

#endif
