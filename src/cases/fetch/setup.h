/* SPDX-License-Identifier: MIT */

/* A case of framebuffer fetch or advanced blending.
 *
 * It draws its triangles twice: at once, and for reference one at a time with a shader that does
 * not fetch, but samples a copy that is made before each. The colour and depth blocks do the rest
 * of the reference, so it shares nothing with the way that a driver fetches.
 */

#ifndef SETUP_H
#define SETUP_H

#include "cases/framework/context.h"

#define MAX_TARGETS 8

enum fetch_place {
   PLACE_PLAIN,
   PLACE_LEVEL,
   PLACE_LAYER,
   PLACE_LAYERED, /* two layers, which the triangles choose */
   PLACE_SLICE,   /* of a 3D texture */
   PLACE_FACE,
   PLACE_1D,
   PLACE_WINDOW,
};

enum fetch_flag {
   /* In the shader */
   FETCH_DISCARD = 1 << 0,
   FETCH_DEPTH_OUT = 1 << 1,
   FETCH_STENCIL_OUT = 1 << 2,
   FETCH_MASK_OUT = 1 << 3,
   FETCH_EARLY_TESTS = 1 << 4,
   FETCH_ATOMIC = 1 << 5,
   FETCH_INTERLOCK = 1 << 6,
   FETCH_DUAL = 1 << 7,
   FETCH_NON_COHERENT = 1 << 8,

   /* State */
   FETCH_ALPHA_TEST = 1 << 9, /* needs the compatibility profile */
   FETCH_ALPHA_TO_COVERAGE = 1 << 10,
   FETCH_QUERY = 1 << 11,
   FETCH_KEEP_DEPTH = 1 << 12,
   FETCH_MULTISAMPLE_OFF = 1 << 13,
   FETCH_SLOPED = 1 << 14, /* depths vary over a triangle, and an ordinary draw lays them first */
   FETCH_VIEWPORTS = 1 << 15, /* depths are clamped to two ranges, which the triangles choose */

   /* After every third triangle */
   FETCH_THEN_NOTHING = 1 << 16,
   FETCH_THEN_DRAW = 1 << 17,
   FETCH_THEN_CLEAR = 1 << 18,
   FETCH_THEN_BLIT = 1 << 19,
   FETCH_THEN_SAMPLE = 1 << 20,
   FETCH_THEN_SWAP_FACTORS = 1 << 21,
   FETCH_THEN_FLUSH = 1 << 22,
};

struct fetch_equation {
   GLenum mode, source, destination;
};

struct fetch_stencil {
   GLenum func, fail, depth_fail, pass;
};

/* What is 0 is off. */
struct fetch_setup {
   GLenum formats[MAX_TARGETS];
   unsigned flags, samples;
   enum fetch_place place;

   GLenum depth_format, depth_func;
   struct fetch_stencil stencil[2];

   struct fetch_equation blend[2]; /* for RGB, and for alpha */
   GLenum advanced, logic;
   uint32_t masked; /* four bits for each target */
};

#endif
