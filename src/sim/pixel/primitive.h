/* SPDX-License-Identifier: MIT */

/* A primitive on its way to the pixel waves. */

#ifndef SIM_PIXEL_PRIMITIVE_H
#define SIM_PIXEL_PRIMITIVE_H

#include "backend/fragments.h"

struct vertex {
   union {
      float positions[5][4];
      uint32_t position_bits[5][4];
   };
   uint32_t parameters[MAX_PARAMETERS][4];
};

struct primitive {
   struct draw *draw;
   unsigned corner_count;
   const struct vertex *corners[3], *provoking;
   const struct vertex *own; /* the exports of the thread with the primitive's number */
   const struct viewport *viewport;
   uint64_t serial;

   /* Of a stippled line: the pixel at `c` along its major axis is number first + step * c. */
   struct {
      int axis, step, first;
   } stipple;
   struct gradients gradients;
};

#endif
