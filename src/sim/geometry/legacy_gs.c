/* SPDX-License-Identifier: MIT */

#include "geometry/legacy_gs.h"

#include "util/bitset.h"

#include "base/stop.h"
#include "core/scheduler.h"
#include "geometry/pipeline.h"
#include "geometry/wave_inputs.h"

#define MAX_EMITTED 1024
#define RING_INTERLEAVE 16 /* threads */

enum {
   MESSAGE_GS = 2,
   MESSAGE_GS_DONE = 3,
   MESSAGE_CUT = 1 << 4,
   MESSAGE_EMIT = 2 << 4,
};

static struct batch batch;
static unsigned waves_done;
static uint64_t ring_used;

static struct emitted {
   unsigned count;
   BITSET_DECLARE(cut_before, MAX_EMITTED + 1);
} emitted[BATCH_SIZE][MAX_STREAMS];

static bool
take_message(struct wave *w, unsigned message)
{
   const unsigned limit = MIN2(batch.draw->geometry.gs.max_output, MAX_EMITTED);

   if ((message & 15) == MESSAGE_GS_DONE)
      waves_done |= BITFIELD_BIT(w->index_in_group);
   else if ((message & 15) != MESSAGE_GS)
      return false;

   u_foreach_bit64 (lane, wave_exec(w)) {
      struct emitted *e = &emitted[w->index_in_group * w->lanes + lane][message >> 8 & 3];

      e->count += message & MESSAGE_EMIT && e->count < limit;
      if (message & MESSAGE_CUT)
         BITSET_SET(e->cut_before, e->count);
   }
   return true;
}

static const struct stage_ops gs_ops = {.message = take_message};

static unsigned
wave_dwords(const struct geometry_shader_state *gs)
{
   return gs->stream_offsets[MAX_STREAMS] * gs->legacy.shader.lanes;
}

/* The dword of the ring at which a thread's first vertex begins. */
static uint32_t
ring_position(const struct geometry_shader_state *gs, unsigned thread, unsigned stream)
{
   const unsigned lanes = gs->legacy.shader.lanes, lane = thread % lanes;
   const unsigned size = gs->stream_offsets[stream + 1] - gs->stream_offsets[stream];

   return batch.ring_offset / 4 + thread / lanes * wave_dwords(gs) +
          gs->stream_offsets[stream] * lanes + (lane & -RING_INTERLEAVE) * size +
          lane % RING_INTERLEAVE;
}

static void
pass_on(unsigned thread, unsigned stream)
{
   struct draw *draw = batch.draw;
   const struct emitted *e = &emitted[thread][stream];
   const uint32_t first = ring_position(&draw->geometry.gs, thread, stream);
   struct input_primitive p = {draw->geometry.corners, .edges = 7, .stream = stream};

   for (unsigned n = 0, length = 0; n < e->count; n++) {
      length = BITSET_TEST(e->cut_before, n) ? 1 : length + 1;
      if (length < p.count)
         continue;

      /* The instance keeps apart vertices that take no room in the ring. */
      for (unsigned c = 0; c < p.count; c++)
         p.vertices[c] =
            (struct vertex_input){first + (n + 1 - p.count + c) * RING_INTERLEAVE, thread};
      if (p.count == 3 && length % 2 == 0)
         SWAP(p.vertices[1], p.vertices[draw->raster.provoking_last ? 0 : 2]);

      p.continues = length > p.count;
      draw_count(draw, STAT_GEOMETRY_PRIMITIVES, 1);
      if (stream == draw->geometry.feedback.raster_stream ||
          draw->geometry.feedback.streams >> stream & 1)
         geometry_add(draw, &p);
   }
}

static void
allocate_ring(const struct geometry_shader_state *gs, unsigned wave_count)
{
   const uint64_t needed = 4ull * wave_count * wave_dwords(gs);

   if (needed > gs->ring_size)
      stop_fault("BAD-STATE", "the geometry shader's ring is too small for one subgroup");
   if (ring_used + needed > gs->ring_size) {
      geometry_close_batch();
      geometry_finish_all();
      ring_used = 0;
   }
   batch.ring_offset = ring_used;
   ring_used += needed;
}

static void
run_batch(void)
{
   const struct geometry_shader_state *gs = &batch.draw->geometry.gs;
   const unsigned threads = MAX2(batch.vertex_count, batch.primitive_count);
   const unsigned wave_count = DIV_ROUND_UP(threads, gs->legacy.shader.lanes);
   struct wave *waves[BATCH_SIZE / 32];

   allocate_ring(gs, wave_count);
   batch_count_invocations(&batch);
   memset(emitted, 0, batch.primitive_count * sizeof(*emitted));
   waves_done = 0;

   sched_launch(&gs->legacy.shader, &batch.group, 8, wave_count, waves);
   for (unsigned i = 0; i < wave_count; i++) {
      waves[i]->stage_ops = &gs_ops;
      waves[i]->sgprs[2] = batch.ring_offset + 4 * i * wave_dwords(gs);
      inputs_write_merged(&batch, &gs->legacy, waves[i], wave_count);
   }

   while (!batch.shaded)
      sched_step();
   if (~waves_done & BITFIELD_MASK(DIV_ROUND_UP(batch.primitive_count, gs->legacy.shader.lanes)))
      stop_fault("HANG", "a geometry wave ended without sending GS_DONE");

   for (unsigned stream = 0; stream < MAX_STREAMS; stream++) {
      for (unsigned thread = 0; thread < batch.primitive_count; thread++)
         pass_on(thread, stream);
   }
   batch.draw = NULL;
}

void
legacy_gs_close_batch(void)
{
   if (batch.draw)
      run_batch();
   geometry_close_batch();
}

void
legacy_gs_add(struct draw *draw, const struct input_primitive *p)
{
   const struct geometry_state *g = &draw->geometry;

   if (g->ngg || !g->gs.enabled) {
      geometry_add(draw, p);
      return;
   }

   if (batch.draw && !batch_has_room(&batch, &g->gs.legacy, p, g->gs.instances))
      run_batch();
   if (!batch.draw)
      batch_begin(&batch, draw, p);
   batch_add(&batch, p, g->reuse_vertices, 0, g->gs.instances);
}
