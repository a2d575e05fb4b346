/* SPDX-License-Identifier: MIT */

#include "geometry/legacy_vs.h"

#include "core/scheduler.h"
#include "geometry/wave_inputs.h"

uint32_t legacy_feedback_offsets[MAX_FEEDBACK_BUFFERS];

static const struct stage_ops legacy_ops = {.export = batch_export};

/* Returns the number of vertices to be written: those of the primitives that fit in every buffer.
 */
static unsigned
reserve_feedback(const struct batch *b)
{
   const struct geometry_state *g = &b->draw->geometry;
   const struct feedback_state *f = &g->feedback;
   const unsigned buffers = f->stream_buffers[b->stream];
   unsigned fitting = buffers ? b->primitive_count : 0;

   if (!(f->streams >> b->stream & 1))
      return 0;

   u_foreach_bit (i, buffers) {
      const uint32_t room = f->sizes[i] - MIN2(legacy_feedback_offsets[i], f->sizes[i]);
      if (f->strides[i])
         fitting = MIN2(fitting, room / (f->strides[i] * g->corners));
   }
   u_foreach_bit (i, buffers)
      legacy_feedback_offsets[i] += fitting * g->corners * f->strides[i];

   statistics.streams[b->stream].needed += b->primitive_count;
   statistics.streams[b->stream].written += fitting;
   return fitting * g->corners;
}

void
legacy_launch(struct batch *b)
{
   const struct geometry_state *g = &b->draw->geometry;
   uint32_t offsets[MAX_FEEDBACK_BUFFERS];
   struct wave *w;

   memcpy(offsets, legacy_feedback_offsets, sizeof(offsets));
   const unsigned written = reserve_feedback(b);

   /* Without the SGPRs, the shader could not tell another stream from the rasterizer's. */
   if (b->stream != g->feedback.raster_stream && !g->feedback.has_sgprs) {
      b->shaded = true;
      return;
   }

   sched_launch(&g->last.shader, &b->group, 0, 1, &w);
   w->stage_ops = &legacy_ops;
   wave_set_mask(w, SGPR_EXEC, BITFIELD64_MASK(b->vertex_count));
   inputs_write_vertices(b, w, 0);

   uint32_t *sgpr = &w->sgprs[g->last.shader.user_count];
   if (g->feedback.has_sgprs || g->has_patch_buffer_sgpr)
      *sgpr++ = written << 16 | b->stream << 24;
   if (g->feedback.has_sgprs)
      *sgpr++ = 0; /* the first vertex, counted from the offsets */
   u_foreach_bit (i, g->feedback.offset_sgprs)
      *sgpr++ = offsets[i];
   if (g->has_patch_buffer_sgpr)
      *sgpr++ = b->patches;
   *sgpr = sched_scratch_offset(w, &g->last.shader);
}
