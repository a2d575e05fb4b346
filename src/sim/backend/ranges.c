/* SPDX-License-Identifier: MIT */

/* Bits 31:18 are a depth. Without stencil it is the highest, and bits 17:4 are the lowest. With
 * stencil, bits 17:12 code a distance from it. Drivers write 0 for none and 63 for any; the codes
 * between are not public, and these are ours.
 */

#include "backend/ranges.h"

#include <stdlib.h>

#define ANY_DISTANCE 63

static int
distance(unsigned code)
{
   return (int)(code * code * 0x3fff / (ANY_DISTANCE * ANY_DISTANCE));
}

static struct depth_range
decode(const struct depth_state *d, uint32_t word)
{
   const int base = (int)(word >> 18), reach = distance(word >> 12 & ANY_DISTANCE);

   return d->tiles_have_stencil ? (struct depth_range){base - reach, base + reach}
                                : (struct depth_range){(int)(word >> 4 & 0x3fff), base};
}

struct depth_range
range_of_tile(const struct depth_state *d, const struct texel_place *place)
{
   return decode(d, texel_tile_word(place));
}

void
range_widen(const struct depth_state *d, const struct texel_place *place, int level)
{
   uint32_t word = texel_tile_word(place);
   const struct depth_range r = decode(d, word);

   while (d->tiles_have_stencil &&
          distance(word >> 12 & ANY_DISTANCE) < abs(level - (int)(word >> 18)))
      word += 1 << 12;
   if (!d->tiles_have_stencil)
      word = (uint32_t)MAX2(r.high, level) << 18 | MIN2(r.low, level) << 4 | (word & 15);
   texel_set_tile_word(place, word);
}

void
range_reset(const struct depth_state *d, const struct texel_place *place, int level)
{
   const uint32_t word = texel_tile_word(place);

   texel_set_tile_word(place, (uint32_t)level << 18 |
                                 (d->tiles_have_stencil ? word & 0xfff : level << 4 | (word & 15)));
}
