/* SPDX-License-Identifier: MIT */

#include "pops/overlap.h"

#include "base/alloc.h"
#include "base/rng.h"
#include "chip/chip.h"

/* Overlap is reported against this many earlier waves of the packer, whether or not they have left.
 * That keeps the set of overlapped waves independent of timing, and so of the driver. */
#define WINDOW 512

#define TILES_PER_ROW (32768 / TILE_SIZE)

#define ALL_SAMPLES BITFIELD_MASK(MAX_SAMPLES)

/* For each sample, the wave id and the layer in that wave that last covered it. Until a wave owns
 * only a part of a pixel, one stamp stands for all of its samples. */
struct tile {
   uint64_t stamps[TILE_SIZE][TILE_SIZE];
   uint64_t (*by_sample)[TILE_SIZE][MAX_SAMPLES];
};

static struct tile **rows[TILES_PER_ROW];

static struct {
   uint64_t first, next, forgotten_below;
} ids[CHIP_MAX_PACKERS];

uint64_t
pops_first_id(unsigned packer)
{
   if (!ids[packer].first)
      ids[packer].first = ids[packer].next = 2048 - 1 - rng_below(16);
   return ids[packer].first;
}

void
pops_idle(void)
{
   for (unsigned i = 0; i < CHIP_MAX_PACKERS; i++)
      ids[i].forgotten_below = ids[i].next;
}

void
pops_open_wave(struct pops_wave *pops, const struct draw *draw, unsigned packer)
{
   pops_first_id(packer);
   *pops = (struct pops_wave){.draw = draw, .packer = packer, .id = ids[packer].next++};
}

static struct tile *
tile_of(const struct quad *q)
{
   struct tile ***row = &rows[q->y / TILE_SIZE];
   if (!*row)
      *row = sim_alloc(TILES_PER_ROW * sizeof(struct tile *));

   struct tile **tile = &(*row)[q->x / TILE_SIZE];
   if (!*tile)
      *tile = sim_alloc(sizeof(**tile));
   return *tile;
}

static void
split_samples(struct tile *tile)
{
   tile->by_sample = sim_alloc(TILE_SIZE * sizeof(*tile->by_sample));
   for (unsigned y = 0; y < TILE_SIZE; y++) {
      for (unsigned x = 0; x < TILE_SIZE; x++) {
         for (unsigned sample = 0; sample < MAX_SAMPLES; sample++)
            tile->by_sample[y][x][sample] = tile->stamps[y][x];
      }
   }
}

/* Only the indices of the samples matter. */
unsigned
pops_samples(const struct draw *draw, unsigned coverage)
{
   const unsigned count = draw->raster.samples, apart = draw->pops.samples;

   if (apart == 1)
      return coverage ? ALL_SAMPLES : 0;
   return coverage_resample(coverage_resample(coverage, count, apart), apart, count);
}

static unsigned
ordered_samples(const struct draw *draw, unsigned coverage)
{
   const bool one_bit = chip.pixel_owns_one_bit && !chip.other_reading[READING_PIXEL_OWNS_ALL];

   if (draw->raster.out_of_order && chip.other_reading[READING_NO_OVERLAP_OUT_OF_ORDER])
      return 0;
   return pops_samples(draw, coverage) & (one_bit && draw->pops.samples == 1 ? 1 : ~0u);
}

bool
pops_add_quad(struct pops_wave *pops, const struct quad *quad)
{
   const uint64_t own = pops->id * WAVE_QUADS;
   const uint64_t oldest = MAX2(ids[pops->packer].forgotten_below, pops->id - WINDOW);
   uint64_t *stamps[4], newest = 0, newest_outside = 0;
   unsigned masks[4], shared = 0;

   for (unsigned pixel = 0; chip.other_reading[READING_HELPERS_OVERLAP] && pixel < 4; pixel++)
      shared |= quad->alive[pixel];

   struct tile *tile = tile_of(quad);
   for (unsigned pixel = 0; pixel < 4; pixel++) {
      masks[pixel] = ordered_samples(pops->draw, quad->alive[pixel] | shared);
      if (masks[pixel] && masks[pixel] != ALL_SAMPLES && !tile->by_sample)
         split_samples(tile);
   }

   for (unsigned pixel = 0; pixel < 4; pixel++) {
      const unsigned x = quad->x % TILE_SIZE + (pixel & 1), y = quad->y % TILE_SIZE + (pixel >> 1);

      stamps[pixel] = tile->by_sample ? tile->by_sample[y][x] : &tile->stamps[y][x];
      masks[pixel] &= tile->by_sample ? ALL_SAMPLES : 1;
      u_foreach_bit (sample, masks[pixel]) {
         const uint64_t stamp = stamps[pixel][sample];
         newest = MAX2(newest, stamp);
         newest_outside = stamp < own ? MAX2(newest_outside, stamp) : newest_outside;
      }
   }

   if (newest == own + pops->layer) {
      if (!pops->draw->pops.intrawave)
         return false;
      pops->layer++;
      pops->layer_starts |= BITFIELD_BIT(pops->quad_count);
   }
   if (newest_outside / WAVE_QUADS >= oldest) {
      pops->overlapped = true;
      pops->newest_overlapped = MAX2(pops->newest_overlapped, newest_outside / WAVE_QUADS);
   }

   for (unsigned pixel = 0; pixel < 4; pixel++) {
      u_foreach_bit (sample, masks[pixel])
         stamps[pixel][sample] = own + pops->layer;
   }
   pops->quad_count++;
   return true;
}
