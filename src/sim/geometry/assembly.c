/* SPDX-License-Identifier: MIT */

#include "geometry/assembly.h"

#include "base/budget.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "core/counters.h"
#include "core/scheduler.h"
#include "geometry/legacy_gs.h"
#include "geometry/pipeline.h"
#include "geometry/tessellation.h"
#include "pops/overlap.h"
#include "race/shadow.h"

void
draw_finish_all(void)
{
   geometry_finish_all();
   while (sched_stage_busy(STAGE_PIXEL))
      sched_step();
   pops_idle();
}

/* The vertices between two restarts. */
struct run {
   struct draw *draw;
   const struct draw_call *call;
   uint32_t instance, primitive, offset;
   uint32_t first, length;
};

static uint32_t
stored_index(const struct draw_call *call, uint32_t i)
{
   uint32_t index = call->index_size ? 0 : i;

   if (call->index_size && i < call->indices_available)
      vm_read(call->indices + (uint64_t)i * call->index_size, &index, call->index_size);
   return index;
}

static uint32_t
index_at(const struct run *r, uint32_t place)
{
   return stored_index(r->call, r->first + place) + r->offset;
}

/* Only a geometry shader gets the adjacent vertices. */
static void
emit(const struct run *r, const uint32_t *places, unsigned count, unsigned edges, bool continues)
{
   const bool adjacent = count > 3 && !r->draw->geometry.gs.enabled;
   struct input_primitive p = {adjacent ? count / 2 : count, .id = r->primitive, .edges = edges,
                               .continues = continues};

   for (unsigned c = 0; c < p.count; c++) {
      const uint32_t place = places[!adjacent ? c : count == 4 ? c + 1 : 2 * c];
      p.vertices[c] = (struct vertex_input){index_at(r, place), r->instance, r->primitive};
   }
   legacy_gs_add(r->draw, &p);
}

static void
emit_triangle(const struct run *r, uint32_t v0, uint32_t v1, uint32_t v2, unsigned edges)
{
   emit(r, (uint32_t[]){v0, v1, v2}, 3, edges, false);
}

/* The provoking vertex stays first or last, and the winding stays. */
static void
emit_quad(const struct run *r, uint32_t v0, uint32_t v1, uint32_t v2, uint32_t v3)
{
   if (r->draw->raster.provoking_last) {
      emit_triangle(r, v0, v1, v3, 5);
      emit_triangle(r, v1, v2, v3, 3);
   } else {
      emit_triangle(r, v0, v1, v2, 3);
      emit_triangle(r, v0, v2, v3, 6);
   }
}

/* A polygon's provoking vertex is always its first, and a fan's never. */
static void
emit_fan(const struct run *r, uint32_t n, uint32_t count)
{
   const bool fan = r->draw->geometry.topology == TOPOLOGY_TRIANGLE_FAN;
   const unsigned from_hub = fan || n == 0, to_hub = fan || n + 1 == count;

   if (r->draw->raster.provoking_last == fan)
      emit_triangle(r, 0, n + 1, n + 2, from_hub | 2 | to_hub << 2);
   else
      emit_triangle(r, n + 1, n + 2, 0, 1 | to_hub << 1 | from_hub << 2);
}

static void
emit_adjacent_strip(const struct run *r, uint32_t n, uint32_t count)
{
   const uint32_t v = 2 * n, before = n ? v - 2 : 1, after = n + 1 == count ? v + 5 : v + 6;

   /* GFX9 gives a geometry shader the order for a first provoking vertex in any case. */
   const bool first =
      !r->draw->raster.provoking_last || (chip.level < GFX10 && r->draw->geometry.gs.enabled);

   if (n % 2 == 0)
      emit(r, (uint32_t[]){v, before, v + 2, after, v + 4, v + 3}, 6, 7, false);
   else if (first)
      emit(r, (uint32_t[]){v, v + 3, v + 4, after, v + 2, before}, 6, 7, false);
   else
      emit(r, (uint32_t[]){v + 2, before, v, v + 3, v + 4, after}, 6, 7, false);
}

static void
emit_patch(const struct run *r, uint32_t first, unsigned size)
{
   uint32_t indices[MAX_CONTROL_POINTS];

   for (unsigned i = 0; i < size; i++)
      indices[i] = index_at(r, first + i);
   tessellation_add(r->draw, indices, r->instance, r->primitive);
}

/* The vertices of the first primitive, and those that each further one adds. */
struct pattern {
   uint8_t size, step;
};

