/* SPDX-License-Identifier: MIT */

#include "geometry/attribute_ring.h"

#include "base/stop.h"

static uint32_t used;

/* The ring holds groups of 32 vertices, parameter by parameter. */
static uint32_t
ring_position(const struct geometry_state *g, unsigned vertex, unsigned parameter)
{
   return ((vertex / 32 * g->ring_parameters + parameter) * 32 + vertex % 32) * 16;
}

bool
ring_allocate(struct batch *b, unsigned threads)
{
   const struct geometry_state *g = &b->draw->geometry;
   const uint32_t needed = ring_position(g, align(threads, 32), 0);

   if (needed > g->ring_size)
      stop_fault("BAD-STATE", "the attribute ring is too small for one subgroup");
   if (needed && used + needed > g->ring_size)
      return false;

   b->ring_offset = used;
   used += needed;
   return true;
}

void
ring_reset(void)
{
   used = 0;
}

void
ring_read_parameters(struct batch *b)
{
   const struct geometry_state *g = &b->draw->geometry;

   for (unsigned v = 0; v < MAX2(b->vertex_count, b->primitive_count); v++) {
      for (unsigned p = 0; p < MIN2(g->ring_parameters, MAX_PARAMETERS); p++)
         vm_read(g->ring + b->ring_offset + ring_position(g, v, p), b->vertices[v].parameters[p],
                 16);
   }
}
