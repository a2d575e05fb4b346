/* SPDX-License-Identifier: MIT */

/* What a fetching shader is told of the draw: one constant buffer, all of whose fields are dwords.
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

enum si_fetch_shape {
   SI_FETCH_UNUSED,
   SI_FETCH_2D,
   SI_FETCH_1D,
   SI_FETCH_MULTISAMPLED,
};

enum si_fetch_type {
   SI_FETCH_FLOAT,
   SI_FETCH_UNORM,
   SI_FETCH_SNORM,
   SI_FETCH_UINT,
   SI_FETCH_SINT,
};

struct si_fetch_equation {
   uint32_t func, src_factor, dst_factor;
};

struct si_fetch_target {
   uint32_t type, srgb, colormask;
   uint32_t blend;
   struct si_fetch_equation equations[2]; /* for RGB, and for alpha */
   uint32_t logic;
   uint32_t bits[4]; /* only with a logic operation, or for SNORM */
};

struct si_fetch_face {
   uint32_t func, fail_op, zfail_op, zpass_op;
};

/* A variant in the background has all of this as constants. What is without effect is 0. */
struct si_fetch_state {
   uint32_t shapes[SI_FETCH_SURFACES];
   uint32_t layered;         /* some surface is not of a plain 2D texture */
   uint32_t shaded_samples;  /* if each has an invocation of its own */
   uint32_t further_samples; /* that an invocation stands for, with multisampling disabled */
   uint32_t kills;           /* what fails, since a query is counting */
   uint32_t clamp_color, alpha_to_coverage, alpha_to_one, alpha_test, alpha_func;
   uint32_t logic_func;
   uint32_t last_target;
   struct si_fetch_target targets[PIPE_MAX_COLOR_BUFS];

   uint32_t depth_bits; /* 32 is a float */
   uint32_t depth_test, depth_func, depth_write, depth_bounds, many_viewports;
   uint32_t stencil_write;
   struct si_fetch_face faces[2];
};

struct si_fetch_values {
   float blend_color[4];
   float alpha_reference;
   float depth_ranges[PIPE_MAX_VIEWPORTS][2], depth_bounds[2];
   struct {
      uint32_t reference, value_mask, write_mask;
   } stencil[2];
};

struct si_fetch_view {
   uint32_t descriptor[8];
   uint32_t first_layer, further_layers;
};

struct si_fetch_block {
   struct si_fetch_state state;
   struct si_fetch_values values;
   struct si_fetch_view views[SI_FETCH_SURFACES];
};

#endif
