/* SPDX-License-Identifier: MIT */

#include "surface/sampler.h"

#include <stdlib.h>

#include "base/compare.h"
#include "base/numeric.h"
#include "base/speed.h"
#include "chip/regs.h"
#include "memory/vm.h"
#include "surface/cube.h"

/* Bit 0 mirrors. */
enum wrap {
   WRAP_REPEAT = 0,
   WRAP_EDGE = 2,
   WRAP_HALF_BORDER = 4,
   WRAP_BORDER = 6
};
enum {
   MIP_NONE,
   MIP_POINT,
   MIP_LINEAR
};
enum {
   REDUCE_BLEND,
   REDUCE_MIN,
   REDUCE_MAX
};

#define FILTER_ANISOTROPIC 2
#define SUBTEXELS 256 /* the precision of a filter weight */
#define OUTSIDE (-1)

struct lookup {
   struct sampler *sampler;
   const struct sample_request *request;
   float coord[3];
   unsigned axes;
   int slice;
};

void
sampler_init(struct sampler *s, struct texture *t, const uint32_t desc[4])
{
   s->texture = t;
   for (unsigned i = 0; i < 3; i++)
      s->wrap[i] = desc[0] >> 3 * i & 7;
   s->min_filter = SMP_FIELD(desc, 2, XY_MIN_FILTER);
   s->mag_filter = SMP_FIELD(desc, 2, XY_MAG_FILTER);
   s->mip_filter = SMP_FIELD(desc, 2, MIP_FILTER);
   s->reduction = SMP_FIELD(desc, 0, FILTER_MODE);
   s->comparison = SMP_FIELD(desc, 0, DEPTH_COMPARE_FUNC);
   s->border_type = SMP_FIELD(desc, 3, BORDER_COLOR_TYPE);
   s->border_index = SMP_FIELD(desc, 3, BORDER_COLOR_PTR);
   s->unnormalized = SMP_FIELD(desc, 0, FORCE_UNNORMALIZED);
   s->truncates = SMP_FIELD(desc, 0, TRUNC_COORD);
   s->seamless = t->dim == DIM_CUBE && !SMP_FIELD(desc, 0, DISABLE_CUBE_WRAP);
   s->bias = (float)util_sign_extend(SMP_FIELD(desc, 2, LOD_BIAS), 14) / 256;
   s->min_lod = (float)SMP_FIELD(desc, 1, MIN_LOD) / 256;
   s->max_lod = (float)SMP_FIELD(desc, 1, MAX_LOD) / 256;

   /* ANISO_OVERRIDE turns it off for a view of one level. */
   const bool anisotropic = s->min_filter & FILTER_ANISOTROPIC &&
                            (t->last_level > t->first_level || !SMP_FIELD(desc, 2, ANISO_OVERRIDE));
   s->max_taps = anisotropic ? 1 << MIN2(SMP_FIELD(desc, 0, MAX_ANISO_RATIO), 4) : 1;

   s->footprint.taps = 0;
   memset(s->kept_places, 0xff, sizeof(s->kept_places));
}

static unsigned
axis_count(enum texture_dim dim)
{
   return dim == DIM_3D ? 3 : dim == DIM_1D || dim == DIM_1D_ARRAY ? 1 : 2;
}

ALWAYS_INLINE static int
wrap(unsigned mode, int i, int size)
{
   const bool mirror = mode & 1;

   if (U32(i) < U32(size))
      return i;
   if ((mode & ~1u) == WRAP_REPEAT) {
      const int period = mirror ? 2 * size : size;
      const int at = period & (period - 1) ? (i % period + period) % period : i & (period - 1);

      return at < size ? at : period - 1 - at;
   }

   i = mirror && i < 0 ? -1 - i : i;
   if ((mode & ~1u) == WRAP_EDGE)
      return CLAMP(i, 0, size - 1);
   return i < 0 || i >= size ? OUTSIDE : i;
}

