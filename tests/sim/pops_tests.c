/* SPDX-License-Identifier: MIT */

/* Overlap detection and the collision word. */

#include "unit.h"

#include "chip/chip.h"
#include "pops/overlap.h"
#include "pops/section.h"

static struct draw draw = {.pops = {.enabled = true, .collision_sgpr = true, .samples = 1},
                           .raster.samples = 4};
static struct pops_wave pops;

static void
begin_wave(void)
{
   pops_open_wave(&pops, &draw, 0);
}

static bool
add(unsigned x, unsigned coverage)
{
   return pops_add_quad(&pops, &(struct quad){.x = x, .alive = {coverage}});
}

static void
granularity(void)
{
   begin_wave();
   CHECK(add(0, 1) && add(2, 1) && !add(0, 2), "per pixel, other samples overlap");

   draw.pops.samples = 4;
   pops_idle();
   begin_wave();
   CHECK(add(0, 1) && add(0, 2) && !add(0, 6), "per sample, only shared samples overlap");
   CHECK(!pops.overlapped, "an idle chip has nothing to overlap");

   const uint64_t first = pops.id;
   begin_wave();
   CHECK(add(0, 8) && !pops.overlapped, "a new sample overlaps");
   begin_wave();
   CHECK(add(0, 2) && pops.newest_overlapped == first, "the wrong wave is named");
}

/* A draw that is ordered per pixel, and then one that is ordered per sample. */
static void
mixed_granularity(void)
{
   for (unsigned one_bit = 0; one_bit < 2; one_bit++) {
      chip.pixel_owns_one_bit = one_bit;
      pops_idle();
      draw.pops.samples = 1;
      begin_wave();
      add(0, 2);
      draw.pops.samples = 4;
      begin_wave();
      CHECK(add(0, 2) && pops.overlapped == !one_bit, "reading %u is not followed", one_bit);
   }
}

static void
intrawave_layers(void)
{
   static const unsigned columns[] = {0, 2, 0, 2, 4, 6, 8, 0, 0, 0};
   uint32_t sgprs[2];
   struct wave *w = unit_wave(64, 0);

   draw.pops.intrawave = true;
   begin_wave();
   for (unsigned i = 0; i < ARRAY_SIZE(columns); i++)
      CHECK(add(columns[i], 1), "quad %u", i);

   CHECK(pops_launch(w, &pops, sgprs) == 2 && sgprs[0] >> 31, "collisions set the overlap flag");
   CHECK((sgprs[1] & 0xffff) == 0x384 && sgprs[1] >> 16, "the mask is 0x%x", sgprs[1]);
}

/* Every wave overlaps the one before, all the way round the ids. */
static void
collision_word(void)
{
   struct wave *w = unit_wave(64, 0);

   for (unsigned i = 0; i < 1100; i++) {
      uint32_t word;
      begin_wave();
      add(0, 1);
      pops_launch(w, &pops, &word);

      const unsigned id = word & 1023, newest = word >> 16 & 1023;
      const unsigned expected = id ? id - 1 : chip.level < GFX10 ? 1022 : 1023;
      CHECK(word >> 31 == (i > 0) && (!i || newest == expected), "wave %u got 0x%08x", id, word);
   }
}

const struct unit_test pops_tests[] = {
   {"pops/granularity", "navi21", granularity},
   {"pops/mixed-granularity", "navi21", mixed_granularity},
   {"pops/intrawave-layers", "navi21", intrawave_layers},
   {"pops/collision-word-gfx9", "vega10", collision_word},
   {"pops/collision-word-gfx10", "navi10", collision_word},
   {0},
};
