/* SPDX-License-Identifier: MIT */

/* Small programs and objects that several cases use. */

#ifndef HELPERS_H
#define HELPERS_H

#include "case.h"

/* fill.frag and fold.frag, for the plane named "surface". */
const struct program *create_fill_program(struct test *t, const struct plane *surface);
const struct program *create_fold_program(struct test *t, const struct plane *surface);
void fold_twin(const struct invocation *in);

/* A zeroed atomic counter at binding 0. */
GLuint create_counter(void);

#endif