static four_words
border_color(const struct sampler *s)
{
   /* By BC_SWIZZLE: the component of the colour that each channel in memory takes. */
   static const uint8_t orders[8][4] = {
      {0, 1, 2, 3}, {0, 3, 1, 2}, {3, 2, 1, 0}, {3, 0, 1, 2}, {2, 1, 0, 3}, {1, 0, 3, 2},
   };
   const uint32_t one = format_is_integer(&s->texture->format) ? 1 : fui(1);
   uint32_t rgba[4] = {0, 0, 0, s->border_type ? one : 0};

   if (s->border_type == 2)
      rgba[0] = rgba[1] = rgba[2] = one;
   if (s->border_type == 3)
      vm_read(s->border_table + 16ull * s->border_index, rgba, sizeof(rgba));

   const uint8_t *order = orders[s->texture->border_swizzle];
   return (four_words){rgba[order[0]], rgba[order[1]], rgba[order[2]], rgba[order[3]]};
}

/* The texels around a point. */
struct patch {
   unsigned level;
   int size[3];
   int along[3][2]; /* wrapped, unless the cube is seamless */
   float weight[3]; /* of the second */
};

ALWAYS_INLINE static four_words
read_texel(struct sampler *s, unsigned level, uint32_t x, uint32_t y, uint32_t z)
{
   const uint64_t place = x | U64(y) << 20 | U64(z) << 40 | U64(level) << 56;
   const unsigned slot = (x % 16 | (y + z * 3) % 8 << 4 | level % 2 << 7) % SAMPLER_KEPT_TEXELS;

   if (s->kept_places[slot] != place || s->port.event) {
      s->kept_places[slot] = place;
      s->kept[slot] = texture_read(s->texture, &s->port, level, (uint32_t[]){x, y, z, 0});
   }
   return s->kept[slot];
}

/* One texel in memory order, or the result of comparing with it. Bit n of `corner` is for axis n.
 */
ALWAYS_INLINE static four_words
fetch(const struct lookup *l, const struct patch *p, unsigned corner)
{
   struct sampler *s = l->sampler;
   int x = p->along[0][corner & 1], y = p->along[1][corner >> 1 & 1], z = p->along[2][corner >> 2];

   if (s->seamless && (U32(x) >= U32(p->size[0]) || U32(y) >= U32(p->size[1]))) {
      int texel[3] = {x, y, z};

      cube_cross_edge(texel, p->size[0]);
      x = wrap(s->wrap[0], texel[0], p->size[0]);
      y = wrap(s->wrap[1], texel[1], p->size[1]);
      z = texel[2];
   }

   const four_words texel = (x | y | z) < 0 ? border_color(s) : read_texel(s, p->level, x, y, z);
   if (!l->request->compare)
      return texel;

   const float given = l->request->reference;
   const float reference = s->texture->format.clamps_reference ? SATURATE(given) : given;
   return (four_words){0} + fui(compare_passes(s->comparison, reference, uif(texel[0])));
}

/* Gives false if the view lacks the level. */
ALWAYS_INLINE static bool
locate(const struct lookup *l, unsigned level, bool linear, struct patch *p)
{
   const struct sampler *s = l->sampler;
   const struct surface *surface = &texture_level(s->texture, level)->surface;
   const bool cube = s->texture->dim == DIM_CUBE;

   *p = (struct patch){level,
                       {I32(surface->width), I32(surface->height), I32(surface->slices)},
                       .along[2] = {l->slice}};
   if (!surface->width)
      return false;

   for (unsigned i = 0; i < l->axes; i++) {
      const unsigned mode = s->wrap[i];
      const int size = p->size[i];
      double u = l->coord[i] - (cube ? 1.0 : 0.0);

      u = (s->unnormalized ? u : u * size) + l->request->offset[i];
      if ((mode & ~1u) == WRAP_HALF_BORDER && !s->seamless)
         u = MIN2(mode & 1 ? fabs(u) : MAX2(u, 0), size - (linear ? 0 : 0.5));
      if (linear || !s->truncates)
         u = floor(u * SUBTEXELS + 0.5) / SUBTEXELS;
      u -= linear ? 0.5 : 0;

      int first = I32(to_integer(floor(u), INT32_MIN / 2, INT32_MAX / 2));
      if (!linear && cube)
         first = CLAMP(first, 0, size - 1);

      p->weight[i] = linear && isfinite(u) ? (float)(u - floor(u)) : 0;
      for (int n = 0; n < 2; n++)
         p->along[i][n] = s->seamless ? first + n : wrap(mode, first + n, size);
   }
   return true;
}

