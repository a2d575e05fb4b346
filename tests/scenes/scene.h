/* SPDX-License-Identifier: MIT */

/* Small programs whose right value follows from a text of OpenGL. Each has a new compatibility
 * context, with a cleared RGBA8 target and a depth buffer bound.
 */

#ifndef SCENES_SCENE_H
#define SCENES_SCENE_H

#include "cases/framework/context.h"

#define SIZE 16

#define EXTENSION(name) "#extension GL_" #name " : require\n"
#define GLSL "#version 450 compatibility\n"

struct example {
   const char *name;
   void (*run)(struct test *t);
};

/* Each ends with an empty entry. */
extern const struct example advanced_scenes[], fetch_scenes[], shader_scenes[], state_scenes[];

GLuint new_texture(GLenum format, unsigned samples);
/* Binds a framebuffer of them, either of which may be 0. */
GLuint attach(GLuint color, GLuint depth);
/* Binds a new one, cleared to this grey and to a depth of 1. */
GLuint new_target(GLenum format, unsigned samples, float grey);
/* Without a vertex shader, it is the fixed function. */
void use_program(struct test *t, const char *vertex, const char *fragment);
/* A storage buffer of 4096 words that all hold the value. */
GLuint new_buffer(unsigned binding, uint32_t value);
/* Keeps the left four of every eight pixels, and turns the depth test on. */
void stipple_left_halves(void);
/* Covers the target with one triangle. */
void fill(void);
/* Covers a part of the middle pixel, with GL_POLYGON_SMOOTH or GL_POINT_SMOOTH. */
void draw_smooth(GLenum what);

/* After a resolve. The channel is a format of glReadPixels. */
float value_at(int x, int y, GLenum channel);
void expect_at(struct test *t, int x, int y, GLenum channel, float value);
#define expect(t, channel, value) expect_at(t, 8, 8, channel, value)
void expect_word(struct test *t, GLuint buffer, uint32_t value);

#endif
