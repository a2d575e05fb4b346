/* SPDX-License-Identifier: MIT */

#include "geometry/ngg.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "core/scheduler.h"

#define MESSAGE_GS_ALLOC_REQ 9

static bool
allocate_exports(struct wave *w, unsigned message)
{
   struct batch *b = (struct batch *)w->group;
   if (message != MESSAGE_GS_ALLOC_REQ)
      return false;

   b->allocated = true;
   b->vertex_count = w->sgprs[SGPR_M0] & 0x7ff;
   b->primitive_count = w->sgprs[SGPR_M0] >> 12 & 0x7ff;
   if (b->vertex_count > BATCH_SIZE || b->primitive_count > BATCH_SIZE)
      stop_fault("BAD-EXPORT", "an NGG subgroup allocates %u vertices and %u primitives",
                 b->vertex_count, b->primitive_count);
   return true;
}

static const struct stage_ops ngg_ops = {.export = batch_export, .message = allocate_exports};

void
ngg_start_wave(const struct batch *b, struct wave *w, unsigned wave_count)
{
   const struct geometry_state *g = &b->draw->geometry;
   const unsigned first = w->index_in_group * w->lanes;
   const unsigned vertices = MIN2(MAX2(b->vertex_count, first) - first, w->lanes);
   const unsigned primitives = MIN2(MAX2(b->primitive_count, first) - first, w->lanes);
   const bool gfx12 = chip.level >= GFX12;

   w->stage_ops = &ngg_ops;
   memcpy(w->sgprs, g->system_address, sizeof(g->system_address));
   w->sgprs[2] = b->vertex_count << 12 | b->primitive_count << 22;
   w->sgprs[3] = vertices | primitives << 8 | w->index_in_group << 24 | wave_count << 28;
   w->sgprs[5] = chip.level >= GFX11 ? b->ring_offset >> 9 : sched_scratch_offset(w, &g->shader);

   for (unsigned i = 0; i < primitives; i++) {
      const uint32_t packed = b->primitives[first + i].packed;
      w->vgprs[0][i] =
         g->packed_indices ? packed : batch_corner(packed, 0) | batch_corner(packed, 1) << 16;
      w->vgprs[1][i] = batch_corner(packed, 2);
      w->vgprs[gfx12 ? 1 : 2][i] = b->primitives[first + i].id;
      w->vgprs[3][i] = 0;
   }
   for (unsigned i = 0; i < vertices; i++) {
      w->vgprs[gfx12 ? 3 : 5][i] = b->inputs[first + i].index;
      w->vgprs[gfx12 ? 4 : 8][i] = b->inputs[first + i].instance;
   }
}
