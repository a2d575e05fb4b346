/* SPDX-License-Identifier: MIT */

/* The counters of pipeline statistics and primitive queries. */

#ifndef SIM_CORE_STATISTICS_H
#define SIM_CORE_STATISTICS_H

#include <stdbool.h>
#include <stdint.h>

/* In the order in which the hardware writes them out. */
enum statistic {
   STAT_PIXELS,
   STAT_CLIPPED_PRIMITIVES,
   STAT_CLIPPER_INPUTS,
   STAT_VERTEX_INVOCATIONS,
   STAT_GEOMETRY_INVOCATIONS,
   STAT_GEOMETRY_PRIMITIVES,
   STAT_INPUT_PRIMITIVES,
   STAT_INPUT_VERTICES,
   STAT_PATCHES,
   STAT_DOMAIN_INVOCATIONS,
   STAT_COMPUTE_INVOCATIONS,
   STAT_COUNT,
};

#define MAX_STREAMS 4

extern struct statistics {
   bool running; /* work counts if this held when it was issued */
   uint64_t counts[STAT_COUNT];
   struct {
      uint64_t needed, written;
   } streams[MAX_STREAMS];
} statistics;

#endif
