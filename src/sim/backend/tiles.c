/* SPDX-License-Identifier: MIT */

#include "backend/tiles.h"

#include "backend/ranges.h"

#define HTILE_SIZE 8

typedef void block_action(enum texel_unit unit, const struct texel_place *place);

static void
for_covered_blocks(block_action *action, enum texel_unit unit, const struct plane *p,
                   uint32_t slice, const struct quad *quads, unsigned count)
{
   const struct key_map *map = p->compression.map;
   uint32_t last_block = UINT32_MAX;

   for (const struct quad *q = quads; map && q < quads + count; q++) {
      const bool in_one_block = map->shift[0] && map->shift[1];

      for (unsigned i = 0; i < 4; i++) {
         const uint32_t x = q->x + (i & 1), y = q->y + (i >> 1);
         const uint32_t block = x >> map->shift[0] | y >> map->shift[1] << 16;

         if (block != last_block && q->rasterized[i] &&
             surface_contains(&p->surface, x, y, slice, 0)) {
            const struct texel_place place = texel_locate(p, x, y, slice, 0);

            action(unit, &place);
            last_block = block;
         }
         if (block == last_block && in_one_block)
            break;
      }
   }
}

static void
run_color_pass(const struct color_state *c, unsigned layer, const struct quad *quads,
               unsigned count)
{
   const struct color_target *t = &c->targets[0];
   const uint32_t slice = MIN2(t->first_slice + layer, t->last_slice);

   if (c->pass != PASS_ELIMINATE_CLEAR)
      for_covered_blocks(texel_expand_block, TEXEL_FMASK, &t->fmask, slice, quads, count);

   if (c->pass == PASS_DECOMPRESS_ALL)
      for_covered_blocks(texel_expand_block, TEXEL_COLOR, &t->plane, slice, quads, count);
   else if (c->pass == PASS_ELIMINATE_CLEAR || t->plane.compression.kind == COMPRESSION_CMASK)
      for_covered_blocks(texel_eliminate_clear, TEXEL_COLOR, &t->plane, slice, quads, count);
}

static unsigned
covered_pixels(const struct draw *draw, const struct quad *quads, unsigned count, uint32_t x,
               uint32_t y)
{
   unsigned covered = 0;

   for (const struct quad *q = quads; q < quads + count; q++) {
      for (unsigned i = 0; q->x - x < HTILE_SIZE && q->y - y < HTILE_SIZE && i < 4; i++)
         covered += q->rasterized[i] == BITFIELD_MASK(draw->raster.samples);
   }
   return covered;
}

/* Tiles that are only partly covered keep what the tests wrote. */
static void
clear_covered_tiles(const struct draw *draw, const struct plane *p, uint32_t slice,
                    const struct quad *quads, unsigned count)
{
   for (const struct quad *q = quads; p->compression.map && q < quads + count; q++) {
      if ((q->x | q->y) % HTILE_SIZE || !surface_contains(&p->surface, q->x, q->y, slice, 0) ||
          covered_pixels(draw, quads, count, q->x, q->y) != HTILE_SIZE * HTILE_SIZE)
         continue;

      const struct texel_place place = texel_locate(p, q->x, q->y, slice, 0);
      texel_mark_cleared(&place);
      if (p == &draw->depth.z)
         range_reset(&draw->depth, &place, range_level(draw->depth.clear_depth));
   }
}

void
tiles_update(const struct draw *draw, unsigned layer, const struct quad *quads, unsigned count)
{
   const struct depth_state *d = &draw->depth;
   const uint32_t slice = MIN2(d->first_slice + layer, d->last_slice);

   if (draw->color.pass)
      run_color_pass(&draw->color, layer, quads, count);

   for (unsigned stencil = 0; stencil < 2; stencil++) {
      const struct plane *p = stencil ? &d->s : &d->z;

      if (d->expands[stencil])
         for_covered_blocks(texel_expand_block, TEXEL_DEPTH, p, slice, quads, count);
      else if (d->clears[stencil] && d->early)
         clear_covered_tiles(draw, p, slice, quads, count);
   }
}
