/* SPDX-License-Identifier: MIT */

/* The framebuffer, the state and the calls of a case that is its own reference.
 *
 * Such a case draws its triangles twice: at once, and then one at a time, with barriers and a
 * shader that has no interlock calls. Where the first fetches, the second samples a copy that is
 * made before each triangle, and leaves the rest to the colour and depth blocks. So the reference
 * shares nothing with the way that a driver orders or fetches.
 */

#ifndef SETUP_H
#define SETUP_H

#include "cases/framework/context.h"

#define MAX_TARGETS 8
#define TRIANGLES 12

enum place {
   PLACE_PLAIN,
   PLACE_LAYER,
   PLACE_VIEW,    /* of a layer of a texture that has another format */
   PLACE_LAYERED, /* two layers, which the triangles choose */
   PLACE_LEVEL,
   PLACE_SLICE, /* of a 3D texture */
   PLACE_FACE,
   PLACE_1D,
   PLACE_WINDOW,
};

enum setup_flag {
   /* In fetch.frag */
   WITH_DISCARD = 1 << 0,
   WITH_DEPTH_OUT = 1 << 1,
   WITH_STENCIL_OUT = 1 << 2,
   WITH_MASK_OUT = 1 << 3,
   WITH_EARLY_TESTS = 1 << 4,
   WITH_ATOMIC = 1 << 5,
   WITH_INTERLOCK = 1 << 6,
   WITH_DUAL = 1 << 7,
   WITH_NON_COHERENT = 1 << 8,
   WITH_GL_COLOR = 1 << 9,   /* two-sided; needs the compatibility profile */
   WITH_VIEWPORTS = 1 << 10, /* depths are clamped to two ranges, which the triangles choose */
   WITH_ALPHA_TO_COVERAGE = 1 << 11,
   WITH_MULTISAMPLE_OFF = 1 << 12,
   WITH_DEPTH_IN = 1 << 13,
   WITH_STENCIL_IN = 1 << 14,
   WITH_NO_COLOR_IN = 1 << 15,

   WITH_QUERY = 1 << 16,
   WITH_SAMPLE_SHADING = 1 << 17,
   WITH_SLOPES = 1 << 18,     /* depths vary over a triangle */
   WITH_DEPTH_PASS = 1 << 19, /* by an ordinary draw */
   WITH_OFFSET = 1 << 20,

   /* After every third triangle */
   THEN_NOTHING = 1 << 21,
   THEN_DRAW = 1 << 22,
   THEN_CLEAR = 1 << 23,
   THEN_BLIT = 1 << 24,
   THEN_SAMPLE = 1 << 25,
   THEN_FLUSH = 1 << 26,
   THEN_SHARE = 1 << 27,    /* another context draws to the same textures */
   THEN_VIEWPORT = 1 << 28, /* another one, with its scissor */
   THEN_LEGACY = 1 << 29,   /* fixed function draws between glPushAttrib and glPopAttrib */
};

struct equation {
   GLenum mode, source, destination;
};

struct stencil {
   GLenum func, fail, depth_fail, pass;
};

/* What may change between draws. What is 0 is off. */
struct state {
   struct equation blend[2]; /* for RGB, and for alpha */
   GLenum advanced, logic;
   uint32_t masked; /* four bits for each target */

   GLenum depth_func;
   bool keep_depth;
   struct stencil stencil[2];

   /* These need the compatibility profile. */
   GLenum alpha_func;
   bool stipple, clamp;

   const struct state *next; /* after the next three triangles */
};

struct setup {
   GLenum formats[MAX_TARGETS];
   unsigned flags, samples;
   enum place place;
   GLenum depth_format;
   struct state state;
   unsigned width, height; /* if not the test's size */
};

/* Picks a format, a shader's flags and all the rest. */
void setup_pick(struct test *t, struct setup *setup);

/* Picks state and calls that suit the formats and the flags. It keeps whether there is blending or
 * a logic operation. If `exact`, a source alpha of 0 or 1 leaves nothing to round.
 */
void setup_vary(struct test *t, struct setup *setup, bool exact);

#endif
