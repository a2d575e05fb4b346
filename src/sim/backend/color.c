/* SPDX-License-Identifier: MIT */

#include "backend/color.h"

#include "backend/blend.h"
#include "backend/fmask.h"
#include "chip/chip.h"
#include "race/shadow.h"

void
color_unpack_export(unsigned format, const uint32_t export[4][MAX_LANES], unsigned lanes,
                    format_rows rgba)
{
   static const uint8_t types[] = {TYPE_FLOAT, TYPE_UNORM, TYPE_SNORM, TYPE_UINT, TYPE_SINT};

   memcpy(rgba, export, sizeof(format_rows));
   if (format >= FORMAT_FP16 && format <= FORMAT_SINT16) {
      const struct format halves = {LAYOUT_16_16_16_16, types[format - FORMAT_FP16], .bytes = 8,
                                    .channels = 4, .bits = {16, 16, 16, 16}};
      format_unpack_lanes(&halves, rgba, 0, lanes);
   } else if (format == FORMAT_32_AR && chip.level >= GFX10) {
      memcpy(rgba[3], rgba[1], sizeof(rgba[3]));
   } else if (format < FORMAT_32_AR) {
      for (unsigned i = 0; i < lanes; i++)
         rgba[3][i] = fui(1);
   }
}

/* One wave's writes to one target. */
struct writer {
   const struct fragments *p;
   const struct color_target *t;
   struct texel_port port, fmask_port;
   struct race_event *event;
   struct blend_inputs in;
   format_rows packed, stored;
   struct texel_place places[MAX_LANES];
};

static void
copy_row(uint32_t *to, const uint32_t *from, unsigned first, unsigned end)
{
   memcpy(to + first, from + first, (end - first) * sizeof(*to));
}

static void
pack_colors(struct writer *w, format_rows rgba, unsigned first, unsigned end)
{
   for (unsigned i = 0; i < w->t->format.channels; i++)
      copy_row(w->packed[i], rgba[w->t->components[i]], first, end);
   format_pack_lanes(&w->t->format, w->packed, first, end);
}

static void
blend(struct writer *w, unsigned first, unsigned end)
{
   const struct color_target *t = w->t;
   format_rows rows;

   for (unsigned c = 0; c < 4; c++) {
      copy_row(rows[c], w->stored[c], first, end);
      for (size_t i = first; i < end; i++)
         w->in.stored[c][i] = fui(c == 3);
   }

   format_unpack_lanes(&t->format, rows, first, end);
   for (unsigned i = 0; i < t->format.channels; i++) {
      if (t->components[i] < 3 || !t->opaque)
         copy_row(w->in.stored[t->components[i]], rows[i], first, end);
   }

   blend_lanes(t, &w->in, first, end, rows);
   pack_colors(w, rows, first, end);
}

/* Bit 2 * source + destination of the logic operation gives the result. */
static uint32_t
combine(unsigned logic, uint32_t writable, uint32_t s, uint32_t d)
{
   const uint32_t result = logic == LOGIC_COPY
                              ? s
                              : (logic & 1 ? ~s & ~d : 0) | (logic & 2 ? ~s & d : 0) |
                                   (logic & 4 ? s & ~d : 0) | (logic & 8 ? s & d : 0);

   return (result & writable) | (d & ~writable);
}

/* The lanes' places must all differ. */
static void
write_lanes(struct writer *w, uint64_t lanes)
{
   const struct color_target *t = w->t;
   const unsigned bytes = t->format.bytes, dwords = DIV_ROUND_UP(bytes, 4);
   uint32_t texel[4] = {0};

   u_foreach_bit64 (lane, t->replaces ? 0 : lanes) {
      texel_load(&w->port, &w->places[lane], texel, bytes);
      for (unsigned i = 0; i < 4; i++)
         w->stored[i][lane] = texel[i];
   }
   if (t->blend)
      blend(w, __builtin_ctzll(lanes), util_last_bit64(lanes));

   u_foreach_bit64 (lane, lanes) {
      for (unsigned i = 0; i < dwords; i++) {
         texel[i] = t->replaces
                       ? w->packed[i][lane]
                       : combine(t->logic, t->writable[i], w->packed[i][lane], w->stored[i][lane]);
      }
      texel_store(&w->port, &w->places[lane], texel, bytes);
      if (w->event)
         race_touch(w->event, lane, w->places[lane].address, bytes, NULL);
   }
}

