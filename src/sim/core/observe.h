/* SPDX-License-Identifier: MIT */

/* Tells the race checker what waves do. These are only for waves that have an actor. */

#ifndef SIM_CORE_OBSERVE_H
#define SIM_CORE_OBSERVE_H

#include "core/access.h"

/* Gives the waves of a group their actors. */
void observe_launch(struct race_work *work, struct wave **waves, unsigned count);
void observe_release(struct wave *w);

/* An access is described as it is issued, and checked as it takes effect. */
void observe_issue(struct wave *w, struct access *access);
void observe_lanes(const struct wave *w, const struct access *access);

#endif
