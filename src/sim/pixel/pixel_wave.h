/* SPDX-License-Identifier: MIT */

/* Pixel waves: packing quads into them, their inputs, and the way of their exports to the depth and
 * colour blocks. A tile's quads all go to one packer, which retires its waves in order. */

#ifndef SIM_PIXEL_H
#define SIM_PIXEL_H

#include "raster.h"

#define WAVE_QUADS (MAX_LANES / 4)

/* A wave's place in its packer's order, and how far it has got through its section. */
struct pops_wave {
   uint64_t id, newest_overlapped;
   bool overlapped;       /* with an earlier wave */
   uint16_t layer_starts; /* quads that overlap earlier ones of this wave */
   unsigned layer;

   bool packer_set, polled, entered, exited;
   uint64_t polled_value;
   unsigned polls_awake, sleep_cycles;
   uint64_t entered_at, instructions_before, waits_before;
};

struct pixel_wave {
   struct wave_group group; /* first */
   struct list_head link;
   struct draw *draw;
   unsigned packer;
   unsigned quad_count, primitive_count;
   uint64_t last_primitive;
   uint32_t prim_mask;
   struct pops_wave pops;

   uint64_t valid; /* lanes that were not killed */
   bool exported_done, ended, retired, released;

   struct quad quads[WAVE_QUADS];
   struct gradients gradients[WAVE_QUADS];
   uint32_t exports[MAX_TARGETS + 1][4][MAX_LANES]; /* the last is depth */
   uint32_t parameters[WAVE_QUADS][MAX_PARAMETERS][4][3];
};

/* Quads of one tile, with their rasterized coverage. */
void pixel_add_tile(const struct primitive *p, const struct quad *quads, unsigned count);
void pixel_launch_open_waves(void);
void pixel_wave_end(struct wave *w);

void pixel_store_parameters(const struct primitive *p, uint32_t parameters[][4][3]);
void pixel_write_inputs(const struct pixel_wave *pixels, struct wave *w);

/* What the shader exported for one pixel, in place of the interpolated values. */
struct depth_override {
   float z;
   uint8_t stencil;
};

/* Tests and updates a pixel's samples. Returns those that pass. */
unsigned depth_test(const struct draw *draw, const struct gradients *g, const struct quad *q,
                    unsigned pixel, unsigned samples, const struct depth_override *exported);
extern uint64_t depth_samples_passed;

/* Expands one lane of a colour export to RGBA. */
void color_unpack_export(unsigned format, const uint32_t export[4][MAX_LANES], unsigned lane,
                         uint32_t rgba[4]);
void color_write(const struct pixel_wave *p, const uint8_t samples[MAX_LANES]);

/* Takes an ended wave's exports through the depth and colour blocks. */
void output_merge(const struct pixel_wave *pixels);

/* Maps coverage to a surface with another number of samples. */
unsigned coverage_resample(unsigned mask, unsigned from, unsigned to);

#endif
