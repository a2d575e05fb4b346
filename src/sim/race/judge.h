/* SPDX-License-Identifier: MIT */

/* Whether anything orders two accesses to the same bytes. When they happened does not matter, but
 * for a hand-over through memory. */

#ifndef SIM_RACE_JUDGE_H
#define SIM_RACE_JUDGE_H

#include "race/actor.h"

/* The more particular causes come first. */
enum race_cause {
   RACE_NONE,
   RACE_OTHER_PIXEL,
   RACE_OTHER_LAYER,
   RACE_NO_SECTION,
   RACE_OUTSIDE_SECTION,
   RACE_OTHER_SAMPLE,
   RACE_INVOCATIONS, /* that are not both fragments */
   RACE_FEEDBACK,    /* with the colour that the call itself draws */
   RACE_STALE,       /* ordered within a call or by sections, but read through a cache */
   RACE_NO_BARRIER,
   RACE_STALE_AFTER_BARRIER,

   /* These are safe with the commands at hand, but OpenGL does not promise that. */
   RACE_WRONG_BIT,
   RACE_INCOHERENT, /* only a warning */
};

/* Whether `first` is sure to be over before `second` starts. */
bool race_precedes(race_mark first, race_mark second);

/* One of the two writes, and they are not both atomic. Puts them into the order of their issue. */
enum race_cause race_judge(race_mark pair[2], uint64_t address);

/* Whether they are by fragments of one pixel. */
bool race_overlap(race_mark first, race_mark second);

#endif
