/* SPDX-License-Identifier: MIT */

/* Quads, and what a wave of them has exported. */

#ifndef SIM_BACKEND_FRAGMENTS_H
#define SIM_BACKEND_FRAGMENTS_H

#include "state/draw.h"

struct ramp {
   double at_origin, dx, dy;
};

/* As the program knows it. A number that cannot be told is RACE_UNKNOWN. */
struct primitive_name {
   uint32_t id, instance;
};

/* Everything that varies linearly across the screen, and what is the same all over a primitive. */
struct gradients {
   double origin[2];
   struct ramp i, j;            /* without perspective */
   struct ramp i_w, j_w, inv_w; /* over w */
   struct ramp z;
   float z_min, z_max;
   unsigned layer;
   bool back;
   struct primitive_name name;
};

static inline double
ramp_at(const struct gradients *g, const struct ramp *p, double x, double y)
{
   return p->at_origin + p->dx * (x - g->origin[0]) + p->dy * (y - g->origin[1]);
}

struct quad {
   uint16_t x, y;
   uint8_t rasterized[4]; /* each pixel's covered samples */
   uint8_t alive[4];      /* those of this invocation that are still to be written */
   uint8_t sample;        /* under sample shading */
   uint8_t primitive;     /* its place in the wave */
};

/* Where a sample of a quad's pixel lies on the screen. */
static inline void
sample_position(const struct raster_state *r, const struct quad *q, unsigned pixel, unsigned sample,
                double position[2])
{
   position[0] = q->x + (pixel & 1) + 0.5 + r->sample_offset[pixel][sample][0] / 16.0;
   position[1] = q->y + (pixel >> 1) + 0.5 + r->sample_offset[pixel][sample][1] / 16.0;
}

struct fragments {
   struct draw *draw;
   struct race_actor *actor; /* NULL unless races are checked */
   unsigned quad_count;
   uint64_t valid; /* lanes that were not killed */

   struct quad quads[WAVE_QUADS];
   struct gradients gradients[WAVE_QUADS];
   uint32_t exports[MAX_TARGETS + 1][4][MAX_LANES]; /* the last is depth */
};

#endif
