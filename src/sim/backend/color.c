/* SPDX-License-Identifier: MIT */

#include "backend/color.h"

#include "backend/blend.h"
#include "backend/fmask.h"
#include "base/speed.h"
#include "chip/chip.h"
#include "race/shadow.h"

ALWAYS_INLINE static void
copy_row(uint32_t *to, const uint32_t *from, unsigned first, unsigned end)
{
   if (first % 32 || end % 32) {
      memcpy(to + first, from + first, (end - first) * sizeof(*to));
      return;
   }
   for (size_t i = first; i < end; i += 32)
      copy_32_lanes(to + i, from + i);
}

VECTORIZED void
color_unpack_export(unsigned format, const uint32_t export[4][MAX_LANES], unsigned lanes,
                    format_rows rgba)
{
   static const uint8_t types[] = {TYPE_FLOAT, TYPE_UNORM, TYPE_SNORM, TYPE_UINT, TYPE_SINT};
   const bool packed = format >= FORMAT_FP16 && format <= FORMAT_SINT16;

   for (unsigned c = 0; c < (packed ? 2 : 4); c++)
      copy_row(rgba[c], export[c], 0, align(lanes, 32));

   if (packed) {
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

VECTORIZED static void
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

ALWAYS_INLINE static void
load_lanes(struct writer *w, uint64_t lanes, unsigned bytes)
{
   u_foreach_bit64 (lane, lanes) {
      uint32_t texel[4] = {0};

      texel_load(&w->port, &w->places[lane], texel, bytes);
      for (unsigned i = 0; i < 4; i++)
         w->stored[i][lane] = texel[i];
   }
}

ALWAYS_INLINE static void
store_lanes(struct writer *w, format_rows rows, uint64_t lanes, unsigned bytes)
{
   u_foreach_bit64 (lane, lanes) {
      const uint32_t texel[4] = {rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]};

      texel_store(&w->port, &w->places[lane], texel, bytes);
   }
}

/* The lanes' places must all differ. */
ALWAYS_INLINE static void
write_lanes(struct writer *w, uint64_t lanes, unsigned bytes)
{
   const struct color_target *t = w->t;
   const unsigned first = __builtin_ctzll(lanes), end = util_last_bit64(lanes);

   if (!t->replaces)
      load_lanes(w, lanes, bytes);
   if (t->blend)
      blend(w, first, end);

   for (unsigned i = 0; !t->replaces && i < DIV_ROUND_UP(bytes, 4); i++) {
      const unsigned logic = t->logic, writable = t->writable[i];

      for (size_t lane = first; lane < end; lane++)
         w->stored[i][lane] = combine(logic, writable, w->packed[i][lane], w->stored[i][lane]);
   }
   store_lanes(w, t->replaces ? w->packed : w->stored, lanes, bytes);

   u_foreach_bit64 (lane, w->event ? lanes : 0) {
      const struct texel_place *p = &w->places[lane];

      race_touch(w->event, lane, p->address, bytes, NULL,
                 (struct race_texel){true, p->x, p->y, p->slice});
   }
}

static uint32_t
slice_of(const struct writer *w, const struct quad *q)
{
   return MIN2(w->t->first_slice + w->p->gradients[q->primitive].layer, w->t->last_slice);
}

/* From the rasterizer's samples to the target's fragments. */
static void
choose_fragments(struct writer *w, const uint8_t *samples, uint64_t lanes, uint8_t *fragments)
{
   const struct color_target *t = w->t;
   const struct surface *surface = &t->plane.surface;

   u_foreach_bit64 (lane, lanes) {
      const struct quad *q = &w->p->quads[lane / 4];
      const uint32_t x = q->x + (lane & 1), y = q->y + (lane >> 1 & 1), slice = slice_of(w, q);

      if (!samples[lane] || !surface_contains(surface, x, y, slice, 0))
         continue;

      const unsigned own =
         coverage_resample(samples[lane], w->p->draw->raster.samples, surface->samples);
      fragments[lane] = t->fmask.surface.width
                           ? fmask_prepare_write(&w->port, &w->fmask_port, t, x, y, slice, own)
                           : own;
   }
}

VECTORIZED static void
write_quads(struct writer *w, const uint8_t *samples, unsigned first, unsigned end)
{
   const struct color_target *t = w->t;
   const unsigned count = t->plane.surface.samples, bytes = t->format.bytes;
   const uint64_t range = BITFIELD64_RANGE(4 * first, 4 * (end - first));
   uint8_t chosen[MAX_LANES] = {0};
   const uint8_t *fragments = samples;

   if (t->fmask.surface.width || count != w->p->draw->raster.samples) {
      choose_fragments(w, samples, range, chosen);
      fragments = chosen;
   }

   for (unsigned fragment = 0; fragment < count; fragment++) {
      const uint64_t wanted = bit_of_each_byte(fragments, fragment) & range;
      uint64_t lanes = 0;

      for (size_t n = first; n < end; n++) {
         const struct quad *q = &w->p->quads[n];

         if (wanted >> 4 * n & 15) {
            lanes |= (uint64_t)texel_locate_quad(&t->plane, q->x, q->y, slice_of(w, q), fragment,
                                                 &w->places[4 * n])
                     << 4 * n;
         }
      }
      lanes &= wanted;

      /* The usual sizes get code of their own. */
      if (lanes && bytes == 4)
         write_lanes(w, lanes, 4);
      else if (lanes && bytes == 16)
         write_lanes(w, lanes, 16);
      else if (lanes)
         write_lanes(w, lanes, bytes);
   }
}

/* Where the first quad from `first` on is that shares a pixel with one before it. */
static unsigned
first_overlap(const struct fragments *p, const uint8_t *samples, unsigned first)
{
   uint64_t seen = 0; /* places within a square of 16 x 16 pixels */

   for (unsigned a = first; a < p->quad_count; a++) {
      const uint64_t place = BITFIELD64_BIT(p->quads[a].x / 2 % 8 + p->quads[a].y / 2 % 8 * 8);

      for (unsigned b = first; seen & place && b < a; b++) {
         const bool same = p->quads[a].x == p->quads[b].x && p->quads[a].y == p->quads[b].y;

         for (unsigned i = 0; same && i < 4; i++) {
            if (samples[4 * a + i] && samples[4 * b + i])
               return a;
         }
      }
      seen |= place;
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
