/* SPDX-License-Identifier: MIT */

/* Numbers each packer's waves, and finds the newest earlier wave that a quad overlaps. */

#ifndef SIM_POPS_OVERLAP_H
#define SIM_POPS_OVERLAP_H

#include "backend/fragments.h"

#define TILE_SIZE 16 /* pixels; a tile belongs to one packer */
#define QUADS_PER_TILE (TILE_SIZE * TILE_SIZE / 4)

/* A wave's place in its packer's order, and how far it has got through its section. */
struct pops_wave {
   const struct draw *draw;
   unsigned packer, quad_count;
   uint64_t id, newest_overlapped;
   bool overlapped;       /* with an earlier wave */
   uint16_t layer_starts; /* quads that overlap earlier ones of this wave */
   unsigned layer;

   bool packer_set, polled, entered, exited;
   uint64_t polled_value;
   unsigned polls_awake, sleep_cycles;
   uint64_t entered_at, instructions_before, waits_before;
};

void pops_open_wave(struct pops_wave *pops, const struct draw *draw, unsigned packer);
/* Fails if the quad must go to the next wave. */
bool pops_add_quad(struct pops_wave *pops, const struct quad *quad);
void pops_idle(void);

/* The samples at which a fragment with this coverage keeps the sections of others out. */
unsigned pops_samples(const struct draw *draw, unsigned coverage);

/* A packer's first wave id, which depends on the seed so that ids soon wrap. */
uint64_t pops_first_id(unsigned packer);

#endif
