/* SPDX-License-Identifier: MIT */

/* In HTILE, bits 31:18 are a depth. Without stencil it is the highest, and bits 17:4 are the
 * lowest. With stencil, bits 17:12 code a distance from it. Drivers write 0 for none and 63 for
 * any; the codes between are not public, and these are ours.
 *
 * GFX12 has a surface for them, with the lowest and the highest depth in 16 bits each.
 */

#include "backend/ranges.h"

#include <stdlib.h>

#include "chip/chip.h"

#define ANY_DISTANCE 63

/* It can last, since that surface has no keys and lies in the depth block's cache. */
static struct texel_port port = {.unit = TEXEL_DEPTH};

static int
distance(unsigned code)
{
   return (int)(code * code * RANGE_TOP / (ANY_DISTANCE * ANY_DISTANCE));
}

/* A small level can have tiles for which that surface has no room. */
static bool
locate(const struct depth_state *d, const struct texel_place *place, struct texel_place *range)
{
   const uint32_t x = place->x / RANGE_TILE, y = place->y / RANGE_TILE;
   const bool inside = surface_contains(&d->ranges.surface, x, y, place->slice, 0);

   if (inside)
      *range = texel_locate(&d->ranges, x, y, place->slice, 0);
   return inside;
}

struct depth_range
range_of_tile(const struct depth_state *d, const struct texel_place *place)
{
   if (chip.level >= GFX12) {
      struct texel_place range;
      uint16_t ends[2] = {0, UINT16_MAX};

      if (locate(d, place, &range))
         texel_load(&port, &range, ends, sizeof(ends));
      return (struct depth_range){ends[0] >> 2, ends[1] >> 2};
   }

   const uint32_t word = texel_tile_word(place);
   const int base = (int)(word >> 18), reach = distance(word >> 12 & ANY_DISTANCE);

   return d->tiles_have_stencil ? (struct depth_range){base - reach, base + reach}
                                : (struct depth_range){(int)(word >> 4 & RANGE_TOP), base};
}

void
range_reset(const struct depth_state *d, const struct texel_place *place, struct depth_range r)
{
   struct texel_place range;

   if (chip.level < GFX12) {
      const uint32_t word = texel_tile_word(place);

      texel_set_tile_word(place,
                          (uint32_t)r.high << 18 |
                             (d->tiles_have_stencil ? word & 0xfff : r.low << 4 | (word & 15)));
   } else if (locate(d, place, &range)) {
      const uint16_t ends[2] = {r.low << 2, r.high << 2 | 3};

      texel_store(&port, &range, ends, sizeof(ends));
   }
}

void
range_widen(const struct depth_state *d, const struct texel_place *place, int level)
{
   if (chip.level < GFX12 && d->tiles_have_stencil) {
      uint32_t word = texel_tile_word(place);

      while (distance(word >> 12 & ANY_DISTANCE) < abs(level - (int)(word >> 18)))
         word += 1 << 12;
      texel_set_tile_word(place, word);
   } else {
      const struct depth_range r = range_of_tile(d, place);

      range_reset(d, place, (struct depth_range){MIN2(r.low, level), MAX2(r.high, level)});
   }
}
