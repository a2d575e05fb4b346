/* SPDX-License-Identifier: MIT */

#include "surface/filter.h"

#include "base/compare.h"
#include "base/numeric.h"
#include "surface/cube.h"
#include "surface/footprint.h"

#define OUTSIDE (-1)
#define FOR_LANES(l, i) for (size_t(i) = 0, count_ = (l)->request.count & ~31u; (i) < count_; (i)++)

struct lookup {
   struct sampler sampler;
   struct sample_request request;
   struct texture_reader *reader;
   struct footprints footprints;

   /* The texels around each lane's point, for one tap at one level. */
   uint64_t lanes; /* that have a share in it, and whose view has the level */
   double share[SAMPLER_LANES];
   uint32_t level[SAMPLER_LANES];
   int32_t size[3][SAMPLER_LANES];
   int32_t along[3][2][SAMPLER_LANES]; /* wrapped, unless the cube is seamless */
   float weight[3][SAMPLER_LANES];     /* of the second */

   four_doubles sum[SAMPLER_LANES];
   four_words last[SAMPLER_LANES]; /* a texel's bits, for when it is the only one */
   uint32_t count[SAMPLER_LANES];
};

static int
wrap(unsigned mode, int i, int size)
{
   const bool mirror = mode & 1;

   if (U32(i) < U32(size))
      return i;
   if ((mode & ~1u) == WRAP_REPEAT) {
      const int period = mirror ? 2 * size : size, at = (i % period + period) % period;

      return at < size ? at : period - 1 - at;
   }

   i = mirror && i < 0 ? -1 - i : i;
   if ((mode & ~1u) == WRAP_EDGE)
      return CLAMP(i, 0, size - 1);
   return i < 0 || i >= size ? OUTSIDE : i;
}

ALWAYS_INLINE static void
wrap_lanes(const struct lookup *l, unsigned mode, int32_t *restrict along,
           const int32_t *restrict size)
{
   const int32_t repeats = -(mode == WRAP_REPEAT);
   uint32_t outside = 0;

   /* Repeating a power of two takes no division. */
   FOR_LANES(l, i)
   {
      const int32_t last = size[i] - 1;

      along[i] &= size[i] & last ? -1 : last | ~repeats;
      outside |= U32(along[i]) > U32(last);
   }
   u_foreach_bit64 (i, outside ? l->lanes : 0)
      along[i] = wrap(mode, along[i], size[i]);
}

ALWAYS_INLINE static void
locate_along(struct lookup *restrict l, unsigned axis, const float *restrict coord)
{
   const struct sampler s = l->sampler;
   const unsigned mode = s.wrap[axis];
   const bool cube = s.texture->dim == DIM_CUBE;
   const int32_t *size = l->size[axis];
   const uint32_t *restrict offsets = l->request.offsets, *linear = l->footprints.linear;
   const int32_t scaled = -!s.unnormalized;
   double u[SAMPLER_LANES];

   FOR_LANES(l, i)
   {
      const int32_t offset = I32(offsets[i] << (26 - 8 * axis)) >> 26;
      u[i] = (coord[i] - (double)cube) * (((size[i] - 1) & scaled) + 1) + offset;
   }
   if ((mode & ~1u) == WRAP_HALF_BORDER && !s.seamless) {
      FOR_LANES(l, i)
      u[i] = MIN2(mode & 1 ? fabs(u[i]) : MAX2(u[i], 0), size[i] - (linear[i] ? 0 : 0.5));
   }

   FOR_LANES(l, i)
   {
      const double rounded = floor(u[i] * SUBTEXELS + 0.5) / SUBTEXELS;
      const double point = s.truncates ? u[i] : rounded, at = linear[i] ? rounded - 0.5 : point;
      const double whole = floor(at), fraction = at - whole;
      const double number = isnan(whole) ? 0 : whole, raised = MAX2(number, INT32_MIN / 2);

      l->along[axis][0][i] = I32(MIN2(raised, INT32_MAX / 2));
      l->weight[axis][i] = uif(fui((float)MAX2(fraction, 0)) & linear[i]);
   }

   int32_t *first = l->along[axis][0];
   u_foreach_bit64 (i, cube ? l->lanes : 0)
      first[i] = linear[i] ? first[i] : CLAMP(first[i], 0, size[i] - 1);
   FOR_LANES(l, i)
   l->along[axis][1][i] = first[i] + 1;
   for (unsigned n = 0; n < 2 && !s.seamless; n++)
      wrap_lanes(l, mode, l->along[axis][n], size);
}

