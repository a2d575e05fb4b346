/* SPDX-License-Identifier: MIT */

/* The programs of a fetch case. */

#ifndef SHADERS_H
#define SHADERS_H

#include "cases/fetch/color_formats.h"
#include "cases/fetch/setup.h"

enum fetch_source {
   SOURCE_FETCH,
   SOURCE_COPY,
   SOURCE_NONE, /* an ordinary draw */
};

GLuint fetch_program(struct test *t, const struct fetch_setup *setup, enum fetch_source source);

/* Whether no rounding comes into a target of this format. */
bool fetch_is_exact(const struct fetch_setup *setup, const struct format *format);

const char *fetch_shader_header(struct test *t, const struct fetch_setup *setup);
const char *fetch_sampler_type(struct test *t, const struct fetch_setup *setup, const char *prefix);

#endif
