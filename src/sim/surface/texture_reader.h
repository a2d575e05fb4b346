/* SPDX-License-Identifier: MIT */

/* Reads and decodes a texture's texels, for one instruction of one wave. */

#ifndef SIM_SURFACE_TEXTURE_READER_H
#define SIM_SURFACE_TEXTURE_READER_H

#include "base/speed.h"
#include "surface/texture.h"

#define READER_LINES 64
#define READER_TEXELS 256

struct texture_reader {
   struct texture *texture;
   struct texel_port port;

   struct race_event *event; /* to be told of the texels that these lanes read */
   uint64_t observed_lanes;

   /* Lanes mostly want their neighbours' texels, and nothing can change one in between. The usual
    * format is quick to decode, so its lines are kept, and of the others the decoded texels. */
   bool keeps_lines;
   uint64_t tags[READER_TEXELS];
   union {
      uint32_t lines[READER_LINES][CACHE_LINE / 4];
      four_words texels[READER_TEXELS];
   };
};

/* The caller then sets the event. */
void reader_init(struct texture_reader *r, struct texture *t, unsigned unit, unsigned bypass);

/* One texel's channels, in the order of memory. `coord` is as for texture_locate(). */
four_words reader_read(struct texture_reader *r, unsigned lane, unsigned level,
                       const uint32_t coord[4]);

void reader_keep_line(struct texture_reader *r, unsigned slot, struct texel_place place);
void reader_keep_texel(struct texture_reader *r, unsigned slot, struct texel_place place);

/* The same for a texel that lies inside, without telling the event. */
ALWAYS_INLINE static four_words
reader_read_place(struct texture_reader *r, struct texel_place place)
{
   if (likely(r->keeps_lines)) {
      const uint64_t line = place.address / CACHE_LINE;
      const unsigned slot = (line ^ line / READER_LINES) % READER_LINES;

      if (unlikely(r->tags[slot] != line)) {
         r->tags[slot] = line;
         reader_keep_line(r, slot, place);
      }

      const four_words word = (four_words){0} + r->lines[slot][place.address % CACHE_LINE / 4];
      const four_ints bytes = (four_ints)(word >> (four_words){0, 8, 16, 24} & 255);
      return (four_words)(__builtin_convertvector(bytes, four_floats) / 255);
   }

   /* The texels of a block have one address. */
   const uint64_t tag = place.address << 4 | place.y % 4 << 2 | place.x % 4;
   const unsigned slot =
      place.x % 16 | (place.y + place.slice * 3) % 8 << 4 | place.plane->surface.level % 2 << 7;

   if (r->tags[slot] != tag) {
      r->tags[slot] = tag;
      reader_keep_texel(r, slot, place);
   }
   return r->texels[slot];
}

#endif
