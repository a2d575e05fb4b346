/* SPDX-License-Identifier: MIT */

#include "geometry/batch.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "core/export_targets.h"

unsigned
batch_index_bits(void)
{
   return chip.level >= GFX12 ? 9 : 10;
}

/* The top bit of each index field is its edge flag. */
unsigned
batch_corner(uint32_t packed, unsigned corner)
{
   return packed >> batch_index_bits() * corner & BITFIELD_MASK(batch_index_bits() - 1);
}

void
batch_export(struct wave *w, const struct export_data *data)
{
   struct batch *b = (struct batch *)w->group;
   const unsigned first = w->index_in_group * w->lanes, target = data->target;
   const bool position = target >= EXPORT_POS0 && target < EXPORT_POS0 + 5;
   const bool parameter = target >= EXPORT_PARAM0 && chip.level < GFX11;

   if (!position && !parameter && !(target == EXPORT_PRIMITIVE && b->draw->geometry.ngg))
      stop_fault("BAD-EXPORT", "a vertex shader exports to target %u", target);
   if (position && data->done)
      b->positions_done |= BITFIELD_BIT(w->index_in_group);

   for (unsigned c = 0; c < 4; c++) {
      u_foreach_bit64 (lane, data->channels[c] ? wave_exec(w) : 0) {
         struct vertex *v = &b->vertices[first + lane];
         if (position)
            v->position_bits[target - EXPORT_POS0][c] = data->channels[c][lane];
         else if (parameter)
            v->parameters[target - EXPORT_PARAM0][c] = data->channels[c][lane];
         else if (c == 0)
            b->primitives[first + lane].packed = data->channels[c][lane];
      }
   }
}
