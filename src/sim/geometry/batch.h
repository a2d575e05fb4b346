/* SPDX-License-Identifier: MIT */

/* The vertices and primitives that are shaded together: one legacy wave, or one NGG subgroup. */

#ifndef SIM_GEOMETRY_BATCH_H
#define SIM_GEOMETRY_BATCH_H

#include "pixel/primitive.h"

#define BATCH_SIZE 256
#define NULL_PRIMITIVE (1u << 31)

struct batch {
   struct wave_group group; /* first */
   struct draw *draw;
   bool shaded, allocated;
   unsigned positions_done; /* a bit per wave */
   uint32_t ring_offset;

   unsigned vertex_count, primitive_count;
   struct {
      uint32_t index, instance, primitive;
   } inputs[BATCH_SIZE];
   struct {
      uint32_t packed; /* as an NGG shader exports it */
      uint32_t id;
   } primitives[BATCH_SIZE];
   struct vertex vertices[BATCH_SIZE];
};

/* A packed primitive has a field of this size for each corner. */
unsigned batch_index_bits(void);
unsigned batch_corner(uint32_t packed, unsigned corner);

/* The export of a vertex wave. */
void batch_export(struct wave *w, const struct export_data *data);

#endif
