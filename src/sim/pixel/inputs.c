/* SPDX-License-Identifier: MIT */

#include "pixel/inputs.h"

#include "util/half_float.h"

#include "base/numeric.h"
#include "base/speed.h"
#include "chip/chip.h"
#include "core/scheduler.h"
#include "pops/section.h"

static void
sprite_parameter(const struct pixel_state *ps, unsigned select, uint32_t out[3])
{
   const bool flipped = select == SPRITE_T && ps->sprite_flipped;
   out[0] = fui(select == SPRITE_1 || flipped);
   out[1] = fui(select == SPRITE_S);
   out[2] = fui(flipped ? -1.0f : (float)(select == SPRITE_T));
}

static uint32_t
difference(uint32_t a, uint32_t b, bool halves)
{
   if (!halves)
      return fui(uif(a) - uif(b));
   return _mesa_float_to_half(half_value(a & 0xffff) - half_value(b & 0xffff)) |
          U32(_mesa_float_to_half(half_value(a >> 16) - half_value(b >> 16))) << 16;
}

/* A parameter that the hardware makes up. */
static void
narrow_parameter(uint32_t out[3])
{
   for (unsigned i = 0; i < 3; i++)
      out[i] = _mesa_float_to_half(uif(out[i]));
}

ALWAYS_INLINE static void
store_channel(const struct primitive *p, const struct parameter_source *source, unsigned c,
              uint32_t out[3])
{
   const struct pixel_state *ps = &p->draw->pixel;

   out[1] = out[2] = 0;
   if (source->sprite && p->corner_count == 1 && ps->sprite_selects[c] <= SPRITE_T) {
      sprite_parameter(ps, ps->sprite_selects[c], out);
      if (source->halves)
         narrow_parameter(out);
   } else if (source->generated && c >= 2) {
      sprite_parameter(ps, c == 2 ? SPRITE_S : SPRITE_T, out);
   } else if (source->index < 0) {
      out[0] = fui((float)(source->constant >> (c < 3) & 1));
   } else if (source->per_primitive) {
      out[0] = p->own->parameters[source->index][c];
   } else {
      out[0] = (source->flat ? p->provoking : p->corners[0])->parameters[source->index][c];
      for (unsigned i = 1; i < p->corner_count && !source->flat; i++)
         out[i] = difference(p->corners[i]->parameters[source->index][c], out[0], source->halves);
   }
}

void
pixel_store_parameters(const struct primitive *p, primitive_parameters parameters)
{
   for (unsigned n = 0; n < p->draw->pixel.parameter_count; n++) {
      /* As a copy, it is tested once for all four. */
      const struct parameter_source source = p->draw->pixel.parameters[n];

#pragma GCC unroll 4
      for (unsigned c = 0; c < 4; c++)
         store_channel(p, &source, c, parameters[n][c]);
   }
}

ALWAYS_INLINE static void
locate(const struct draw *draw, const struct quad *q, unsigned pixel, enum location location,
       double at[2])
{
   const struct raster_state *r = &draw->raster;
   const unsigned covered = q->rasterized[pixel];

   at[0] = q->x + (pixel & 1) + 0.5;
   at[1] = q->y + (pixel >> 1) + 0.5;

   if (location == AT_SAMPLE && draw->pixel.iterations > 1) {
      sample_position(r, q, pixel, q->sample, at);
   } else if (location == AT_CENTROID && covered && covered != BITFIELD_MASK(r->samples)) {
      for (unsigned rank = MAX_SAMPLES; rank-- > 0;) {
         const unsigned sample = r->centroid_order >> 4 * rank & (r->samples - 1);
         if (covered >> sample & 1)
            sample_position(r, q, pixel, sample, at);
      }
   }
}

