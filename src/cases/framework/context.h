/* SPDX-License-Identifier: MIT */

/* The state of a running case. Its GL objects and test_alloc() memory go when it ends. */

#ifndef CONTEXT_H
#define CONTEXT_H

#include <setjmp.h>

#include "cases/framework/case.h"
#include "gl/cli.h"

#define MIN2(a, b) ((a) < (b) ? (a) : (b))
#define MAX2(a, b) ((a) > (b) ? (a) : (b))

#define MAX_SAMPLES 8
#define MAX_GRIDS 8

#define SUBPIXELS 64

struct vertex {
   int32_t x, y; /* in subpixels */
   int32_t z;    /* in 256ths; the same over a primitive */
   int32_t id;   /* from 1, never falling; the same over a primitive */
};

struct scene {
   struct vertex *vertices;
   unsigned num_vertices, capacity, last_id;
   GLuint buffer;
   unsigned num_uploaded;
};

struct target {
   unsigned samples; /* 0 means 1 */
   struct grid *color;
   bool depth_stencil; /* cleared to depth 0.75 and stencil 0 */
};

struct test {
   const struct test_options *options;
   enum gl_api api;
   unsigned size;
   unsigned short random[3];

   struct scene scene;
   struct grid *grids[MAX_GRIDS];
   unsigned num_grids;
   struct program *programs;
   GLuint paint;

   struct target target;
   struct vertex sample_positions[MAX_SAMPLES];
   bool multisample, sample_shading;

   EGLContext contexts[2];
   GLuint timer;
   struct allocation *allocations;
   struct test_result result;
   jmp_buf stop;
};

_Noreturn void test_stop(struct test *t, enum test_verdict verdict, const char *format, ...)
   PRINTFLIKE(3, 4);
void test_require(struct test *t, const char *extension);
void *test_alloc(struct test *t, size_t count, size_t size);
void test_destroy_contexts(struct test *t);
void test_free_all(struct test *t);
const char *test_format(struct test *t, const char *format, ...) PRINTFLIKE(2, 3);
/* A number below the limit; every run of a case gets the same ones. */
unsigned test_random(struct test *t, unsigned limit);
const char *test_glsl_version(const struct test *t);
/* The number of samples that the next draw has coverage for. */
unsigned test_samples(const struct test *t);
void test_check_gl_error(struct test *t);
/* Another process could then use it. */
void test_export_texture(struct test *t, GLuint texture);
/* Ends the drawing. Only needed before a case makes checks of its own; false if it must not. */
bool test_finish(struct test *t);
void test_compare(struct test *t, const char *what, const uint32_t *actual,
                  const uint32_t *expected, unsigned layers);

#endif
