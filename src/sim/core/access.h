/* SPDX-License-Identifier: MIT */

/* One memory instruction of a wave. */

#ifndef SIM_CORE_ACCESS_H
#define SIM_CORE_ACCESS_H

#include "core/wave.h"
#include "surface/texel.h"

enum access_kind {
   ACCESS_LOAD,
   ACCESS_STORE,
   ACCESS_ATOMIC
};

/* Where a 16-bit or smaller result goes. */
enum access_half {
   HALF_NONE,
   HALF_LOW,
   HALF_HIGH
};

struct access {
   struct list_head link;
   enum access_kind kind;
   enum counter counter;
   uint64_t instruction; /* how many the wave had run */
   uint64_t ready_at, latest_at;
   uint64_t low, high; /* the addresses that it spans */
   bool performed;
   bool acknowledged; /* counted as done, but not yet visible outside the wave */

   /* In place of the addresses below: fills in data[], and frees the work. */
   void (*fetch)(struct access *access);
   void *work;

   struct race_event *event; /* NULL unless it is checked for races */
   uint64_t observed_lanes;

   uint8_t atomic;
   struct cache_policy policy;
   bool is_image, is_sampled;
   bool is_private;       /* to scratch memory */
   bool scalar;           /* through the scalar cache; a lane is a dword */
   unsigned dword_stride; /* between a lane's dwords in swizzled memory; 0 if they are adjacent */

   /* From data to registers. */
   uint64_t lanes;
   unsigned destination;
   unsigned dmask; /* the components that have a register; 0 for no result */
   struct format format;
   bool formatted, d16;
   unsigned swizzle;
   unsigned signed_bits; /* sign-extend from this width */
   enum access_half half;

   uint8_t bytes[MAX_LANES]; /* 0 for a lane that is out of bounds */
   uint64_t address[MAX_LANES];
   uint32_t data[MAX_LANES][4];
   struct texel_place places[MAX_LANES]; /* of an image, with the same addresses */
};

#endif
