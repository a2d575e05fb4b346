/* SPDX-License-Identifier: MIT */

/* Memory accesses in flight.
 *
 * An access takes effect either at once or as late as the wait counters allow, by seed, and its
 * result reaches the registers only when a wait demands it. One wave's accesses to the same
 * memory keep their order; nothing else does.
 */

#ifndef SIM_CORE_IN_FLIGHT_H
#define SIM_CORE_IN_FLIGHT_H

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

#endif
