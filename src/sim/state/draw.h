/* SPDX-License-Identifier: MIT */

/* The state of one draw, decoded from the registers when the draw is issued. It outlives later
 * register writes, since draws overlap. */

#ifndef SIM_STATE_DRAW_H
#define SIM_STATE_DRAW_H

#include "core/statistics.h"
#include "state/color_state.h"
#include "state/depth_state.h"
#include "state/geometry_state.h"
#include "state/pixel_state.h"
#include "state/pops_state.h"
#include "state/raster_state.h"

struct draw {
   unsigned references;
   bool counted; /* in the pipeline statistics */
   struct race_work *work;
   struct geometry_state geometry;
   struct raster_state raster;
   struct pixel_state pixel;
   struct pops_state pops;
   struct depth_state depth;
   struct color_state color;
};

/* Returns it with one reference. Stops the run on state that is wrong or not modelled. */
struct draw *draw_decode(void);
void draw_unref(struct draw *draw);

static inline void
draw_count(const struct draw *draw, enum statistic statistic, uint64_t amount)
{
   statistics.counts[statistic] += draw->counted ? amount : 0;
}

static inline struct draw *
draw_ref(struct draw *draw)
{
   draw->references++;
   return draw;
}

#endif
