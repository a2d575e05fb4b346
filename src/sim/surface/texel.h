/* SPDX-License-Identifier: MIT */

/* The one way in and out of a surface's memory, for every unit that has texels. */

#ifndef SIM_SURFACE_TEXEL_H
#define SIM_SURFACE_TEXEL_H

#include <string.h>

#include "memory/cache.h"
#include "memory/target_cache.h"
#include "surface/compression.h"

enum texel_unit {
   TEXEL_SHADER,
   TEXEL_COLOR,
   TEXEL_FMASK,
   TEXEL_DEPTH,
};

/* Who asks. A port keeps its way into the last line, so it lasts only while nothing else touches
 * the surface or a shader's caches: for one access of a wave, or one batch of pixels. */
struct texel_port {
   enum texel_unit unit;
   unsigned compute_unit, bypass; /* whose caches a shader goes through, and which it passes */
   bool is_atomic;                /* its stores leave the block uncompressed */

   uint64_t loading, storing; /* the line's last address, or 0 */
   uint64_t epoch;
   const uint8_t *source;
   uint8_t *target, *own_copy;
   uint64_t *dirty;
   uint8_t scramble;
   uint8_t expanded[CACHE_LINE];
};

/* One level of a surface, as some unit sees it. */
struct plane {
   struct surface surface;
   struct compression compression;
};

struct texel_place {
   uint64_t address;
   const struct plane *plane;
   uint32_t x, y, slice;
};

/* The coordinates must lie inside. */
static inline struct texel_place
texel_locate(const struct plane *p, uint32_t x, uint32_t y, uint32_t slice, uint32_t sample)
{
   return (struct texel_place){surface_address(&p->surface, x, y, slice, sample), p, x, y, slice};
}

/* The same for a quad, row by row. Gives a bit for each of its pixels that lies inside. */
ALWAYS_INLINE static unsigned
texel_locate_quad(const struct plane *p, uint32_t x, uint32_t y, uint32_t slice, uint32_t sample,
                  struct texel_place places[4])
{
   const struct surface *s = &p->surface;

   if (!surface_contains(s, x, y, slice, sample))
      return 0;

   const uint32_t right = MIN2(x + 1, s->width - 1), below = MIN2(y + 1, s->height - 1);
   uint64_t addresses[4];

   surface_square(s, surface_slice_start(s, slice, sample), (uint32_t[]){x, right},
                  (uint32_t[]){y, below}, addresses);
   for (unsigned i = 0; i < 4; i++)
      places[i] = (struct texel_place){addresses[i], p, x + i % 2, y + i / 2, slice};
   return (right > x ? 15 : 5) & (below > y ? 15 : 3);
}

void texel_open_for_loads(struct texel_port *port, const struct texel_place *place);
void texel_open_for_stores(struct texel_port *port, const struct texel_place *place);

/* The size is a power of two. The two places may be the same. */
static inline void
copy_scrambled(uint8_t *to, const uint8_t *from, unsigned bytes, uint8_t scramble)
{
   if (bytes < 4) {
      const uint8_t first = from[0], last = from[bytes - 1];

      to[0] = first ^ scramble;
      to[bytes - 1] = last ^ scramble;
      return;
   }

   for (unsigned done = 0; done < bytes; done += 4) {
      uint32_t word;

      memcpy(&word, from + done, sizeof(word));
      memcpy(to + done, &(uint32_t){word ^ scramble * 0x01010101u}, sizeof(word));
   }
}

static inline void
texel_load(struct texel_port *port, const struct texel_place *place, void *texel, unsigned bytes)
{
   if (port->loading != (place->address | (CACHE_LINE - 1)) || port->epoch != target_cache_epoch)
      texel_open_for_loads(port, place);
   copy_scrambled(texel, port->source + place->address % CACHE_LINE, bytes, port->scramble);
}

static inline void
texel_store(struct texel_port *port, const struct texel_place *place, const void *texel,
            unsigned bytes)
{
   const unsigned offset = place->address % CACHE_LINE;

   if (port->storing != (place->address | (CACHE_LINE - 1)) || port->epoch != target_cache_epoch)
      texel_open_for_stores(port, place);

   copy_scrambled(port->target + offset, texel, bytes, port->scramble);
   if (port->dirty)
      *port->dirty |= BITFIELD64_MASK(bytes) << offset;
   if (port->own_copy)
      copy_scrambled(port->own_copy + offset, texel, bytes, 0);
}

/* These act on the whole block of a place that has compression. The first leaves it uncompressed.
 * The second writes out a clear to the registers' value. The third clears a tile of HTILE. */
void texel_expand_block(enum texel_unit unit, const struct texel_place *place);
void texel_eliminate_clear(enum texel_unit unit, const struct texel_place *place);
void texel_mark_cleared(const struct texel_place *place);

/* All of HTILE for a place in a depth plane. */
uint32_t texel_tile_word(const struct texel_place *place);
void texel_set_tile_word(const struct texel_place *place, uint32_t word);

#endif
