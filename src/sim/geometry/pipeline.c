/* SPDX-License-Identifier: MIT */

#include "geometry/pipeline.h"

#include "base/alloc.h"
#include "base/rng.h"
#include "base/stop.h"
#include "core/scheduler.h"
#include "geometry/attribute_ring.h"
#include "geometry/batch.h"
#include "geometry/legacy_vs.h"
#include "geometry/ngg.h"
#include "pixel/packer.h"
#include "pixel/primitive.h"
#include "raster/clip.h"

#define BATCHES_IN_FLIGHT 32
#define REUSE_DEPTH 16

static struct batch *batches[BATCHES_IN_FLIGHT];
static unsigned oldest, in_flight;
static struct batch *open_batch;

static void
mark_shaded(struct wave_group *group)
{
   ((struct batch *)group)->shaded = true;
}

static void
rasterize_batch(struct batch *b)
{
   const struct geometry_state *g = &b->draw->geometry;
   const unsigned position_waves = DIV_ROUND_UP(b->vertex_count, g->shader.lanes);

   if (g->needs_allocation && !b->allocated)
      stop_fault("HANG", "an NGG subgroup ended without sending GS_ALLOC_REQ");
   if (~b->positions_done & BITFIELD_MASK(position_waves))
      stop_fault("HANG", "a vertex wave ended without its last position export");
   if (b->draw->raster.discard)
      return;

   ring_read_parameters(b);

   unsigned order[BATCH_SIZE] = {0};
   for (unsigned n = 0; n < b->primitive_count; n++) {
      const unsigned place = b->draw->raster.out_of_order ? rng_below(n + 1) : n;
      order[n] = order[place];
      order[place] = n;
   }

   for (unsigned n = 0; n < b->primitive_count; n++) {
      const unsigned i = order[n];

      const uint32_t packed = b->primitives[i].packed;
      const struct vertex *corners[3];
      if (packed & NULL_PRIMITIVE)
         continue;
      for (unsigned c = 0; c < 3; c++) {
         const unsigned index = batch_corner(packed, c < topology_corners(g->topology) ? c : 0);
         if (index >= b->vertex_count)
            stop_fault("BAD-EXPORT", "a primitive names vertex %u of %u", index, b->vertex_count);
         corners[c] = &b->vertices[index];
      }
      clip_primitive(b->draw, corners, &b->vertices[i]);
   }
}

static void
retire_oldest(void)
{
   struct batch *b = batches[oldest];

   while (!b->shaded)
      sched_step();
   rasterize_batch(b);

   oldest = (oldest + 1) % BATCHES_IN_FLIGHT;
   in_flight--;
   const bool draw_goes_on = (in_flight || open_batch) && batches[oldest]->draw == b->draw;
   if (!draw_goes_on)
      pixel_launch_open_waves();
   draw_unref(b->draw);
}

void
geometry_finish_all(void)
{
   while (in_flight)
      retire_oldest();
   ring_reset();
}

void
geometry_close_batch(void)
{
   struct batch *b = open_batch;
   if (!b)
      return;

   const struct geometry_state *g = &b->draw->geometry;
   const unsigned threads = g->ngg ? MAX2(b->vertex_count, b->primitive_count) : b->vertex_count;
   const unsigned wave_count = DIV_ROUND_UP(threads, g->shader.lanes);

   while (!ring_allocate(b, threads))
      geometry_finish_all();

   struct wave *waves[BATCH_SIZE / 32];
   sched_launch(&g->shader, &b->group, g->ngg ? 8 : 0, wave_count, waves);
   for (unsigned i = 0; i < wave_count; i++) {
      if (g->ngg)
         ngg_start_wave(b, waves[i], wave_count);
      else
         legacy_start_wave(b, waves[i]);
   }
   open_batch = NULL;
   in_flight++;
}

static struct batch *
begin_batch(struct draw *draw)
{
   /* Batches that are ready go on, but not all at once, so that a draw's waves stay full. */
   while (in_flight == BATCHES_IN_FLIGHT || (in_flight > 1 && batches[oldest]->shaded))
      retire_oldest();

   struct batch **slot = &batches[(oldest + in_flight) % BATCHES_IN_FLIGHT];
   if (!*slot)
      *slot = sim_alloc(sizeof(**slot));
   memset(*slot, 0, offsetof(struct batch, inputs));
   (*slot)->draw = draw_ref(draw);
   (*slot)->group.finished = mark_shaded;
   return *slot;
}

static unsigned
place_vertex(struct batch *b, uint32_t index, uint32_t instance, uint32_t primitive)
{
   const unsigned depth = b->draw->geometry.reuse_vertices ? MIN2(b->vertex_count, REUSE_DEPTH) : 0;

   for (unsigned i = b->vertex_count - depth; i < b->vertex_count; i++) {
      if (b->inputs[i].index == index && b->inputs[i].instance == instance)
         return i;
   }
   b->inputs[b->vertex_count].index = index;
   b->inputs[b->vertex_count].instance = instance;
   b->inputs[b->vertex_count].primitive = primitive;
   return b->vertex_count++;
}

void
geometry_add(struct draw *draw, const uint32_t indices[3], uint32_t instance, uint32_t primitive)
{
   const struct geometry_state *g = &draw->geometry;
   const unsigned corners = topology_corners(g->topology);

   if (open_batch && (open_batch->vertex_count + corners > g->max_vertices ||
                      open_batch->primitive_count == g->max_primitives))
      geometry_close_batch();
   if (!open_batch)
      open_batch = begin_batch(draw);

   uint32_t packed = 0;
   for (unsigned c = 0; c < corners; c++)
      packed |= place_vertex(open_batch, indices[c], instance, primitive) << batch_index_bits() * c;
   open_batch->primitives[open_batch->primitive_count].packed = packed;
   open_batch->primitives[open_batch->primitive_count++].id = primitive;
}
