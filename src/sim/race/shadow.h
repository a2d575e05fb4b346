/* SPDX-License-Identifier: MIT */

/* For every byte that a submission touches: its last store, its last atomic and two of its loads.
 */

#ifndef SIM_RACE_SHADOW_H
#define SIM_RACE_SHADOW_H

#include "race/actor.h"

/* Checks one lane's access against those, and adds it to them. A store may give its data. */
void race_touch(struct race_event *event, unsigned lane, uint64_t address, unsigned bytes,
                const void *data, struct race_texel texel);

/* For the command processor, whose access is over before any later work starts. */
void race_touch_by_packet(enum race_kind kind, uint64_t address, uint64_t bytes);

/* The chip is idle, and its caches are empty. */
void race_forget_all(void);

#endif
