/* SPDX-License-Identifier: MIT */

/* Shaders in the shapes that real programs give them; they are also the benchmark's corpus.
 * Under NARROW each does the same with the shortest section that can be written by hand.
 */

#ifndef SHAPES_H
#define SHAPES_H

#include "cases/framework/draw.h"

struct shape_params {
   enum spelling spelling;
   enum mode mode;
   unsigned samples;
   bool per_sample;
};

void shape_bare(struct test *t, const void *data);
void shape_depth_emulation(struct test *t, const void *data);
void shape_whole_shader(struct test *t, const void *data);
void shape_local_storage(struct test *t, const void *data);
void shape_sorted_list(struct test *t, const void *data);
void shape_a_buffer(struct test *t, const void *data);
void shape_free_form(struct test *t, const void *data);
void shape_work_after_end(struct test *t, const void *data);

extern const struct test_case shape_cases[]; /* ends with an empty entry */

#endif