/* `next` is 1 for the second of the two levels. */
VECTORIZED static void
locate(struct lookup *restrict l, int tap, unsigned next)
{
   const struct footprints *f = &l->footprints;
   const bool gathers = l->request.gather >= 0;

   FOR_LANES(l, i)
   {
      const double fraction = f->level[i] - floorf(f->level[i]);

      l->level[i] = I32(f->level[i]) + next;
      l->share[i] = next ? fraction : 1 - fraction;
   }
   u_foreach_bit64 (i, f->most_taps > 1 ? l->request.lanes : 0)
      l->share[i] *= tap < f->taps[i] ? 1.0 / f->taps[i] : 0;

   uint64_t lanes = 0;
   u_foreach_bit64 (i, l->request.lanes) {
      if (l->share[i] == 0 && !gathers)
         continue;

      const struct surface *surface = &texture_level(l->sampler.texture, l->level[i])->surface;
      l->size[0][i] = I32(surface->width);
      l->size[1][i] = I32(surface->height);
      l->size[2][i] = I32(surface->slices);
      lanes |= U64(surface->width != 0) << i;
   }

   l->lanes = lanes;
   for (unsigned axis = 0; lanes && axis < l->sampler.axes; axis++) {
      const float *coord = l->request.coord[axis];
      float moved[SAMPLER_LANES];

      if (f->most_taps > 1) {
         FOR_LANES(l, i)
         {
            const float step = ((float)tap + 0.5f) / (float)f->taps[i] - 0.5f;
            moved[i] = f->taps[i] > 1 ? coord[i] + step * f->side[axis][i] : coord[i];
         }
      }
      locate_along(l, axis, f->most_taps > 1 ? moved : coord);
   }
}

/* A texel in memory order, wherever it lies. Bit n of `corner` is for axis n. */
static four_words
read_corner(struct lookup *l, unsigned lane, unsigned corner)
{
   const struct sampler *s = &l->sampler;
   const int width = l->size[0][lane], height = l->size[1][lane];
   int at[3];

   for (unsigned i = 0; i < 3; i++)
      at[i] = l->along[i][corner >> i & 1][lane];

   if (s->seamless && (U32(at[0]) >= U32(width) || U32(at[1]) >= U32(height))) {
      cube_cross_edge(at, width);
      at[0] = wrap(s->wrap[0], at[0], width);
      at[1] = wrap(s->wrap[1], at[1], height);
   }
   if ((at[0] | at[1] | at[2]) < 0)
      return sampler_border_color(s);
   return reader_read(l->reader, lane, l->level[lane], (uint32_t[]){at[0], at[1], at[2], 0});
}

/* That texel, or the result of comparing with it. */
static four_words
fetch(struct lookup *l, unsigned lane, unsigned corner)
{
   const four_words texel = read_corner(l, lane, corner);

   if (!l->request.reference)
      return texel;

   const float given = l->request.reference[lane];
   const float reference = l->sampler.texture->format.clamps_reference ? SATURATE(given) : given;
   return (four_words){0} + fui(compare_passes(l->sampler.comparison, reference, uif(texel[0])));
}

static double
corner_weight(const struct lookup *l, unsigned lane, unsigned corner)
{
   double weight = l->share[lane];

   for (unsigned i = 0; i < l->sampler.axes; i++)
      weight *= corner >> i & 1 ? l->weight[i][lane] : 1 - l->weight[i][lane];
   return weight;
}

static void
filter_lane(struct lookup *l, unsigned lane)
{
   const unsigned reduction = l->sampler.reduction;
   double *sum = (double *)&l->sum[lane];

   /* Without a filter, only the first corner has weight. */
   for (unsigned corner = 0; corner < 1u << l->sampler.axes; corner++) {
      const double weight = corner_weight(l, lane, corner);

      if (weight == 0)
         continue;

      const four_floats value = (four_floats)(l->last[lane] = fetch(l, lane, corner));
      for (unsigned c = 0; c < 4; c++) {
         if (reduction == REDUCE_BLEND)
            sum[c] += weight * value[c];
         else if (!l->count[lane] || (reduction == REDUCE_MIN) == (value[c] < sum[c]))
            sum[c] = value[c];
      }
      l->count[lane]++;
   }
}

/* The same for a plain blend of four texels, which share the work of addressing them. Gives the
 * lanes that have a corner outside, and leaves them as they are. */
