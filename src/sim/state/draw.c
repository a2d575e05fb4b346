/* SPDX-License-Identifier: MIT */

#include "state/draw.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "chip/chip.h"

struct draw *
draw_decode(void)
{
   struct draw *draw = draw_ref(sim_alloc(sizeof(*draw)));

   draw->counted = statistics.running;
   geometry_decode(&draw->geometry);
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
   if (--draw->references == 0)
      free(draw);
}
