/* SPDX-License-Identifier: MIT */

#include "geometry/assembly.h"

#include "base/budget.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "core/scheduler.h"
#include "geometry/pipeline.h"
#include "pops/overlap.h"

void
draw_finish_all(void)
{
   geometry_finish_all();
   while (sched_stage_busy(STAGE_PIXEL))
      sched_step();
   pops_idle();
}

struct assembler {
   struct draw *draw;
   uint32_t instance, primitive;
   uint32_t seen;      /* vertices since the last restart */
   uint32_t first;     /* the first of those */
   uint32_t recent[4]; /* the newest last */
};

static void
emit(struct assembler *a, uint32_t v0, uint32_t v1, uint32_t v2)
{
   geometry_add(a->draw, (uint32_t[]){v0, v1, v2}, a->instance, a->primitive);
}

/* The provoking vertex stays first or last, and the winding stays. */
static void
emit_quad(struct assembler *a, uint32_t v0, uint32_t v1, uint32_t v2, uint32_t v3)
{
   if (a->draw->raster.provoking_last) {
      emit(a, v0, v1, v3);
      emit(a, v1, v2, v3);
   } else {
      emit(a, v0, v1, v2);
      emit(a, v0, v2, v3);
   }
}

/* Returns whether the vertex completed a primitive. */
static bool
assemble(struct assembler *a)
{
   const uint32_t *v = a->recent, n = a->seen;
   const bool last = a->draw->raster.provoking_last;

   switch (a->draw->geometry.topology) {
   case TOPOLOGY_POINTS:
      emit(a, v[3], 0, 0);
      return true;
   case TOPOLOGY_LINES:
   case TOPOLOGY_LINE_STRIP:
   case TOPOLOGY_LINE_LOOP:
      if (a->draw->geometry.topology == TOPOLOGY_LINES ? n % 2 : n < 2)
         return false;
      emit(a, v[2], v[3], 0);
      return true;
   case TOPOLOGY_TRIANGLES:
   case TOPOLOGY_RECTS:
      if (n % 3 == 0)
         emit(a, v[1], v[2], v[3]);
      return n % 3 == 0;
   case TOPOLOGY_TRIANGLE_STRIP:
      if (n >= 3 && n % 2)
         emit(a, v[1], v[2], v[3]);
      else if (n >= 3)
         emit(a, last ? v[2] : v[1], last ? v[1] : v[3], last ? v[3] : v[2]);
      return n >= 3;
   case TOPOLOGY_TRIANGLE_FAN:
   case TOPOLOGY_POLYGON:
      /* A polygon's provoking vertex is always its first, and a fan's never. */
      if (n >= 3 && last == (a->draw->geometry.topology == TOPOLOGY_TRIANGLE_FAN))
         emit(a, a->first, v[2], v[3]);
      else if (n >= 3)
         emit(a, v[2], v[3], a->first);
      return n >= 3;
   case TOPOLOGY_QUADS:
      if (n % 4 == 0)
         emit_quad(a, v[0], v[1], v[2], v[3]);
      return n % 4 == 0;
   default:
      if (n < 4 || n % 2)
         return false;
      if (last)
         emit_quad(a, v[2], v[0], v[1], v[3]);
      else
         emit_quad(a, v[0], v[1], v[3], v[2]);
      return true;
   }
}

static void
add_vertex(struct assembler *a, uint32_t index)
{
   if (a->seen++ == 0)
      a->first = index;
   memmove(a->recent, a->recent + 1, 3 * sizeof(uint32_t));
   a->recent[3] = index;
   a->primitive += assemble(a);
}

static void
restart(struct assembler *a)
{
   if (a->draw->geometry.topology == TOPOLOGY_LINE_LOOP && a->seen >= 2)
      add_vertex(a, a->first);
   a->seen = 0;
}

static void
assemble_instance(struct draw *draw, const struct draw_call *call, uint32_t instance)
{
   const bool restarts = call->index_size && (FIELD(VGT_MULTI_PRIM_IB_RESET_EN, RESET_EN) ||
                                              FIELD(GE_MULTI_PRIM_IB_RESET_EN, RESET_EN));
   const bool all_bits = FIELD(VGT_MULTI_PRIM_IB_RESET_EN, MATCH_ALL_BITS) ||
                         FIELD(GE_MULTI_PRIM_IB_RESET_EN, MATCH_ALL_BITS);
   const uint32_t restart_index =
      REG(VGT_MULTI_PRIM_IB_RESET_INDX) & BITFIELD_MASK(all_bits ? 32 : 8 * call->index_size);
   const uint32_t offset = chip.level >= GFX10 ? REG(GE_INDX_OFFSET) : REG(VGT_INDX_OFFSET);
   struct assembler a = {.draw = draw, .instance = instance};

   for (uint32_t i = 0; i < call->count; i++) {
      uint32_t index = call->index_size ? 0 : i;
      if (call->index_size && i < call->indices_available)
         vm_read(call->indices + (uint64_t)i * call->index_size, &index, call->index_size);

      if (restarts && index == restart_index)
         restart(&a);
      else
         add_vertex(&a, index + offset);
   }
   restart(&a);
}

void
draw_issue(const struct draw_call *call)
{
   if (!call->count || !call->instances)
      return;
   budget_spend((uint64_t)call->count * call->instances);

   struct draw *draw = draw_decode();
   for (uint32_t instance = 0; instance < call->instances; instance++)
      assemble_instance(draw, call, instance);
   geometry_close_batch();
   draw_unref(draw);
}
