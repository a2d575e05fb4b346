/* SPDX-License-Identifier: MIT */

#include "state/draw.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "chip/chip.h"

/* No register names the ring of the hull shader's outputs. It shares the buffer of the factors. */
static void
find_rings(struct race_work *work, const struct geometry_state *g)
{
   work->rings[0].start = g->ring & VM_ADDRESS_MASK;
   work->rings[0].end = work->rings[0].start + g->ring_size;
   if (g->tessellation.enabled)
      vm_extent(g->tessellation.factors, &work->rings[1].start, &work->rings[1].end);
}

struct draw *
draw_decode(void)
{
   struct draw *draw = draw_ref(sim_alloc(sizeof(*draw)));

   draw->counted = statistics.running;
   draw->work = race_work_begin();
   geometry_decode(&draw->geometry);
   if (draw->work)
      find_rings(draw->work, &draw->geometry);
   raster_decode(&draw->raster);
   if (draw->raster.discard)
      return draw;

   color_decode(&draw->color);
   depth_decode(&draw->depth);
   pops_decode(&draw->pops, draw->raster.samples, draw->depth.samples);
   if (draw->pops.enabled && chip.other_reading[READING_POPS_KEEPS_ORDER])
      draw->raster.out_of_order = false;
   pixel_decode(&draw->pixel, &draw->depth, draw->raster.samples,
                draw->color.count || draw->pops.enabled);
   draw->depth.early |= !draw->pixel.runs;
   return draw;
}

void
draw_unref(struct draw *draw)
{
   if (--draw->references == 0) {
      race_work_unref(draw->work);
      free(draw);
   }
}