static void
write_quads(struct writer *w, const uint8_t *samples, unsigned first, unsigned end)
{
   const struct fragments *p = w->p;
   const struct color_target *t = w->t;
   const struct surface *surface = &t->plane.surface;
   uint64_t lanes_by_fragment[MAX_SAMPLES] = {0};

   for (unsigned lane = 4 * first; lane < 4 * end; lane++) {
      const struct quad *q = &p->quads[lane / 4];
      const uint32_t x = q->x + (lane & 1), y = q->y + (lane >> 1 & 1);
      const uint32_t slice = MIN2(t->first_slice + p->gradients[q->primitive].layer, t->last_slice);

      if (!samples[lane] || !surface_contains(surface, x, y, slice, 0))
         continue;

      unsigned fragments =
         coverage_resample(samples[lane], p->draw->raster.samples, surface->samples);
      if (t->fmask.surface.width)
         fragments = fmask_prepare_write(&w->port, &w->fmask_port, t, x, y, slice, fragments);

      w->places[lane] = (struct texel_place){0, &t->plane, x, y, slice};
      u_foreach_bit (fragment, fragments)
         lanes_by_fragment[fragment] |= BITFIELD64_BIT(lane);
   }

   for (unsigned fragment = 0; fragment < surface->samples; fragment++) {
      u_foreach_bit64 (lane, lanes_by_fragment[fragment]) {
         struct texel_place *place = &w->places[lane];
         place->address = surface_address(surface, place->x, place->y, place->slice, fragment);
      }
      if (lanes_by_fragment[fragment])
         write_lanes(w, lanes_by_fragment[fragment]);
   }
}

/* Where the first quad from `first` on is that shares a pixel with one before it. */
static unsigned
first_overlap(const struct fragments *p, const uint8_t *samples, unsigned first)
{
   for (unsigned a = first + 1; a < p->quad_count; a++) {
      for (unsigned b = first; b < a; b++) {
         const bool same = p->quads[a].x == p->quads[b].x && p->quads[a].y == p->quads[b].y;

         for (unsigned i = 0; same && i < 4; i++) {
            if (samples[4 * a + i] && samples[4 * b + i])
               return a;
         }
      }
   }
   return p->quad_count;
}

void
color_write(const struct fragments *p, const uint8_t samples[MAX_LANES])
{
   static struct writer w;
   const struct color_state *c = &p->draw->color;
   const unsigned lanes = 4 * p->quad_count;

   w.event = p->actor && !c->pass ? race_event_create(p->actor, RACE_STORE) : NULL;
   if (w.event)
      w.event->source = RACE_COLOR;

   for (const struct color_target *t = c->targets; t < c->targets + c->count; t++) {
      w.p = p;
      w.t = t;
      w.port = (struct texel_port){TEXEL_COLOR};
      w.fmask_port = (struct texel_port){TEXEL_FMASK};

      color_unpack_export(t->export_format, p->exports[t->export_index], lanes, w.in.source);
      if (t->dual_source)
         color_unpack_export(t->export_format, p->exports[1], lanes, w.in.second);
      memcpy(w.in.constant, c->constant, sizeof(c->constant));

      if (t->blend)
         blend_prepare(t, &w.in, lanes);
      else
         pack_colors(&w, w.in.source, 0, lanes);

      for (unsigned first = 0, end; first < p->quad_count; first = end) {
         end = first_overlap(p, samples, first);
         write_quads(&w, samples, first, end);
      }
   }

   if (w.event)
      race_event_unref(w.event);
}
