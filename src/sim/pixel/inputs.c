/* SPDX-License-Identifier: MIT */

#include "pixel/inputs.h"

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

void
pixel_store_parameters(const struct primitive *p, primitive_parameters parameters)
{
   const struct pixel_state *ps = &p->draw->pixel;
   const unsigned corners = topology_corners(p->draw->geometry.topology);
   const struct vertex *provoking = p->corners[p->draw->raster.provoking_last ? corners - 1 : 0];

   for (unsigned n = 0; n < 4 * ps->parameter_count; n++) {
      const struct parameter_source *source = &ps->parameters[n / 4];
      const unsigned c = n % 4;
      uint32_t *out = parameters[n / 4][c];

      out[1] = out[2] = 0;
      if (source->sprite && corners == 1 && ps->sprite_selects[c] <= SPRITE_T) {
         sprite_parameter(ps, ps->sprite_selects[c], out);
      } else if (source->generated && c >= 2) {
         sprite_parameter(ps, c == 2 ? SPRITE_S : SPRITE_T, out);
      } else if (source->index < 0) {
         out[0] = fui((float)(source->constant >> (c < 3) & 1));
      } else if (source->per_primitive) {
         out[0] = p->own->parameters[source->index][c];
      } else {
         out[0] = (source->flat ? provoking : p->corners[0])->parameters[source->index][c];
         for (unsigned i = 1; i < corners && !source->flat; i++)
            out[i] = fui(uif(p->corners[i]->parameters[source->index][c]) - uif(out[0]));
      }
   }
}

static void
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

static void
compute_input(const struct fragments *p, unsigned lane, enum input input, uint32_t out[3])
{
   static const enum location weight_locations[] = {AT_SAMPLE, AT_CENTER, AT_CENTROID, AT_CENTER};
   const struct pixel_state *ps = &p->draw->pixel;
   const struct quad *q = &p->quads[lane / 4];
   const struct gradients *g = &p->gradients[q->primitive];
   const unsigned pixel = lane % 4;
   double at[2];

   locate(p->draw, q, pixel, input < POS_X ? weight_locations[input % 4] : ps->position_location,
          at);
#define AT(ramp) ramp_at(g, &g->ramp, at[0], at[1])

   switch (input) {
   case PERSP_SAMPLE:
   case PERSP_CENTER:
   case PERSP_CENTROID:
   case PULL_MODEL:
      out[0] = fui((float)(AT(i_w) / (input == PULL_MODEL ? 1 : AT(inv_w))));
      out[1] = fui((float)(AT(j_w) / (input == PULL_MODEL ? 1 : AT(inv_w))));
      out[2] = fui((float)AT(inv_w));
      break;
   case LINEAR_SAMPLE:
   case LINEAR_CENTER:
   case LINEAR_CENTROID:
      out[0] = fui((float)AT(i));
      out[1] = fui((float)AT(j));
      break;
   case POS_X:
   case POS_Y:
      out[0] = fui((float)(at[input - POS_X] - (ps->position_at_corner ? 0.5 : 0)));
      break;
   case POS_Z:
      out[0] = fui((float)AT(z));
      break;
   case POS_W:
      out[0] = fui((float)(1 / AT(inv_w)));
      break;
   case FRONT_FACE:
      out[0] = ps->face_is_integer ? !g->back : fui(g->back ? -1 : 1);
      break;
   case ANCILLARY:
      out[0] = q->sample << 8 | g->layer << 16;
      break;
   case SAMPLE_COVERAGE:
      out[0] =
         ps->coverage_after_depth || !q->alive[pixel] ? q->alive[pixel] : q->rasterized[pixel];
      break;
   case POS_FIXED:
      out[0] = (q->x + (pixel & 1)) | (q->y + (pixel >> 1)) << 16;
      break;
   default: /* no line is stippled */
      out[0] = 0;
      break;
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
   for (unsigned lane = 0; lane < 4 * p->quad_count; lane++)
      exec |= (uint64_t)(p->quads[lane / 4].alive[lane % 4] != 0) << lane;
   wave_set_mask(w, SGPR_EXEC, exec);

   unsigned vgpr = 0;
   u_foreach_bit (input, ps->inputs_placed) {
      const unsigned size = input == PULL_MODEL ? 3 : input < LINE_STIPPLE ? 2 : 1;

      for (unsigned lane = 0; ps->inputs_enabled >> input & 1 && lane < 4 * p->quad_count; lane++) {
         uint32_t values[3] = {0};
         compute_input(p, lane, input, values);
         for (unsigned i = 0; i < size; i++)
            w->vgprs[vgpr + i][lane] = values[i];
      }
      vgpr += size;
   }
}
