/* SPDX-License-Identifier: MIT */

#include "geometry/batch.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "core/export_targets.h"

#define REUSE_DEPTH 16

static void
mark_shaded(struct wave_group *group)
{
   ((struct batch *)group)->shaded = true;
}

void
batch_begin(struct batch *b, struct draw *draw, const struct input_primitive *first)
{
   memset(b, 0, offsetof(struct batch, inputs));
   b->draw = draw;
   b->group.finished = mark_shaded;
   b->stream = first->stream;
   b->patches = first->patches;
}

bool
batch_has_room(const struct batch *b, const struct stage_state *stage,
               const struct input_primitive *p, unsigned invocations)
{
   return b->stream == p->stream && b->patches == p->patches &&
          b->vertex_count + p->count <= stage->max_vertices &&
          b->primitive_count + invocations <= MIN2(stage->max_primitives * invocations, BATCH_SIZE);
}

static unsigned
place_vertex(struct batch *b, const struct vertex_input *v, bool reuse)
{
   const unsigned depth = reuse ? MIN2(b->vertex_count, REUSE_DEPTH) : 0;

   for (unsigned i = b->vertex_count - depth; i < b->vertex_count; i++) {
      if (b->inputs[i].index == v->index && b->inputs[i].instance == v->instance)
         return i;
   }
   b->inputs[b->vertex_count] = *v;
   return b->vertex_count++;
}

void
batch_add(struct batch *b, const struct input_primitive *p, bool reuse, unsigned first_invocation,
          unsigned invocations)
{
   struct batch_primitive added = {.id = p->id, .edges = p->edges, .continues = p->continues};

   for (unsigned c = 0; c < p->count; c++)
      added.vertices[c] = place_vertex(b, &p->vertices[c], reuse);
   added.packed = batch_pack(added.vertices, p->edges);

   for (unsigned i = 0; i < invocations; i++) {
      added.invocation = first_invocation + i;
      b->primitives[b->primitive_count++] = added;
   }
}

void
batch_count_invocations(const struct batch *b)
{
   const struct geometry_state *g = &b->draw->geometry;

   draw_count(b->draw, g->tessellation.enabled ? STAT_DOMAIN_INVOCATIONS : STAT_VERTEX_INVOCATIONS,
              b->vertex_count);
   draw_count(b->draw, STAT_GEOMETRY_INVOCATIONS, g->gs.enabled ? b->primitive_count : 0);
}

unsigned
batch_index_bits(void)
{
   return chip.level >= GFX12 ? 9 : 10;
}

/* The top bit of each index field is its edge flag. */
unsigned
batch_corner(uint32_t packed, unsigned corner)
{
   return packed >> batch_index_bits() * corner & BITFIELD_MASK(batch_index_bits() - 1);
}

unsigned
batch_edges(uint32_t packed)
{
   unsigned edges = 0;

   for (unsigned c = 0; c < 3; c++)
      edges |= (packed >> (batch_index_bits() * (c + 1) - 1) & 1) << c;
   return edges;
}

uint32_t
batch_pack(const uint8_t vertices[3], unsigned edges)
{
   const unsigned bits = batch_index_bits();
   uint32_t packed = 0;

   for (unsigned c = 0; c < 3; c++)
      packed |= (vertices[c] | (edges >> c & 1) << (bits - 1)) << bits * c;
   return packed;
}

void
batch_export(struct wave *w, const struct export_data *data)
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
