/* SPDX-License-Identifier: MIT */

/* What a fetching shader is told of the draw: a state that it is compiled for, and a constant
 * buffer.
 */

#ifndef SI_FETCH_BLOCK_H
#define SI_FETCH_BLOCK_H

#include <stdint.h>

#include "pipe/p_state.h"

enum si_fetch_surface {
   SI_FETCH_DEPTH = PIPE_MAX_COLOR_BUFS,
   SI_FETCH_STENCIL,
   SI_FETCH_SURFACES,
};

#define SI_FETCH_COLORS BITFIELD_MASK(PIPE_MAX_COLOR_BUFS)

enum si_fetch_type {
   SI_FETCH_FLOAT,
   SI_FETCH_UNORM,
   SI_FETCH_SNORM,
   SI_FETCH_UINT,
   SI_FETCH_SINT,
};

struct si_fetch_equation {
   uint8_t func, src_factor, dst_factor;
};

struct si_fetch_target {
   uint8_t type, srgb, colormask;
   uint8_t blend;
   struct si_fetch_equation rgb, alpha;
   uint8_t advanced_func;
   uint8_t logic, logic_func;
   uint8_t bits[4]; /* only with a logic operation, or for SNORM */
};

struct si_fetch_face {
   uint8_t func, fail_op, zfail_op, zpass_op;
};

/* What is without effect is 0. */
struct si_fetch_state {
   uint16_t surfaces, one_dimensional; /* masks */
   uint8_t layered;                    /* some surface is not of a plain 2D texture */
   uint8_t shaded_samples;             /* if each has an invocation of its own */
   uint8_t further_samples;            /* that an invocation stands for, without multisampling */
   uint8_t tests_early;                /* the shader does so itself, ahead of its own code */
   uint8_t kills;                      /* what fails, since a query is counting */
   uint8_t clamp_color, alpha_to_coverage, alpha_to_one, alpha_test, alpha_func;
   struct si_fetch_target targets[PIPE_MAX_COLOR_BUFS];

   uint8_t depth_bits; /* 32 is a float */
   uint8_t depth_test, depth_func, depth_write, depth_bounds, many_viewports;
   uint8_t stencil_test, stencil_write;
   struct si_fetch_face faces[2];
};

struct si_fetch_values {
   /* For the main part, which knows no state. */
   uint32_t multisampled, clamp_color, smooth_points, smooth_edges;

   float blend_color[4];
   float alpha_reference;
   float depth_ranges[PIPE_MAX_VIEWPORTS][2], depth_bounds[2];
   struct {
      uint32_t reference, value_mask, write_mask;
   } stencil[2];
};

struct si_fetch_view {
   /* Stores cannot encode sRGB, and the numbers of SNORM and depth do not keep all bits. */
   uint32_t raw[8], decoded[8];
   uint32_t first_layer, further_layers;
};

struct si_fetch_block {
   struct si_fetch_values values;
   struct si_fetch_view views[SI_FETCH_SURFACES];
};

#endif
