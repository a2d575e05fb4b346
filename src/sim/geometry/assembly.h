/* SPDX-License-Identifier: MIT */

/* Turns a draw call into primitives. */

#ifndef SIM_GEOMETRY_ASSEMBLY_H
#define SIM_GEOMETRY_ASSEMBLY_H

#include <stdint.h>

struct draw_call {
   uint32_t count, instances;
   unsigned index_size; /* 0 if not indexed */
   uint64_t indices;
   uint32_t indices_available;
};

void draw_issue(const struct draw_call *call);

/* Runs the chip until every draw so far has finished. */
void draw_finish_all(void);

#endif
