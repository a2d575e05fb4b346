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

static struct batch *batches[BATCHES_IN_FLIGHT];
static unsigned oldest, in_flight;
static struct batch *open_batch;

/* NGG does not say where a geometry shader's strips begin, but their lines share vertices. */
static bool
continues_strip(const struct batch *b, unsigned i)
{
   const struct geometry_state *g = &b->draw->geometry;

   if (!g->ngg || !g->gs.enabled)
      return b->primitives[i].continues;

   const uint32_t before = i ? b->primitives[i - 1].packed : NULL_PRIMITIVE;
   return !(before & NULL_PRIMITIVE) &&
          batch_corner(before, 1) == batch_corner(b->primitives[i].packed, 0);
}

/* Nothing says which input a geometry shader's output came from. */
static struct primitive_name
name_of(const struct batch *b, unsigned i)
{
   const struct geometry_state *g = &b->draw->geometry;
   const struct vertex_input *corner = &b->inputs[b->primitives[i].vertices[0]];

   if (g->gs.enabled)
      return (struct primitive_name){RACE_UNKNOWN, RACE_UNKNOWN};
   return (struct primitive_name){b->primitives[i].id,
                                  g->tessellation.enabled ? RACE_UNKNOWN : corner->instance};
}

static void
rasterize_batch(struct batch *b)
{
   const struct geometry_state *g = &b->draw->geometry;
   const unsigned position_waves = DIV_ROUND_UP(b->vertex_count, g->last.shader.lanes);

   if (b->stream != g->feedback.raster_stream)
      return;
   if (g->needs_allocation && !b->allocated)
      stop_fault("HANG", "an NGG subgroup ended without sending GS_ALLOC_REQ");
   if (~b->positions_done & BITFIELD_MASK(position_waves))
      stop_fault("HANG", "a vertex wave ended without its last position export");

   for (unsigned i = 0; g->ngg && g->gs.enabled && i < b->primitive_count; i++)
      draw_count(b->draw, STAT_GEOMETRY_PRIMITIVES, !(b->primitives[i].packed & NULL_PRIMITIVE));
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
         const unsigned index = batch_corner(packed, c < g->corners ? c : 0);
         if (index >= b->vertex_count)
            stop_fault("BAD-EXPORT", "a primitive names vertex %u of %u", index, b->vertex_count);
         corners[c] = &b->vertices[index];
      }
      clip_primitive(b->draw, corners, &b->vertices[i], name_of(b, i), batch_edges(packed),
                     continues_strip(b, i));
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

   while (!ring_allocate(b, g->ngg ? ngg_thread_count(b) : b->vertex_count))
      geometry_finish_all();

   if (g->ngg || !g->gs.enabled)
      batch_count_invocations(b);
   (g->ngg ? ngg_launch : legacy_launch)(b);
   open_batch = NULL;
   in_flight++;
}

static struct batch *
begin_batch(struct draw *draw, const struct input_primitive *first)
{
   /* Batches that are ready go on, but not all at once, so that a draw's waves stay full. */
   while (in_flight == BATCHES_IN_FLIGHT || (in_flight > 1 && batches[oldest]->shaded))
      retire_oldest();

   struct batch **slot = &batches[(oldest + in_flight) % BATCHES_IN_FLIGHT];
   if (!*slot)
      *slot = sim_alloc(sizeof(**slot));
   batch_begin(*slot, draw_ref(draw), first);
   return *slot;
}

void
geometry_add(struct draw *draw, const struct input_primitive *p)
{
   const struct geometry_state *g = &draw->geometry;
   const unsigned instances = g->ngg ? g->gs.instances : 1;
   const unsigned together = g->gs.instance_per_group ? 1 : instances;

   for (unsigned first = 0; first < instances; first += together) {
      if (open_batch &&
          (g->gs.instance_per_group || !batch_has_room(open_batch, &g->last, p, together)))
         geometry_close_batch();
      if (!open_batch)
         open_batch = begin_batch(draw, p);
      batch_add(open_batch, p, g->reuse_vertices && !g->feedback.streams, first, together);
   }
}
