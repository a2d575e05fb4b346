/* SPDX-License-Identifier: MIT */

#include "surface/footprint.h"

#include "base/numeric.h"
#include "surface/cube.h"

/* A quad shares the differences from its first lane, whether or not its lanes are active. On a
 * cube they are taken on the face of lane `own`.
 */
ALWAYS_INLINE static void
derive_gradient(const struct sampler *s, const struct sample_request *r, size_t own,
                unsigned direction, float gradient[3])
{
   float ends[2][3];

   for (unsigned end = 0; end < 2; end++) {
      const size_t lane = (own & ~3u) + (end ? 1 + direction : 0);
      const float point[3] = {r->coord[0][lane], r->coord[1][lane], r->coord[2][lane]};

      memcpy(ends[end], point, sizeof(point));
      if (s->texture->dim == DIM_CUBE && point[2] != r->coord[2][own])
         cube_reproject(point, r->coord[2][own], ends[end]);
   }
   for (unsigned i = 0; i < 3; i++)
      gradient[i] = ends[1][i] - ends[0][i];
}

static bool
spans_faces(const struct sampler *s, const struct sample_request *r, size_t quad)
{
   const float *face = &r->coord[2][quad];

   return s->texture->dim == DIM_CUBE &&
          (face[1] != face[0] || face[2] != face[0] || face[3] != face[0]);
}

/* For `count` lanes from `first` on, which share their gradients. */
ALWAYS_INLINE static void
measure(const struct sampler *s, const struct sample_request *r, const float scale[3], size_t first,
        size_t count, struct footprints *f)
{
   const bool derived = count == 4 || !r->gradients[0][0];
   float gradients[2][3], squared[2] = {0};

   for (unsigned direction = 0; direction < 2; direction++) {
      if (derived)
         derive_gradient(s, r, first, direction, gradients[direction]);
      for (unsigned i = 0; !derived && i < 3; i++)
         gradients[direction][i] = r->gradients[direction][i][first];

      for (unsigned i = 0; i < 3; i++) {
         const float step = i < s->axes ? gradients[direction][i] * scale[i] : 0;
         squared[direction] += step * step;
      }
   }

   /* A NaN loses. */
   float longest = MAX2(squared[0], MAX2(squared[1], 0));

   if (s->max_taps > 1 && longest > 1 && r->gather < 0) {
      const unsigned direction = squared[1] > squared[0];
      const float ratio = fminf(sqrtf(longest / fmaxf(squared[!direction], 1)), s->max_taps);

      longest /= ratio * ratio;
      for (size_t lane = first; lane < first + count; lane++) {
         f->taps[lane] = I32(ceilf(ratio));
         for (unsigned i = 0; i < 3; i++)
            f->side[i][lane] = gradients[direction][i];
      }
      f->most_taps = MAX2(f->most_taps, U32(f->taps[first]));
   }

   const float lod = rintf(log2f(longest) / 2 * SUBTEXELS) / SUBTEXELS;
   for (size_t lane = first; lane < first + count; lane++)
      f->lod[lane] = lod;
}

ALWAYS_INLINE static void
select_levels(struct sampler s, const struct sample_request *r, struct footprints *restrict f)
{
   const struct texture *t = s.texture;
   const float lowest = t->min_lod - (float)t->first_level;
   const float last = (float)(MAX2(t->last_level, t->first_level) - t->first_level);
   const uint32_t filtered = !format_is_integer(&t->format);
   const uint32_t minified = -(s.min_filter & filtered), magnified = -(s.mag_filter & filtered);
   const float *min_lod = r->min_lod;

   for (size_t i = 0, count = r->count & ~31u; i < count; i++) {
      /* A NaN gives the lower bound. */
      const float floor = MAX2(min_lod[i], s.min_lod), raised = MAX2(f->lod[i], floor);
      const float lowered = MIN2(raised, s.max_lod), lod = MAX2(lowered, lowest);
      const float level = s.mip_filter == MIP_POINT ? floorf(lod + 0.5f) : lod;

      f->level[i] = s.mip_filter == MIP_NONE ? 0 : MIN2(level, last);
      f->linear[i] = (lod > 0) | (f->taps[i] > 1) ? minified : magnified;
   }
}

VECTORIZED void
footprints_measure(const struct sampler *s, const struct sample_request *r,
                   struct footprints *restrict f)
{
   const struct surface *top = &texture_level(s->texture, 0)->surface;
   const size_t count = r->count & ~31u;
   float scale[3] = {(float)top->width, (float)top->height, (float)top->slices};

   if (s->unnormalized)
      scale[0] = scale[1] = scale[2] = 1;

   f->most_taps = 1;
   for (size_t i = 0; i < count; i++) {
      f->taps[i] = 1;
      f->lod[i] = r->lod ? r->lod[i] : 0;
   }

   if (r->gradients[0][0]) {
      u_foreach_bit64 (lane, r->lanes)
         measure(s, r, scale, lane, 1, f);
   } else if (!r->lod) {
      u_foreach_bit64 (quad, whole_quads(r->lanes) & 0x1111111111111111) {
         if (spans_faces(s, r, quad)) {
            for (unsigned i = 0; i < 4; i++)
               measure(s, r, scale, quad + i, 1, f);
         } else {
            measure(s, r, scale, quad, 4, f);
         }
      }
   }

   for (size_t i = 0; i < count; i++)
      f->lod[i] = f->lod[i] + r->bias[i] + s->bias;
   select_levels(*s, r, f);
}
