/* SPDX-License-Identifier: MIT */

#include "backend/tiles.h"

#include "backend/ranges.h"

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

/* Whether the quad is the first of a tile that these cover whole. */
static bool
opens_covered_tile(const struct draw *draw, const struct plane *p, uint32_t slice,
                   const struct quad *quads, unsigned count, const struct quad *first)
{
   unsigned covered = 0;

   if ((first->x | first->y) % RANGE_TILE ||
       !surface_contains(&p->surface, first->x, first->y, slice, 0))
      return false;

   for (const struct quad *q = quads; q < quads + count; q++) {
      const bool inside =
         (uint32_t)(q->x - first->x) < RANGE_TILE && (uint32_t)(q->y - first->y) < RANGE_TILE;

      for (unsigned i = 0; inside && i < 4; i++)
         covered += q->rasterized[i] == BITFIELD_MASK(draw->raster.samples);
   }
   return covered == RANGE_TILE * RANGE_TILE;
}

/* Tiles that are only partly covered keep what the tests wrote. */
static void
clear_covered_tiles(const struct draw *draw, const struct plane *p, uint32_t slice,
                    const struct quad *quads, unsigned count)
{
   const int level = range_level(draw->depth.clear_depth);

   for (const struct quad *q = quads; p->compression.map && q < quads + count; q++) {
      if (!opens_covered_tile(draw, p, slice, quads, count, q))
         continue;

      const struct texel_place place = texel_locate(p, q->x, q->y, slice, 0);
      texel_mark_cleared(&place);
      if (p == &draw->depth.z)
         range_reset(&draw->depth, &place, (struct depth_range){level, level});
   }
}

void
tiles_empty_ranges(const struct draw *draw, unsigned layer, const struct quad *quads,
                   unsigned count)
{
   const struct depth_state *d = &draw->depth;
   const uint32_t slice = MIN2(d->first_slice + layer, d->last_slice);

   for (const struct quad *q = quads; q < quads + count; q++) {
      if (opens_covered_tile(draw, &d->z, slice, quads, count, q)) {
         const struct texel_place place = texel_locate(&d->z, q->x, q->y, slice, 0);

         range_reset(d, &place, (struct depth_range){RANGE_TOP, 0});
      }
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
