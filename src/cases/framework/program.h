/* SPDX-License-Identifier: MIT */

/* A case's shaders write BEGIN() and END() for the interlock calls, and ORDER() for a free-standing
 * INTEL call. They follow prelude.glsl and the declarations of the grids made so far.
 */

#ifndef PROGRAM_H
#define PROGRAM_H

#include "cases/framework/shader_twins.h"

enum spelling {
   SPELLING_ARB,
   SPELLING_NV,
   SPELLING_INTEL,
   SPELLING_ARB_AND_INTEL,
   SPELLING_NONE,
};

enum mode {
   MODE_DEFAULT, /* no qualifier */
   MODE_PIXEL_ORDERED,
   MODE_PIXEL_UNORDERED,
   MODE_SAMPLE_ORDERED,
   MODE_SAMPLE_UNORDERED,
};

struct program_desc {
   const char *source;
   const char *second_object;
   const char *extension; /* another one that the source needs */
   const char *defines;
   enum spelling spelling;
   enum mode mode;
   bool multisample; /* coverage comes from gl_SampleMaskIn */
   bool per_sample;  /* coverage comes from gl_SampleID */

   /* What one invocation does, in C. */
   void (*twin)(const struct invocation *in);
   const void *data;

   /* Stages between the vertex shader, whose id they get as vertex_id, and the rasterizer. */
   const char *control, *evaluation, *geometry;
};

struct program {
   struct program_desc desc;
   GLuint name;
   const char *header;
   struct program *next;
};

/* Programs with the same text share one GL program, so that switching between them binds nothing.
 */
const struct program *program_create(struct test *t, struct program_desc desc);
/* Sets a uint uniform, if the program uses it. */
void program_set(const struct program *program, const char *uniform, uint32_t value);

#endif
