/* SPDX-License-Identifier: MIT */

/* The programs of a fetch case. */

#ifndef SHADERS_H
#define SHADERS_H

#include "cases/serial/setup.h"

enum fetch_source {
   SOURCE_FETCH,
   SOURCE_COPY,
   SOURCE_NONE, /* an ordinary draw */
};

GLuint fetch_program(struct test *t, const struct setup *setup, enum fetch_source source);
/* 0 if the setup has no use for one. */
GLuint fetch_ordinary_program(struct test *t, const struct setup *setup);

#endif
