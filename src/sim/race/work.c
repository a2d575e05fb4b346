/* SPDX-License-Identifier: MIT */

#include "race/work.h"

#include <stdlib.h>

#include "util/bitscan.h"

#include "base/alloc.h"

bool race_checking;

static uint64_t last_serial;
static struct race_work *latest;
static struct race_knowledge known, promised;

struct race_work *
race_work_begin(void)
{
   if (!race_checking)
      return NULL;

   struct race_work *work = sim_alloc(sizeof(*work));
   *work = (struct race_work){1, ++last_serial, known, race_names_get()};
   return latest = work;
}

struct race_work *
race_work_latest(void)
{
   return latest;
}

void
race_work_unref(struct race_work *work)
{
   if (work && --work->references == 0) {
      race_names_unref(work->names);
      free(work);
   }
}

static void
learn(struct race_knowledge *k, unsigned sources, unsigned caches)
{
   u_foreach_bit (source, sources)
      k->finished[source] = last_serial;
   u_foreach_bit (cache, caches)
      memcpy(k->visible[cache], k->finished, sizeof(k->finished));
}

void
race_note_barrier(unsigned sources, unsigned caches)
{
   learn(&known, sources, caches);
   for (unsigned source = 0; source < RACE_PACKET; source++) {
      promised.finished[source] = MAX2(promised.finished[source], known.finished[source]);
      for (unsigned c = 0; c < RACE_CACHES; c++)
         promised.visible[c][source] = MAX2(promised.visible[c][source], known.visible[c][source]);
   }
}

void
race_promise_barrier(unsigned sources, unsigned caches)
{
   learn(&promised, sources, caches);
}

void
race_await_promises(void)
{
   known = promised;
}
