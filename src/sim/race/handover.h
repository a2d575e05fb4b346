/* SPDX-License-Identifier: MIT */

/* Data that one workgroup hands to another through memory: it finishes with the data and signals at
 * some address, and the other sees that signal before it starts. A pixel wave is a group of one. */

#ifndef SIM_RACE_HANDOVER_H
#define SIM_RACE_HANDOVER_H

#include "race/actor.h"

void race_release(const struct race_event *signal, uint64_t address);
void race_acquire(const struct race_event *event, uint64_t address);

bool race_is_handed_over(const struct race_event *from, const struct race_event *to);

/* The group makes no further access. */
void race_forget_acquired(struct race_actor *leader);

#endif
