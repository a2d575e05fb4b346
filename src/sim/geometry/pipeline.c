/* SPDX-License-Identifier: MIT */

#include "geometry.h"

#include "chip.h"
#include "export.h"
#include "pixel.h"
#include "raster.h"
#include "rng.h"
#include "stop.h"

#define BATCH_SIZE 256
#define BATCHES_IN_FLIGHT 32
#define REUSE_DEPTH 16

#define MESSAGE_GS_ALLOC_REQ 9
#define NULL_PRIMITIVE (1u << 31)

struct batch {
   struct wave_group group; /* first */
   struct draw *draw;
   bool shaded, allocated;
   unsigned positions_done; /* a bit per wave */
   uint32_t ring_offset;

   unsigned vertex_count, primitive_count;
   struct {
      uint32_t index, instance, primitive;
   } inputs[BATCH_SIZE];
   struct {
      uint32_t packed; /* as an NGG shader exports it */
      uint32_t id;
   } primitives[BATCH_SIZE];
   struct vertex vertices[BATCH_SIZE];
};

static struct batch *batches[BATCHES_IN_FLIGHT];
static unsigned oldest, in_flight;
static struct batch *open_batch;
static uint32_t ring_used;

static unsigned
index_bits(void)
{
   return chip.level >= GFX12 ? 9 : 10;
}

/* The top bit of each index field is its edge flag. */
static unsigned
corner_of(uint32_t packed, unsigned corner)
{
   return packed >> index_bits() * corner & BITFIELD_MASK(index_bits() - 1);
}

static void
export_vertices(struct wave *w, const struct export_data *data)
{
   struct batch *b = (struct batch *)w->group;
   const unsigned first = w->index_in_group * w->lanes, target = data->target;
   const bool position = target >= EXPORT_POS0 && target < EXPORT_POS0 + 5;
   const bool parameter = target >= EXPORT_PARAM0 && chip.level < GFX11;

   if (!position && !parameter && !(target == EXPORT_PRIMITIVE && b->draw->geometry.ngg))
      stop_fault("BAD-EXPORT", "a vertex shader exports to target %u", target);
   if (position && data->done)
      b->positions_done |= BITFIELD_BIT(w->index_in_group);

   for (unsigned c = 0; c < 4; c++) {
      u_foreach_bit64 (lane, data->channels[c] ? wave_exec(w) : 0) {
         struct vertex *v = &b->vertices[first + lane];
         if (position)
            v->position_bits[target - EXPORT_POS0][c] = data->channels[c][lane];
         else if (parameter)
            v->parameters[target - EXPORT_PARAM0][c] = data->channels[c][lane];
         else if (c == 0)
            b->primitives[first + lane].packed = data->channels[c][lane];
      }
   }
}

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

static void
mark_shaded(struct wave_group *group)
{
   ((struct batch *)group)->shaded = true;
}

static void
start_legacy_wave(const struct batch *b, struct wave *w)
{
   const struct shader_setup *setup = &b->draw->geometry.shader;

   w->sgprs[setup->user_count] = sched_scratch_offset(w, setup);
   wave_set_mask(w, SGPR_EXEC, BITFIELD64_MASK(b->vertex_count));
   for (unsigned i = 0; i < b->vertex_count; i++) {
      w->vgprs[0][i] = b->inputs[i].index;
      w->vgprs[chip.level >= GFX10 ? 3 : 1][i] = b->inputs[i].instance;
      w->vgprs[2][i] = b->inputs[i].primitive;
   }
}

static void
start_ngg_wave(const struct batch *b, struct wave *w, unsigned wave_count)
{
   const struct geometry_state *g = &b->draw->geometry;
   const unsigned first = w->index_in_group * w->lanes;
   const unsigned vertices = MIN2(MAX2(b->vertex_count, first) - first, w->lanes);
   const unsigned primitives = MIN2(MAX2(b->primitive_count, first) - first, w->lanes);
   const bool gfx12 = chip.level >= GFX12;

   w->message = allocate_exports;
   memcpy(w->sgprs, g->system_address, sizeof(g->system_address));
   w->sgprs[2] = b->vertex_count << 12 | b->primitive_count << 22;
   w->sgprs[3] = vertices | primitives << 8 | w->index_in_group << 24 | wave_count << 28;
   w->sgprs[5] = chip.level >= GFX11 ? b->ring_offset >> 9 : sched_scratch_offset(w, &g->shader);

   for (unsigned i = 0; i < primitives; i++) {
      const uint32_t packed = b->primitives[first + i].packed;
      w->vgprs[0][i] =
         g->packed_indices ? packed : corner_of(packed, 0) | corner_of(packed, 1) << 16;
      w->vgprs[1][i] = corner_of(packed, 2);
      w->vgprs[gfx12 ? 1 : 2][i] = b->primitives[first + i].id;
      w->vgprs[3][i] = 0;
   }
   for (unsigned i = 0; i < vertices; i++) {
      w->vgprs[gfx12 ? 3 : 5][i] = b->inputs[first + i].index;
      w->vgprs[gfx12 ? 4 : 8][i] = b->inputs[first + i].instance;
   }
}

/* The ring holds groups of 32 vertices, parameter by parameter. */
static uint32_t
ring_position(const struct geometry_state *g, unsigned vertex, unsigned parameter)
{
   return ((vertex / 32 * g->ring_parameters + parameter) * 32 + vertex % 32) * 16;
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

   for (unsigned v = 0; v < MAX2(b->vertex_count, b->primitive_count); v++) {
      for (unsigned p = 0; p < MIN2(g->ring_parameters, MAX_PARAMETERS); p++)
         vm_read(g->ring + b->ring_offset + ring_position(g, v, p), b->vertices[v].parameters[p],
                 16);
   }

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
         const unsigned index = corner_of(packed, c < topology_corners(g->topology) ? c : 0);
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
   ring_used = 0;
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
   const uint32_t ring_needed = ring_position(g, align(threads, 32), 0);

   if (ring_needed > g->ring_size)
      stop_fault("BAD-STATE", "the attribute ring is too small for one subgroup");
   if (ring_needed && ring_used + ring_needed > g->ring_size)
      geometry_finish_all();
   b->ring_offset = ring_used;
   ring_used += ring_needed;

   struct wave *waves[BATCH_SIZE / 32];
   sched_launch(&g->shader, &b->group, g->ngg ? 8 : 0, wave_count, waves);
   for (unsigned i = 0; i < wave_count; i++) {
      waves[i]->export = export_vertices;
      if (g->ngg)
         start_ngg_wave(b, waves[i], wave_count);
      else
         start_legacy_wave(b, waves[i]);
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
      packed |= place_vertex(open_batch, indices[c], instance, primitive) << index_bits() * c;
   open_batch->primitives[open_batch->primitive_count].packed = packed;
   open_batch->primitives[open_batch->primitive_count++].id = primitive;
}
