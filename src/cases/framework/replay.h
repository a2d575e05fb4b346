/* SPDX-License-Identifier: MIT */

/* The CPU's side of a draw: a rasterizer that runs the shader's twin in primitive order. */

#ifndef REPLAY_H
#define REPLAY_H

#include "cases/framework/program.h"

void replay_triangle(struct test *t, const struct program *program, const struct vertex v[3]);

/* The twin of an additive output, which reaches every covered sample. */
void replay_add_color(const struct invocation *in, uint32_t value);

#endif
