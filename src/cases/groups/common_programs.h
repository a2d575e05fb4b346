/* SPDX-License-Identifier: MIT */

/* Small programs and objects that several cases use. */

#ifndef COMMON_PROGRAMS_H
#define COMMON_PROGRAMS_H

#include "cases/framework/draw.h"

/* fill.frag and fold.frag, for the grid named "surface". */
const struct program *create_fill_program(struct test *t, const struct grid *surface);
const struct program *create_fold_program(struct test *t, const struct grid *surface);
void fold_twin(const struct invocation *in);

/* A zeroed atomic counter at binding 0. */
GLuint create_counter(void);

#endif
