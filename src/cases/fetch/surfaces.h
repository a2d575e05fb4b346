/* SPDX-License-Identifier: MIT */

/* The framebuffer of a fetch case, and what is read from it. */

#ifndef SURFACES_H
#define SURFACES_H

#include "cases/fetch/setup.h"

struct surfaces {
   const struct fetch_setup *setup;
   unsigned count, height, layers, samples;
   GLenum array; /* the texture target of the copies */
   GLuint framebuffer, colors[MAX_TARGETS], copies[MAX_TARGETS], depth;
};

/* Four words for each sample. */
struct reading {
   const char *what;
   float tolerance; /* if they are floats that may differ */
   const uint32_t *words;
   unsigned count;
   struct reading *next;
};

/* Binds and clears them. The copy of each target is on the texture unit of its number. */
struct surfaces surfaces_create(struct test *t, const struct fetch_setup *setup);
void surfaces_clear(const struct surfaces *s, unsigned shade);
void surfaces_copy(const struct surfaces *s);

/* Both add to the front of the list. */
void surfaces_read(struct test *t, const struct surfaces *s, struct reading **list);
void surfaces_read_buffer(struct test *t, const char *what, GLuint buffer, unsigned count,
                          struct reading **list);

#endif
