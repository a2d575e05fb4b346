/* SPDX-License-Identifier: MIT */

/* Memory accesses in flight.
 *
 * An access takes effect either at once or as late as the wait counters allow, by seed, and its
 * result reaches the registers only when a wait demands it. One wave's accesses to the same
 * memory keep their order; nothing else does.
 */

#ifndef SIM_CORE_IN_FLIGHT_H
#define SIM_CORE_IN_FLIGHT_H

#include "core/access.h"

/* The caller fills in bytes[] and address[] for every lane, and data[] unless it is a load; or else
 * fetch, low and high. */
struct access *access_create(enum access_kind kind, enum counter counter, uint64_t lanes);
void access_issue(struct wave *w, struct access *access, unsigned latency);

/* Counts an operation that has already taken effect. */
void access_count(struct wave *w, enum counter counter, unsigned latency);

/* Completes all but the newest limits[counter]. If that takes time, moves the wave's clock on and
 * returns false, to be called again then. */
bool access_wait(struct wave *w, const uint8_t limits[COUNTER_COUNT]);
#define WAIT_NONE 0xff

/* Whether a store or an atomic that was issued from that instruction on has not been waited for. */
bool access_has_writes_since(const struct wave *w, uint64_t instruction);

/* Lets what has been under way for too long take effect. */
void access_expire(struct wave *w);
/* Makes acknowledged stores visible. */
void access_publish(struct wave *w);
/* When the last access will have taken effect, and making it so. */
uint64_t access_latest(const struct wave *w);
void access_drain(struct wave *w);

/* Fills in data[] from the registers, in the access's format if it is formatted. A component that
 * is left out is 0, or else the first one given. */
void access_gather(const struct wave *w, struct access *access, unsigned first_vgpr, unsigned dmask,
                   bool repeat_first);

/* The counter that stands for this one on the chip. */
enum counter access_real_counter(enum counter counter);

#endif
