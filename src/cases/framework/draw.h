/* SPDX-License-Identifier: MIT */

/* Draw state, and draws. */

#ifndef DRAW_H
#define DRAW_H

#include "cases/framework/program.h"
#include "cases/framework/replay.h"
#include "cases/framework/scene.h"

/* Moves to the first or second context, which share objects. The case must set a target again. */
void draw_switch_context(struct test *t, unsigned index);
void draw_set_target(struct test *t, struct target target);
void draw_enable(GLenum capability, bool enable);
void draw_set_multisample(struct test *t, bool enable, bool sample_shading);
/* Blends by adding, which keeps small integers in a float target exact. */
void draw_set_additive(bool enable);
/* Draws on the GPU alone. */
void draw_vertices(struct test *t, const struct program *program, GLenum mode, unsigned first,
                   unsigned count);
/* Draws on the GPU and replays on the CPU. */
void draw(struct test *t, const struct program *program, struct range triangles);

#endif