VECTORIZED static uint64_t
blend_squares(struct lookup *restrict l, uint64_t lanes)
{
   struct texture_reader *reader = l->reader;
   const struct texture *t = l->sampler.texture;
   uint64_t left = 0, start = 0, start_of = UINT64_MAX;

   u_foreach_bit64 (lane, lanes) {
      const struct plane *plane = &t->levels[l->level[lane]];
      const struct surface *s = &plane->surface;
      const uint32_t x[2] = {l->along[0][0][lane], l->along[0][1][lane]};
      const uint32_t y[2] = {l->along[1][0][lane], l->along[1][1][lane]};
      const uint32_t slice = t->first_slice + l->along[2][0][lane];

      if (!surface_contains(s, MAX2(x[0], x[1]), MAX2(y[0], y[1]), slice, 0)) {
         left |= BITFIELD64_BIT(lane);
         continue;
      }

      if (start_of != U64(slice) * SURFACE_MAX_LEVELS + l->level[lane]) {
         start_of = U64(slice) * SURFACE_MAX_LEVELS + l->level[lane];
         start = surface_slice_start(s, slice, 0);
      }

      uint64_t addresses[4];
      surface_square(s, start, x, y, addresses);

      const double u = l->weight[0][lane], v = l->weight[1][lane];
      const double not_u = 1 - l->weight[0][lane], not_v = 1 - l->weight[1][lane];
      const four_doubles weights =
         l->share[lane] * (four_doubles){not_u, u, not_u, u} * (four_doubles){not_v, not_v, v, v};
      four_doubles sum = l->sum[lane];
      unsigned count = l->count[lane];
#pragma GCC unroll 4
      for (unsigned corner = 0; corner < 4; corner++) {
         const double weight = weights[corner];

         if (weight == 0)
            continue;

         const four_words texel =
            reader_read_place(reader, (struct texel_place){addresses[corner], plane, x[corner % 2],
                                                           y[corner / 2], slice});

         add_weighted(&sum, weight, (four_floats)texel);
         l->last[lane] = texel;
         count++;
      }
      l->sum[lane] = sum;
      l->count[lane] = count;
   }
   return left;
}

static void
gather(struct lookup *l, uint32_t results[][4])
{
   static const uint8_t corners[4] = {2, 3, 1, 0};
   const struct texture *t = l->sampler.texture;

   memset(l->footprints.linear, 0xff, sizeof(l->footprints.linear));
   locate(l, 0, 0);

   u_foreach_bit64 (lane, l->request.lanes) {
      for (unsigned i = 0; i < 4; i++) {
         uint32_t texel[4] = {0};

         if (l->lanes >> lane & 1)
            *(four_words *)texel = fetch(l, lane, corners[i]);
         format_swizzle(&t->format, t->swizzle, texel);
         results[lane][i] = texel[l->request.gather];
      }
   }
}

static int
select_slice(const struct texture *t, float coord)
{
   const double slices = (double)t->shape.slices - t->first_slice;

   if (t->dim == DIM_CUBE) {
      const uint32_t layer = to_integer(rintf(coord) / 8, 0, MAX2(slices / 6 - 1, 0));
      return I32(layer * 6 + cube_face(coord));
   }
   return I32(to_integer(rintf(coord), 0, MAX2(slices - 1, 0)));
}

VECTORIZED void
filter_sample(const struct sampler *s, const struct sample_request *r,
              struct texture_reader *reader, uint32_t results[][4])
{
   static struct lookup l;
   const struct texture *t = s->texture;

   l.sampler = *s;
   l.request = *r;
   l.reader = reader;
   footprints_measure(s, r, &l.footprints);

   FOR_LANES(&l, i)
   {
      l.along[1][0][i] = l.along[1][1][i] = l.along[2][0][i] = 0;
      l.sum[i] = (four_doubles){0};
      l.last[i] = (four_words){0};
      l.count[i] = 0;
   }
   u_foreach_bit64 (lane, texture_is_layered(t) ? r->lanes : 0)
      l.along[2][0][lane] = select_slice(t, r->coord[2][lane]);

   if (r->gather >= 0) {
      gather(&l, results);
      return;
   }

   const bool squares = s->axes == 2 && s->reduction == REDUCE_BLEND && !r->reference;
   for (unsigned n = 0; n < 2 * l.footprints.most_taps; n++) {
      locate(&l, I32(n / 2), n % 2);

      const uint64_t plain = squares ? l.lanes & ~reader->observed_lanes : 0;
      u_foreach_bit64 (lane, blend_squares(&l, plain) | (l.lanes & ~plain))
         filter_lane(&l, lane);
   }

   const bool integer = format_is_integer(&t->format);
   u_foreach_bit64 (lane, r->lanes) {
      *(four_words *)results[lane] =
         l.count[lane] == 1 || integer
            ? l.last[lane]
            : (four_words) __builtin_convertvector(l.sum[lane], four_floats);
      if (t->swizzle != SWIZZLE_IDENTITY)
         format_swizzle(&t->format, t->swizzle, results[lane]);
   }
}
