/* SPDX-License-Identifier: MIT */

#include "backend/fmask.h"

#include "util/u_math.h"

#include "state/raster_state.h"

static void
give_each_sample_its_own(struct texel_port *port, const struct color_target *t, uint32_t x,
                         uint32_t y, uint32_t slice, uint32_t fmask)
{
   const unsigned bits = t->fmask.compression.format.bits[0], count = t->plane.surface.samples;
   struct texel_place places[MAX_SAMPLES];
   uint32_t fragments[MAX_SAMPLES][4];

   for (unsigned i = 0; i < count; i++) {
      places[i] = texel_locate(&t->plane, x, y, slice, i);
      texel_load(port, &places[i], fragments[i], t->format.bytes);
   }
   for (unsigned i = 0; i < count; i++)
      texel_store(port, &places[i], fragments[(fmask >> i * bits) % count], t->format.bytes);
}

unsigned
fmask_prepare_write(struct texel_port *color_port, struct texel_port *fmask_port,
                    const struct color_target *t, uint32_t x, uint32_t y, uint32_t slice,
                    unsigned samples)
{
   const unsigned count = t->plane.surface.samples;
   const unsigned bytes = MIN2(t->fmask.compression.format.bytes, sizeof(uint32_t));
   const uint32_t identity = count == 2 ? 0x2 : count == 4 ? 0xe4 : 0x76543210;
   const struct texel_place place = texel_locate(&t->fmask, x, y, slice, 0);
   uint32_t fmask = 0;

   texel_load(fmask_port, &place, &fmask, bytes);

   const bool one_color = samples == BITFIELD_MASK(count) && (t->replaces || !fmask);
   const uint32_t next = one_color ? 0 : identity;

   if (next != fmask && !one_color)
      give_each_sample_its_own(color_port, t, x, y, slice, fmask);
   if (next != fmask)
      texel_store(fmask_port, &place, &next, bytes);
   return one_color ? 1 : samples;
}
