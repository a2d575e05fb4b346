/* SPDX-License-Identifier: MIT */

/* Draws and dispatches, and what the command processor had waited for when it issued each. */

#ifndef SIM_RACE_WORK_H
#define SIM_RACE_WORK_H

#include "race/names.h"

/* What can be waited for by itself. The first three are enum stage's. */
enum race_source {
   RACE_VERTEX,
   RACE_PIXEL,
   RACE_COMPUTE,
   RACE_COLOR,
   RACE_PACKET,
};

#define RACE_DRAWS (BITFIELD_BIT(RACE_VERTEX) | BITFIELD_BIT(RACE_PIXEL))
#define RACE_CACHES 3 /* the bits of enum cache_kind */

/* For each source, the last work whose accesses are over, and whose old data has left each cache.
 */
struct race_knowledge {
   uint64_t finished[RACE_PACKET];
   uint64_t visible[RACE_CACHES][RACE_PACKET];
};

struct race_work {
   unsigned references;
   uint64_t serial;
   struct race_knowledge known;
   struct race_names *names;

   /* Memory through which the hardware itself hands data from stage to stage. */
   struct {
      uint64_t start, end;
   } rings[2];
};

extern bool race_checking;

/* Gives NULL unless races are checked. */
struct race_work *race_work_begin(void);
struct race_work *race_work_latest(void); /* without a reference */
void race_work_unref(struct race_work *work);

/* All work so far has finished in `sources`, and then `caches` are invalidated. */
void race_note_barrier(unsigned sources, unsigned caches);

/* The same at the end of the pipeline, which counts only once a packet has waited for it. */
void race_promise_barrier(unsigned sources, unsigned caches);
void race_await_promises(void);

#endif