struct blend {
   four_doubles sum;
   four_words first; /* its bits, for when it is the only one */
   unsigned count;
};

ALWAYS_INLINE static void
accumulate(unsigned reduction, struct blend *blend, four_words texel, double weight)
{
   const four_doubles value = __builtin_convertvector((four_floats)texel, four_doubles);

   if (likely(reduction == REDUCE_BLEND)) {
      blend->sum += weight * value;
   } else {
      four_doubles best = blend->sum;

      for (unsigned c = 0; c < 4; c++) {
         if (!blend->count || (reduction == REDUCE_MIN) == (value[c] < best[c]))
            best[c] = value[c];
      }
      blend->sum = best;
   }

   if (!blend->count++)
      blend->first = texel;
}

ALWAYS_INLINE static void
filter_level(const struct lookup *l, unsigned level, bool linear, double share, struct blend *blend)
{
   struct patch p;

   if (share == 0 || !locate(l, level, linear, &p))
      return;

   /* Without a filter, only the first corner has weight. */
   for (unsigned corner = 0; corner < 1u << l->axes; corner++) {
      double w = share;

      for (unsigned i = 0; i < l->axes; i++)
         w *= corner >> i & 1 ? p.weight[i] : 1 - p.weight[i];

      if (w != 0) {
         accumulate(l->sampler->reduction, blend, fetch(l, &p, corner), w);
      }
   }
}

static void
gather(const struct lookup *l, unsigned level, uint32_t result[4])
{
   static const uint8_t corners[4] = {2, 3, 1, 0};
   const struct texture *t = l->sampler->texture;
   struct patch p;
   const bool exists = locate(l, level, true, &p);

   for (unsigned i = 0; i < 4; i++) {
      uint32_t texel[4] = {0};

      if (exists)
         *(four_words *)texel = fetch(l, &p, corners[i]);
      format_swizzle(&t->format, t->swizzle, texel);
      result[i] = texel[l->request->gather];
   }
}

static struct footprint
measure_footprint(const struct sampler *s, const struct sample_request *r)
{
   const struct surface *top = &texture_level(s->texture, 0)->surface;
   const uint32_t size[3] = {top->width, top->height, top->slices};
   float squared[2] = {0};

   for (unsigned direction = 0; direction < 2; direction++) {
      for (unsigned i = 0; i < axis_count(s->texture->dim); i++) {
         const float step = r->gradients[direction][i] * (s->unnormalized ? 1 : (float)size[i]);
         squared[direction] += step * step;
      }
   }

   struct footprint f = {.taps = 1, .direction = squared[1] > squared[0]};
   float longest = fmaxf(fmaxf(squared[0], squared[1]), 0);

   if (s->max_taps > 1 && longest > 1 && r->gather < 0) {
      const float ratio = fminf(sqrtf(longest / fmaxf(squared[!f.direction], 1)), s->max_taps);

      f.taps = U32(ceilf(ratio));
      longest /= ratio * ratio;
   }

   f.lod = rintf(log2f(longest) / 2 * SUBTEXELS) / SUBTEXELS;
   return f;
}

ALWAYS_INLINE static struct footprint
biased_footprint(struct sampler *s, const struct sample_request *r)
{
   if (r->has_lod)
      return (struct footprint){r->lod + s->bias, 1};

   /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits give the same result */
   if (!s->footprint.taps || memcmp(s->measured, r->gradients, sizeof(s->measured)) != 0) {
      memcpy(s->measured, r->gradients, sizeof(s->measured));
      s->footprint = measure_footprint(s, r);
   }

   struct footprint f = s->footprint;
   f.lod = f.lod + r->bias + s->bias;
   return f;
}

