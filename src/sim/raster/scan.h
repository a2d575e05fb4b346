/* SPDX-License-Identifier: MIT */

/* From a primitive's vertices to the quads that it covers: clipping, set-up and scan conversion. */

#ifndef SIM_RASTER_H
#define SIM_RASTER_H

#include "geometry.h"

#define TILE_SIZE 16 /* pixels; a tile belongs to one packer */

/* Positions on the screen are fixed-point. */
#define SUBPIXEL_BITS 12
#define SUBPIXELS (1 << SUBPIXEL_BITS)

/* A vertex after clipping, in clip space, with its weights i and j in the original primitive. */
struct clipped_vertex {
   double position[4];
   double i, j;
};

struct plane {
   double at_origin, dx, dy;
};

/* Everything that varies linearly across the screen. */
struct gradients {
   double origin[2];
   struct plane i, j;            /* without perspective */
   struct plane i_w, j_w, inv_w; /* over w */
   struct plane z;
   float z_min, z_max;
   unsigned layer;
   bool back;
};

struct primitive {
   struct draw *draw;
   const struct vertex *corners[3];
   const struct vertex *own; /* the exports of the thread with the primitive's number */
   const struct viewport *viewport;
   uint64_t serial;
   struct gradients gradients;
};

static inline double
plane_at(const struct gradients *g, const struct plane *p, double x, double y)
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

void clip_primitive(struct draw *draw, const struct vertex *const corners[3],
                    const struct vertex *own);

/* Takes as many vertices as the topology has corners. */
void setup_primitive(struct primitive *p, const struct clipped_vertex *const vertices[3]);

/* Scans a convex polygon. `rule` has a bit for each kind of edge that owns the samples on it. */
enum {
   EDGE_BOTTOM = 1,
   EDGE_TOP = 2,
   EDGE_RIGHT = 4,
   EDGE_LEFT = 8
};
void scan_polygon(const struct primitive *p, const int64_t points[][2], unsigned count,
                  unsigned rule);

#endif
