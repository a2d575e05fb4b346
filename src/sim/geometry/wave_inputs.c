/* SPDX-License-Identifier: MIT */

#include "geometry/wave_inputs.h"

#include "chip/chip.h"
#include "core/scheduler.h"

void
inputs_write_vertices(const struct batch *b, struct wave *w, unsigned first)
{
   const struct geometry_state *g = &b->draw->geometry;
   const bool of_patch = g->tessellation.enabled && (first || !g->gs.enabled);
   const unsigned instance = chip.level >= GFX10 && chip.level < GFX12 ? 3 : 1;

   for (unsigned i = 0; i < batch_share(w, b->vertex_count); i++) {
      const struct vertex_input *v = &b->inputs[w->index_in_group * w->lanes + i];

      if (of_patch) {
         w->vgprs[first][i] = fui(v->u);
         w->vgprs[first + 1][i] = fui(v->v);
         w->vgprs[first + 2][i] = v->instance;
         w->vgprs[first + 3][i] = v->primitive;
      } else {
         w->vgprs[first][i] = v->index;
         w->vgprs[first + instance][i] = v->instance;
         if (!first)
            w->vgprs[2][i] = v->primitive;
      }
   }
}

static void
write_primitive(const struct geometry_state *g, const struct batch_primitive *p, struct wave *w,
                unsigned lane)
{
   const unsigned edges = g->has_edge_flags ? p->edges : 0;
   uint32_t pairs[3];

   if (chip.level >= GFX12) {
      w->vgprs[0][lane] = batch_pack(p->vertices, edges) | (uint32_t)p->invocation << 27;
      w->vgprs[1][lane] = p->id;
      w->vgprs[2][lane] = batch_pack(p->vertices + 3, 0);
      return;
   }

   for (size_t i = 0; i < 3; i++)
      pairs[i] =
         (p->vertices[2 * i] | (uint32_t)p->vertices[2 * i + 1] << 16) * g->gs.vertex_stride;
   w->vgprs[0][lane] = g->packed_indices ? batch_pack(p->vertices, edges) : pairs[0];
   w->vgprs[1][lane] = pairs[1];
   w->vgprs[2][lane] = p->id;
   w->vgprs[3][lane] = p->invocation | edges << 8;
   w->vgprs[4][lane] = pairs[2];
}

void
inputs_write_merged(const struct batch *b, const struct stage_state *stage, struct wave *w,
                    unsigned wave_count)
{
   const unsigned primitives = batch_share(w, b->primitive_count);

   memcpy(w->sgprs, stage->system_address, sizeof(stage->system_address));
   w->sgprs[3] = batch_share(w, b->vertex_count) | primitives << 8 | w->index_in_group << 24 |
                 wave_count << 28;
   w->sgprs[4] = b->patches;
   w->sgprs[5] =
      chip.level >= GFX11 ? b->ring_offset >> 9 : sched_scratch_offset(w, &stage->shader);

   for (unsigned i = 0; i < primitives; i++)
      write_primitive(&b->draw->geometry, &b->primitives[w->index_in_group * w->lanes + i], w, i);
   inputs_write_vertices(b, w, chip.level >= GFX12 ? 3 : 5);
}
