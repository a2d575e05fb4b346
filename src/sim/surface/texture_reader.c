/* SPDX-License-Identifier: MIT */

#include "surface/texture_reader.h"

#include "race/shadow.h"

void
reader_init(struct texture_reader *r, struct texture *t, unsigned unit, unsigned bypass)
{
   r->texture = t;
   r->port = (struct texel_port){TEXEL_SHADER, unit, bypass};
   r->event = NULL;
   r->observed_lanes = 0;
   r->keeps_lines = t->format.layout == LAYOUT_8_8_8_8 && t->format.type == TYPE_UNORM;
   memset(r->tags, 0xff, (r->keeps_lines ? READER_LINES : READER_TEXELS) * sizeof(*r->tags));
}

void
reader_keep_line(struct texture_reader *r, unsigned slot, struct texel_place place)
{
   texel_open_for_loads(&r->port, &place);
   memcpy(r->lines[slot], r->port.source, CACHE_LINE);
}

void
reader_keep_texel(struct texture_reader *r, unsigned slot, struct texel_place place)
{
   const struct format *format = &r->texture->format;
   uint32_t raw[4] = {0}, *channels = (uint32_t *)&r->texels[slot];

   texel_load(&r->port, &place, raw, MIN2(format->bytes, sizeof(raw)));
   if (format_has_blocks(format))
      format_unpack_block(format, raw, place.x, place.y, channels);
   else
      format_unpack(format, raw, channels);
}

four_words
reader_read(struct texture_reader *r, unsigned lane, unsigned level, const uint32_t coord[4])
{
   struct texel_place place;

   if (!texture_locate(r->texture, level, coord, &place)) {
      uint32_t channels[4];

      format_unpack(&r->texture->format, (uint32_t[4]){0}, channels);
      return *(four_words *)channels;
   }

   if (r->observed_lanes >> lane & 1) {
      race_touch(r->event, lane, place.address, r->texture->format.bytes, NULL,
                 (struct race_texel){true, place.x, place.y, place.slice});
   }
   return reader_read_place(r, place);
}
