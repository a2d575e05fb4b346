/* SPDX-License-Identifier: MIT */

/* The pixel shader's registers. */

#ifndef SIM_STATE_PIXEL_STATE_H
#define SIM_STATE_PIXEL_STATE_H

#include "core/shader_setup.h"
#include "state/depth_state.h"

/* The bits of SPI_PS_INPUT_ENA, in register order. */
enum input {
   PERSP_SAMPLE,
   PERSP_CENTER,
   PERSP_CENTROID,
   PULL_MODEL,
   LINEAR_SAMPLE,
   LINEAR_CENTER,
   LINEAR_CENTROID,
   LINE_STIPPLE,
   POS_X,
   POS_Y,
   POS_Z,
   POS_W,
   FRONT_FACE,
   ANCILLARY,
   SAMPLE_COVERAGE,
   POS_FIXED,
   INPUT_COUNT,
};

/* The values of POS_FLOAT_LOCATION. */
enum location {
   AT_CENTER,
   AT_CENTROID,
   AT_SAMPLE
};

enum {
   SPRITE_0,
   SPRITE_1,
   SPRITE_S,
   SPRITE_T
};

struct pixel_state {
   struct shader_setup shader;
   bool runs;
   unsigned iterations; /* invocations of a fully covered pixel */
   unsigned inputs_placed, inputs_enabled;
   unsigned position_location;
   bool position_at_corner, face_is_integer, coverage_after_depth;
   bool has_export_space;

   unsigned parameter_count;
   struct parameter_source {
      int index; /* -1 for a constant */
      uint8_t constant;
      bool flat, sprite, per_primitive;
      bool halves;    /* each channel holds two 16-bit values */
      bool generated; /* the point coordinates, in z and w */
   } parameters[MAX_PARAMETERS];
   uint8_t sprite_selects[4];
   bool sprite_flipped;
};

/* `has_consumer` says whether the colour block or POPS needs the shader to run. */
void pixel_decode(struct pixel_state *ps, const struct depth_state *d, unsigned samples,
                  bool has_consumer);

#endif