/* A NaN gives the lower bound. */
ALWAYS_INLINE static float
clamped_lod(const struct sampler *s, const struct sample_request *r, float lod)
{
   lod = MIN2(MAX2(lod, MAX2(r->min_lod, s->min_lod)), s->max_lod);
   return MAX2(lod, s->texture->min_lod - (float)s->texture->first_level);
}

/* The level that the mip filter selects, with the second level's share as its fraction. */
ALWAYS_INLINE static float
select_level(const struct sampler *s, float lod)
{
   const struct texture *t = s->texture;
   const float last = (float)(MAX2(t->last_level, t->first_level) - t->first_level);
   const float level = s->mip_filter == MIP_POINT ? floorf(lod + 0.5f) : lod;

   return s->mip_filter == MIP_NONE ? 0 : MIN2(level, last);
}

void
sampler_query_lod(struct sampler *s, const struct sample_request *r, uint32_t result[4])
{
   const float lod = biased_footprint(s, r).lod;

   result[0] = fui(select_level(s, clamped_lod(s, r, lod)));
   result[1] = fui(lod);
   result[2] = result[3] = 0;
}

ALWAYS_INLINE static int
select_slice(const struct texture *t, const struct sample_request *r)
{
   const double slices = (double)t->shape.slices - t->first_slice;

   if (t->dim == DIM_CUBE) {
      const uint32_t layer = to_integer(rintf(r->coord[2]) / 8, 0, MAX2(slices / 6 - 1, 0));
      return I32(layer * 6 + cube_face(r->coord[2]));
   }
   return I32(to_integer(rintf(r->coord[2]), 0, MAX2(slices - 1, 0)));
}

ALWAYS_INLINE static void
sample(struct sampler *s, const struct sample_request *r, unsigned axes, uint32_t result[4])
{
   const struct texture *t = s->texture;
   struct lookup l = {s, r, {r->coord[0], r->coord[1], r->coord[2]}, axes, select_slice(t, r)};
   const struct footprint footprint = biased_footprint(s, r);
   const float lod = clamped_lod(s, r, footprint.lod);
   const float level = select_level(s, lod), share = level - floorf(level);
   const unsigned filter = lod > 0 || footprint.taps > 1 ? s->min_filter : s->mag_filter;

   if (r->gather >= 0) {
      gather(&l, U32(level), result);
      return;
   }

   const bool linear = (filter & 1) && !format_is_integer(&t->format);
   const double tap_share = footprint.taps > 1 ? 1.0 / footprint.taps : 1;
   struct blend blend = {0};

   for (unsigned n = 0; n < footprint.taps; n++) {
      for (unsigned i = 0; footprint.taps > 1 && i < axes; i++) {
         const float along = ((float)n + 0.5f) / (float)footprint.taps - 0.5f;
         l.coord[i] = r->coord[i] + along * r->gradients[footprint.direction][i];
      }
      for (unsigned next = 0; next < 2; next++)
         filter_level(&l, U32(level) + next, linear, (next ? share : 1.0 - share) * tap_share,
                      &blend);
   }

   *(four_words *)result = blend.count == 1 || format_is_integer(&t->format)
                              ? blend.first
                              : (four_words) __builtin_convertvector(blend.sum, four_floats);
   if (t->swizzle != SWIZZLE_IDENTITY)
      format_swizzle(&t->format, t->swizzle, result);
}

VECTORIZED void
sampler_sample(struct sampler *s, const struct sample_request *r, uint32_t result[4])
{
   const unsigned axes = axis_count(s->texture->dim);

   /* The usual case gets code of its own. */
   if (axes == 2)
      sample(s, r, 2, result);
   else
      sample(s, r, axes, result);
}