static four_words
integer_input(const struct fragments *p, const struct quad *q, enum input input)
{
   const struct pixel_state *ps = &p->draw->pixel;
   const struct gradients *g = &p->gradients[q->primitive];
   four_words values = {0};

   switch (input) {
   case FRONT_FACE:
      return values + (ps->face_is_integer ? !g->back : fui(g->back ? -1 : 1));
   case ANCILLARY:
      return values + (q->sample << 8 | g->layer << 16);
   case SAMPLE_COVERAGE:
      for (unsigned i = 0; i < 4; i++)
         values[i] = ps->coverage_after_depth || !q->alive[i] ? q->alive[i] : q->rasterized[i];
      return values;
   case POS_FIXED:
      return (q->x + (four_words){0, 1, 0, 1}) | (q->y + (four_words){0, 0, 1, 1}) << 16;
   default: /* the stipple coordinate, which no driver reads */
      return values;
   }
}

/* Writes a quad's lanes of up to three registers. */
VECTORIZED static void
interpolate_input(const struct fragments *p, unsigned first, enum input input,
                  uint32_t (*restrict out)[MAX_LANES])
{
   static const enum location weight_locations[] = {AT_SAMPLE, AT_CENTER, AT_CENTROID, AT_CENTER};
   const struct pixel_state *ps = &p->draw->pixel;
   const struct quad *q = &p->quads[first / 4];
   const struct gradients *g = &p->gradients[q->primitive];
   const enum location location =
      input < POS_X ? weight_locations[input % 4] : ps->position_location;
   double x[4], y[4];

   for (unsigned i = 0; i < 4; i++) {
      double at[2];

      locate(p->draw, q, i, location, at);
      x[i] = at[0];
      y[i] = at[1];
   }

#define AT(ramp) ramp_at(g, &g->ramp, x[i], y[i])
#define WRITE(reg, value)                                                                          \
   for (size_t i = 0; i < 4; i++)                                                                  \
   out[reg][first + i] = fui((float)(value))

   if (input < PULL_MODEL) {
      WRITE(0, AT(i_w) / AT(inv_w));
      WRITE(1, AT(j_w) / AT(inv_w));
   } else if (input == PULL_MODEL) {
      WRITE(0, AT(i_w));
      WRITE(1, AT(j_w));
      WRITE(2, AT(inv_w));
   } else if (input < POS_X) {
      WRITE(0, AT(i));
      WRITE(1, AT(j));
   } else if (input < POS_Z) {
      WRITE(0, (input == POS_X ? x[i] : y[i]) - (ps->position_at_corner ? 0.5 : 0));
   } else {
      WRITE(0, input == POS_Z ? AT(z) : 1 / AT(inv_w));
   }
}

void
pixel_write_inputs(struct pixel_wave *pixels, struct wave *w)
{
   const struct fragments *p = &pixels->fragments;
   const struct pixel_state *ps = &p->draw->pixel;
   uint32_t *sgpr = &w->sgprs[ps->shader.user_count];

   for (unsigned i = 0; i < p->quad_count; i++)
      w->parameters[i] = &pixels->parameters[p->quads[i].primitive];

   *sgpr++ = w->prim_mask = pixels->prim_mask;
   if (p->draw->pops.enabled)
      sgpr += pops_launch(w, &pixels->pops, sgpr);
   if (ps->shader.scratch && chip.level < GFX11)
      *sgpr = sched_scratch_offset(w, &ps->shader);

   uint64_t exec = 0;
   for (unsigned n = 0; n < p->quad_count; n++) {
      unsigned alive = 0;

      for (unsigned i = 0; i < 4; i++)
         alive |= (p->quads[n].alive[i] != 0) << i;
      exec |= U64(alive) << 4 * n;
   }
   wave_set_mask(w, SGPR_EXEC, exec);
   draw_count(p->draw, STAT_PIXELS, util_bitcount64(exec));

   unsigned vgpr = 0;
   u_foreach_bit (input, ps->inputs_placed) {
      const unsigned size = input == PULL_MODEL ? 3 : input < LINE_STIPPLE ? 2 : 1;

      const unsigned lanes = ps->inputs_enabled >> input & 1 ? 4 * p->quad_count : 0;

      if (input == LINE_STIPPLE || input > POS_W) {
         for (unsigned first = 0; first < lanes; first += 4)
            *(four_words *)&w->vgprs[vgpr][first] = integer_input(p, &p->quads[first / 4], input);
      } else {
         for (unsigned first = 0; first < lanes; first += 4)
            interpolate_input(p, first, input, &w->vgprs[vgpr]);
      }
      vgpr += size;
   }
}
