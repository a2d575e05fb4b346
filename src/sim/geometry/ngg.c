/* SPDX-License-Identifier: MIT */

#include "geometry/ngg.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "core/scheduler.h"
#include "geometry/wave_inputs.h"
#include "memory/ordered_id.h"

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

static unsigned
most_vertices(const struct batch *b)
{
   const struct geometry_shader_state *gs = &b->draw->geometry.gs;
   const unsigned count = gs->enabled ? b->primitive_count * gs->max_output : b->vertex_count;

   if (count > BATCH_SIZE)
      stop_fault("BAD-STATE", "an NGG subgroup may emit %u vertices", count);
   return count;
}

unsigned
ngg_thread_count(const struct batch *b)
{
   return MAX3(b->vertex_count, b->primitive_count, most_vertices(b));
}

static uint32_t
next_ordered_id(void)
{
   uint32_t *next = chip.level >= GFX12 ? REG_ARRAY(GE_GS_ORDERED_ID_BASE) : &ordered_ids.given;
   const uint32_t id = *next & ORDERED_ID_MASK;

   *next = (id + 1) & ORDERED_ID_MASK;
   return id;
}

void
ngg_launch(struct batch *b)
{
   const struct geometry_state *g = &b->draw->geometry;
   const unsigned wave_count = DIV_ROUND_UP(ngg_thread_count(b), g->last.shader.lanes);
   const uint32_t id = g->has_ordered_id ? next_ordered_id() : 0;
   struct wave *waves[BATCH_SIZE / 32];

   sched_launch(&g->last.shader, &b->group, 8, wave_count, waves);
   for (unsigned i = 0; i < wave_count; i++) {
      waves[i]->stage_ops = &ngg_ops;
      waves[i]->sgprs[2] = id | most_vertices(b) << 12 | b->primitive_count << 22;
      inputs_write_merged(b, &g->last, waves[i], wave_count);
   }
}