static struct pattern
pattern_of(const struct geometry_state *g)
{
   static const struct pattern patterns[] = {
      [TOPOLOGY_POINTS] = {1, 1},
      [TOPOLOGY_LINES] = {2, 2},
      [TOPOLOGY_LINE_STRIP] = {2, 1},
      [TOPOLOGY_LINE_LOOP] = {2, 1},
      [TOPOLOGY_TRIANGLES] = {3, 3},
      [TOPOLOGY_TRIANGLE_FAN] = {3, 1},
      [TOPOLOGY_TRIANGLE_STRIP] = {3, 1},
      [TOPOLOGY_LINES_ADJACENT] = {4, 4},
      [TOPOLOGY_LINE_STRIP_ADJACENT] = {4, 1},
      [TOPOLOGY_TRIANGLES_ADJACENT] = {6, 6},
      [TOPOLOGY_TRIANGLE_STRIP_ADJACENT] = {6, 2},
      [TOPOLOGY_RECTS] = {3, 3},
      [TOPOLOGY_QUADS] = {4, 4},
      [TOPOLOGY_QUAD_STRIP] = {4, 2},
      [TOPOLOGY_POLYGON] = {3, 1},
   };
   const uint8_t points = g->tessellation.input_points;

   return g->topology == TOPOLOGY_PATCHES ? (struct pattern){points, points}
                                          : patterns[g->topology];
}

static void
assemble(const struct run *r, struct pattern pattern, uint32_t n, uint32_t count)
{
   const uint32_t v = n * pattern.step;
   const bool last = r->draw->raster.provoking_last;

   switch (r->draw->geometry.topology) {
   case TOPOLOGY_PATCHES:
      emit_patch(r, v, pattern.size);
      break;
   case TOPOLOGY_LINE_LOOP:
      emit(r, (uint32_t[]){v, (v + 1) % count}, 2, 0, n);
      break;
   case TOPOLOGY_TRIANGLE_STRIP:
      if (n % 2 == 0)
         emit_triangle(r, v, v + 1, v + 2, 7);
      else
         emit_triangle(r, last ? v + 1 : v, last ? v : v + 2, last ? v + 2 : v + 1, 7);
      break;
   case TOPOLOGY_TRIANGLE_FAN:
   case TOPOLOGY_POLYGON:
      emit_fan(r, n, count);
      break;
   case TOPOLOGY_TRIANGLE_STRIP_ADJACENT:
      emit_adjacent_strip(r, n, count);
      break;
   case TOPOLOGY_QUADS:
      emit_quad(r, v, v + 1, v + 2, v + 3);
      break;
   case TOPOLOGY_QUAD_STRIP:
      if (last)
         emit_quad(r, v + 2, v, v + 1, v + 3);
      else
         emit_quad(r, v, v + 1, v + 3, v + 2);
      break;
   default:
      emit(r, (uint32_t[]){v, v + 1, v + 2, v + 3, v + 4, v + 5}, pattern.size,
           pattern.size % 3 ? 0 : 7, n);
      break;
   }
}

static void
assemble_run(struct run *r)
{
   const struct pattern pattern = pattern_of(&r->draw->geometry);

   draw_count(r->draw, STAT_INPUT_VERTICES, r->length);
   if (r->length < pattern.size || !pattern.step)
      return;

   const uint32_t count = (r->length - pattern.size) / pattern.step + 1 +
                          (r->draw->geometry.topology == TOPOLOGY_LINE_LOOP);
   draw_count(r->draw, STAT_INPUT_PRIMITIVES, count);
   for (uint32_t n = 0; n < count; n++, r->primitive++)
      assemble(r, pattern, n, count);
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
   struct run r = {draw, call, instance, .offset = offset};

   for (; r.first < call->count; r.first += r.length + 1) {
      r.length = restarts ? 0 : call->count;
      while (r.first + r.length < call->count &&
             stored_index(call, r.first + r.length) != restart_index)
         r.length++;
      assemble_run(&r);
   }
}

void
draw_issue(const struct draw_call *call)
{
   if (!call->count || !call->instances)
      return;
   budget_spend((uint64_t)call->count * call->instances);

   if (call->index_size) {
      race_touch_by_packet(RACE_LOAD, call->indices,
                           (uint64_t)MIN2(call->count, call->indices_available) * call->index_size);
   }

   struct draw *draw = draw_decode();
   counters_ordered_draws += draw->pops.enabled;
   for (uint32_t instance = 0; instance < call->instances; instance++)
      assemble_instance(draw, call, instance);
   tessellation_close_group();
   legacy_gs_close_batch();
   draw_unref(draw);
}
