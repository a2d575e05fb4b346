/* SPDX-License-Identifier: MIT */

/* The vertices and primitives that are shaded together: one legacy wave, or one subgroup. */

#ifndef SIM_GEOMETRY_BATCH_H
#define SIM_GEOMETRY_BATCH_H

#include "pixel/primitive.h"

#define BATCH_SIZE 256
#define NULL_PRIMITIVE (1u << 31)

#define MAX_INPUT_VERTICES 6

struct vertex_input {
   uint32_t index, instance; /* of a patch's point: its number, and the patch's in its group */
   uint32_t primitive;
   float u, v;
};

/* What one stage hands to the next. */
struct input_primitive {
   unsigned count;
   struct vertex_input vertices[MAX_INPUT_VERTICES];
   uint32_t id;
   uint8_t edges;    /* a bit for the edge from each corner, unless that is inside a polygon */
   bool continues;   /* a strip of lines */
   uint8_t stream;   /* out of a geometry shader */
   uint32_t patches; /* where the hull shader left its outputs */
};

struct batch {
   struct wave_group group; /* first */
   struct draw *draw;
   bool shaded, allocated;
   unsigned positions_done; /* a bit per wave */
   uint32_t ring_offset, patches;
   unsigned stream;

   /* With a geometry shader, each of its invocations counts as a primitive. */
   unsigned vertex_count, primitive_count;
   struct vertex_input inputs[BATCH_SIZE];
   struct batch_primitive {
      uint32_t packed; /* as an NGG shader exports it */
      uint32_t id;
      uint8_t vertices[MAX_INPUT_VERTICES];
      uint8_t edges, invocation;
      bool continues;
   } primitives[BATCH_SIZE];
   struct vertex vertices[BATCH_SIZE];
};

void batch_begin(struct batch *b, struct draw *draw, const struct input_primitive *first);
bool batch_has_room(const struct batch *b, const struct stage_state *stage,
                    const struct input_primitive *p, unsigned invocations);
void batch_add(struct batch *b, const struct input_primitive *p, bool reuse,
               unsigned first_invocation, unsigned invocations);

/* Adds its vertices, and the invocations of a geometry shader, to the statistics. */
void batch_count_invocations(const struct batch *b);

/* How many of `count` threads are the wave's. */
static inline unsigned
batch_share(const struct wave *w, unsigned count)
{
   const unsigned first = w->index_in_group * w->lanes;
   return MIN2(MAX2(count, first) - first, w->lanes);
}

/* A packed primitive has a field of this size for each corner. */
unsigned batch_index_bits(void);
unsigned batch_corner(uint32_t packed, unsigned corner);
unsigned batch_edges(uint32_t packed);
uint32_t batch_pack(const uint8_t vertices[3], unsigned edges);

/* The export of a vertex wave. */
void batch_export(struct wave *w, const struct export_data *data);

#endif
