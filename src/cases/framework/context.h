/* SPDX-License-Identifier: MIT */

/* What a case is written with. GL objects and test_alloc() memory go when the case ends. */

#ifndef CASE_H
#define CASE_H

#include <setjmp.h>

#include "plane.h"
#include "program.h"
#include "scene.h"
#include "shader_twins.h"
#include "test.h"

#define MAX_SAMPLES 8
#define MAX_PLANES 8

struct target {
   unsigned samples; /* 0 means 1 */
   struct plane *color;
   bool depth_stencil; /* cleared to depth 0.75 and stencil 0 */
};

struct test {
   const struct test_options *options;
   enum pgl_api api;
   unsigned size;
   unsigned short random[3];

   struct scene scene;
   struct plane *planes[MAX_PLANES];
   unsigned num_planes;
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

/* test.c */
_Noreturn void test_stop(struct test *t, enum test_verdict verdict, const char *format, ...)
   PRINTFLIKE(3, 4);
void test_require(struct test *t, const char *extension);
void *test_alloc(struct test *t, size_t count, size_t size);
const char *test_format(struct test *t, const char *format, ...) PRINTFLIKE(2, 3);
/* A number below the limit; every run of a case gets the same ones. */
unsigned test_random(struct test *t, unsigned limit);
/* Moves to the first or second context, which share objects. The case must set a target again. */
void test_switch_context(struct test *t, unsigned index);
/* Ends the drawing. Only needed before a case makes checks of its own; false if it must not. */
bool test_finish(struct test *t);
void test_compare(struct test *t, const char *what, const uint32_t *actual,
                  const uint32_t *expected, unsigned layers);

/* draw.c */
void draw_set_target(struct test *t, struct target target);
void draw_set_multisample(struct test *t, bool enable, bool sample_shading);
/* Blends by adding, which keeps small integers in a float target exact. */
void draw_set_additive(bool enable);
/* The number of samples that the next draw has coverage for. */
unsigned draw_samples(const struct test *t);
/* Draws on the GPU alone. */
void draw_vertices(struct test *t, const struct program *program, GLenum mode, unsigned first,
                   unsigned count);
/* Draws on the GPU and replays on the CPU. */
void draw(struct test *t, const struct program *program, struct range triangles);
/* The twin of an additive output, which reaches every covered sample. */
void draw_add_color(const struct invocation *in, uint32_t value);

/* The tables in cases/, each ending with an empty entry. */
extern const struct test_case order_cases[], memory_cases[], raster_cases[], compiler_cases[],
   intel_cases[], shape_cases[];

#endif
