/* SPDX-License-Identifier: MIT */

/* The colour block's registers. */

#ifndef SIM_STATE_COLOR_STATE_H
#define SIM_STATE_COLOR_STATE_H

#include "surface/texel.h"

#define MAX_TARGETS 8
#define LOGIC_COPY 0xcc

enum export_format {
   FORMAT_ZERO,
   FORMAT_32_R,
   FORMAT_32_GR,
   FORMAT_32_AR,
   FORMAT_FP16,
   FORMAT_UNORM16,
   FORMAT_SNORM16,
   FORMAT_UINT16,
   FORMAT_SINT16,
};

/* As numbered up to GFX10.3. Each but the saturating one is followed by its complement. */
enum blend_factor {
   FACTOR_ZERO = 0,
   FACTOR_SRC_COLOR = 2,
   FACTOR_SRC_ALPHA = 4,
   FACTOR_DST_ALPHA = 6,
   FACTOR_DST_COLOR = 8,
   FACTOR_SATURATE = 10,
   FACTOR_CONSTANT_COLOR = 13,
   FACTOR_SRC1_COLOR = 15,
   FACTOR_SRC1_ALPHA = 17,
   FACTOR_CONSTANT_ALPHA = 19,
};

enum {
   COMBINE_ADD,
   COMBINE_SUBTRACT,
   COMBINE_MIN,
   COMBINE_MAX
};

struct color_target {
   struct plane plane;
   struct plane fmask; /* empty without */
   struct format format;
   unsigned first_slice, last_slice;
   unsigned export_index, export_format;
   unsigned write_mask;
   uint32_t writable[4];  /* that mask as bits of a texel */
   uint8_t components[4]; /* which of RGBA each channel in memory holds */
   bool clamp, opaque;
   bool blend, dual_source;
   uint8_t source[2], destination[2], combine[2]; /* by colour, alpha */
   uint8_t logic;
   bool replaces; /* what was stored has no part in the result */
};

/* A draw that writes no colour, but changes how the first target's is stored. */
enum color_pass {
   PASS_NONE,
   PASS_ELIMINATE_CLEAR,
   PASS_DECOMPRESS_FMASK,
   PASS_DECOMPRESS_ALL,
};

struct color_state {
   enum color_pass pass;
   unsigned count;
   struct color_target targets[MAX_TARGETS];
   unsigned export_formats;
   float constant[4];
};

void color_decode(struct color_state *c);

#endif
