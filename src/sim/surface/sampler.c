/* SPDX-License-Identifier: MIT */

#include "surface/sampler.h"

#include <stdlib.h>

#include "base/compare.h"
#include "base/numeric.h"
#include "base/stop.h"
#include "chip/regs.h"
#include "memory/vm.h"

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

#define SUBTEXELS 256 /* the precision of a filter weight */
#define OUTSIDE (-1)

struct lookup {
   struct texture *texture;
   const struct sampler *sampler;
   const struct sample_request *request;
   unsigned axes;
   int slice;
   bool seamless;
};

static unsigned
axis_count(enum texture_dim dim)
{
   return dim == DIM_3D ? 3 : dim == DIM_1D || dim == DIM_1D_ARRAY ? 1 : 2;
}

/* A face's major axis, and the axes of s and t, each as ±(index + 1). */
static const int8_t cube_axes[6][3] = {
   {1, -3, -2}, {-1, 3, -2}, {2, 1, 3}, {-2, 1, -3}, {3, 1, -2}, {-3, -1, -2},
};

static float
component(const float direction[3], int axis)
{
   return axis > 0 ? direction[axis - 1] : -direction[-axis - 1];
}

/* s and t are in [-1, 1] on the face. */
static void
cube_direction(unsigned face, float s, float t, float direction[3])
{
   const float values[3] = {1, s, t};
   for (unsigned i = 0; i < 3; i++)
      direction[abs(cube_axes[face][i]) - 1] = cube_axes[face][i] > 0 ? values[i] : -values[i];
}

static void
cube_project(const float direction[3], unsigned face, float st[2])
{
   for (unsigned i = 0; i < 2; i++)
      st[i] =
         component(direction, cube_axes[face][1 + i]) / component(direction, cube_axes[face][0]);
}

static unsigned
face_of(float face_and_layer)
{
   return MIN2(to_integer(rintf(face_and_layer), 0, INT32_MAX) % 8, 5);
}

void
cube_reproject(const float point[3], float face_and_layer, float result[2])
{
   float direction[3] = {0};
   cube_direction(face_of(point[2]), 2 * point[0] - 3, 2 * point[1] - 3, direction);
   cube_project(direction, face_of(face_and_layer), result);
   for (unsigned i = 0; i < 2; i++)
      result[i] = (result[i] + 3) / 2;
}

/* Moves a texel that lies beyond the edge of its face to the face next to it. */
static void
cross_cube_edge(int texel[3], int size)
{
   const unsigned face = texel[2] % 6;
   float direction[3] = {0}, st[2];

   for (unsigned i = 0; i < 2; i++)
      st[i] = (float)(2 * texel[i] + 1) / (float)size - 1;
   cube_direction(face, st[0], st[1], direction);

   unsigned next = 0;
   for (unsigned f = 1; f < 6; f++) {
      if (component(direction, cube_axes[f][0]) > component(direction, cube_axes[next][0]))
         next = f;
   }
   cube_project(direction, next, st);
   for (unsigned i = 0; i < 2; i++)
      texel[i] = I32(to_integer((st[i] + 1) / 2 * (float)size, 0, size - 1));
   texel[2] += I32(next - face);
}

static int
wrap(unsigned mode, int i, int size)
{
   const bool mirror = mode & 1;

   if ((mode & ~1u) == WRAP_REPEAT) {
      const int period = mirror ? 2 * size : size, at = (i % period + period) % period;
      return at < size ? at : period - 1 - at;
   }
   i = mirror && i < 0 ? -1 - i : i;
   if ((mode & ~1u) == WRAP_EDGE)
      return CLAMP(i, 0, size - 1);
   return i < 0 || i >= size ? OUTSIDE : i;
}

static void
border_color(const struct lookup *l, uint32_t color[4])
{
   /* By BC_SWIZZLE: the component of the colour that each channel in memory takes. */
   static const uint8_t orders[8][4] = {
      {0, 1, 2, 3}, {0, 3, 1, 2}, {3, 2, 1, 0}, {3, 0, 1, 2}, {2, 1, 0, 3}, {1, 0, 3, 2},
   };
   const unsigned type = SMP_FIELD(l->sampler->desc, 3, BORDER_COLOR_TYPE);
   const uint32_t one = format_is_integer(&l->texture->format) ? 1 : fui(1);
   uint32_t rgba[4] = {0, 0, 0, type ? one : 0};

   if (type == 2)
      rgba[0] = rgba[1] = rgba[2] = one;
   if (type == 3)
      vm_read(l->sampler->border_table + 16ull * SMP_FIELD(l->sampler->desc, 3, BORDER_COLOR_PTR),
              rgba, sizeof(rgba));
   for (unsigned c = 0; c < 4; c++)
      color[c] = rgba[orders[l->texture->border_swizzle][c]];
}

static unsigned
wrap_mode(const struct lookup *l, unsigned axis)
{
   return l->sampler->desc[0] >> 3 * axis & 7;
}

/* One texel in memory order, or the result of comparing with it. */
static void
fetch(const struct lookup *l, unsigned level, const int size[3], const int at[3], uint32_t out[4])
{
   struct texture *t = l->texture;
   int texel[3] = {at[0], at[1], l->axes == 3 ? at[2] : l->slice};
   bool border = false;

   if (l->seamless && (U32(at[0]) >= U32(size[0]) || U32(at[1]) >= U32(size[1])))
      cross_cube_edge(texel, size[0]);
   for (unsigned i = 0; i < l->axes; i++) {
      texel[i] = wrap(wrap_mode(l, i), texel[i], size[i]);
      border |= texel[i] == OUTSIDE;
   }

   uint32_t raw[4] = {0};
   uint64_t address;
   if (!border &&
       texture_address(t, level, (uint32_t[]){texel[0], texel[1], texel[2], 0}, &address))
      texel_load(&t->port, address, raw, t->format.bytes);
   if (border)
      border_color(l, out);
   else
      format_unpack(&t->format, raw, out);

   if (l->request->compare) {
      const float reference = l->request->reference;
      out[0] = out[1] = out[2] = out[3] = fui(
         compare_passes(SMP_FIELD(l->sampler->desc, 0, DEPTH_COMPARE_FUNC),
                        t->format.clamps_reference ? SATURATE(reference) : reference, uif(out[0])));
   }
}

/* The first texel of the footprint along each axis, and the weight of the second. */
static void
locate(const struct lookup *l, const int size[3], bool linear, int first[3], float weight[3])
{
   for (unsigned i = 0; i < l->axes; i++) {
      const unsigned mode = wrap_mode(l, i);
      double u = l->request->coord[i] - (l->texture->dim == DIM_CUBE ? 1.0 : 0.0);

      u = (l->sampler->unnormalized ? u : u * size[i]) + l->request->offset[i];
      if ((mode & ~1u) == WRAP_HALF_BORDER && !l->seamless)
         u = MIN2(mode & 1 ? fabs(u) : MAX2(u, 0), size[i] - (linear ? 0 : 0.5));
      if (linear || !SMP_FIELD(l->sampler->desc, 0, TRUNC_COORD))
         u = floor(u * SUBTEXELS + 0.5) / SUBTEXELS;
      u -= linear ? 0.5 : 0;

      first[i] = I32(to_integer(floor(u), INT32_MIN / 2, INT32_MAX / 2));
      weight[i] = linear && isfinite(u) ? (float)(u - floor(u)) : 0;
      if (!linear && l->texture->dim == DIM_CUBE)
         first[i] = CLAMP(first[i], 0, size[i] - 1);
   }
}

struct blend {
   double sum[4];
   uint32_t only[4]; /* the bits of the first texel, for when it is the only one */
   unsigned count;
};

static void
accumulate(const struct lookup *l, struct blend *blend, const uint32_t texel[4], double weight)
{
   const unsigned reduction = SMP_FIELD(l->sampler->desc, 0, FILTER_MODE);

   for (unsigned c = 0; c < 4; c++) {
      const double value = uif(texel[c]);
      if (reduction == REDUCE_BLEND)
         blend->sum[c] += weight * value;
      else if (!blend->count || (reduction == REDUCE_MIN) == (value < blend->sum[c]))
         blend->sum[c] = value;
   }
   if (!blend->count++)
      memcpy(blend->only, texel, sizeof(blend->only));
}

static bool
level_size(const struct lookup *l, unsigned level, int size[3])
{
   const struct surface *s = texture_level(l->texture, level);
   size[0] = I32(s->width);
   size[1] = I32(s->height);
   size[2] = I32(s->slices);
   return s->width != 0;
}

static void
filter_level(const struct lookup *l, unsigned level, bool linear, double share, struct blend *blend)
{
   int size[3], first[3] = {0};
   float weight[3] = {0};

   if (share == 0 || !level_size(l, level, size))
      return;
   locate(l, size, linear, first, weight);

   for (unsigned corner = 0; corner < (linear ? 1u << l->axes : 1); corner++) {
      double w = share;
      int at[3];
      for (unsigned i = 0; i < 3; i++) {
         at[i] = first[i] + I32(corner >> i & 1);
         w *= corner >> i & 1 ? weight[i] : 1 - weight[i];
      }
      if (w != 0) {
         uint32_t texel[4];
         fetch(l, level, size, at, texel);
         accumulate(l, blend, texel, w);
      }
   }
}

static void
gather(const struct lookup *l, unsigned level, uint32_t result[4])
{
   static const uint8_t corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
   int size[3], first[3] = {0};
   float weight[3];
   const bool exists = level_size(l, level, size);

   if (exists)
      locate(l, size, true, first, weight);
   for (unsigned i = 0; i < 4; i++) {
      uint32_t texel[4] = {0};
      if (exists)
         fetch(l, level, size, (int[]){first[0] + corners[i][0], first[1] + corners[i][1], 0},
               texel);
      format_swizzle(&l->texture->format, l->texture->swizzle, texel);
      result[i] = texel[l->request->gather];
   }
}

static float
unclamped_lod(struct texture *t, const struct sampler *s, const struct sample_request *r)
{
   const float bias = (float)util_sign_extend(SMP_FIELD(s->desc, 2, LOD_BIAS), 14) / 256;
   if (r->has_lod)
      return r->lod + bias;

   const struct surface *top = texture_level(t, 0);
   const uint32_t size[3] = {top->width, top->height, top->slices};
   float longest = 0;

   for (unsigned direction = 0; direction < 2; direction++) {
      float squared = 0;
      for (unsigned i = 0; i < axis_count(t->dim); i++) {
         const float step = r->gradients[direction][i] * (s->unnormalized ? 1 : (float)size[i]);
         squared += step * step;
      }
      longest = fmaxf(longest, squared);
   }
   return rintf(log2f(longest) / 2 * SUBTEXELS) / SUBTEXELS + r->bias + bias;
}

static float
clamped_lod(const struct texture *t, const struct sampler *s, const struct sample_request *r,
            float lod)
{
   lod = fmaxf(lod, fmaxf((float)SMP_FIELD(s->desc, 1, MIN_LOD) / 256, r->min_lod));
   lod = fminf(lod, (float)SMP_FIELD(s->desc, 1, MAX_LOD) / 256);
   return fmaxf(lod, t->min_lod - (float)t->first_level);
}

/* The level that the mip filter selects, with the second level's share as its fraction. */
static float
select_level(const struct texture *t, const struct sampler *s, float lod)
{
   const float last = (float)(MAX2(t->last_level, t->first_level) - t->first_level);
   const unsigned filter = SMP_FIELD(s->desc, 2, MIP_FILTER);

   return filter == MIP_NONE ? 0 : fminf(filter == MIP_POINT ? floorf(lod + 0.5f) : lod, last);
}

void
sampler_query_lod(struct texture *t, const struct sampler *s, const struct sample_request *r,
                  uint32_t result[4])
{
   const float lod = unclamped_lod(t, s, r);
   result[0] = fui(select_level(t, s, clamped_lod(t, s, r, lod)));
   result[1] = fui(lod);
   result[2] = result[3] = 0;
}

static int
select_slice(const struct texture *t, const struct sample_request *r)
{
   const double slices = (double)t->shape.slices - t->first_slice;

   if (t->dim == DIM_CUBE) {
      const uint32_t layer = to_integer(rintf(r->coord[2]) / 8, 0, MAX2(slices / 6 - 1, 0));
      return I32(layer * 6 + face_of(r->coord[2]));
   }
   return I32(to_integer(rintf(r->coord[2]), 0, MAX2(slices - 1, 0)));
}

void
sampler_sample(struct texture *t, const struct sampler *s, const struct sample_request *r,
               uint32_t result[4])
{
   const struct lookup l = {
      .texture = t,
      .sampler = s,
      .request = r,
      .axes = axis_count(t->dim),
      .slice = select_slice(t, r),
      .seamless = t->dim == DIM_CUBE && !SMP_FIELD(s->desc, 0, DISABLE_CUBE_WRAP),
   };
   const float lod = clamped_lod(t, s, r, unclamped_lod(t, s, r));
   const float level = select_level(t, s, lod), share = level - floorf(level);
   const unsigned filter =
      lod > 0 ? SMP_FIELD(s->desc, 2, XY_MIN_FILTER) : SMP_FIELD(s->desc, 2, XY_MAG_FILTER);

   if (filter > 1 && SMP_FIELD(s->desc, 0, MAX_ANISO_RATIO))
      stop_unsupported("anisotropic filtering");
   if (r->gather >= 0) {
      gather(&l, U32(level), result);
      return;
   }

   const bool linear = (filter & 1) && !format_is_integer(&t->format);
   struct blend blend = {0};
   filter_level(&l, U32(level), linear, 1 - share, &blend);
   filter_level(&l, U32(level) + 1, linear, share, &blend);

   for (unsigned c = 0; c < 4; c++)
      result[c] = blend.count == 1 || format_is_integer(&t->format) ? blend.only[c]
                                                                    : fui((float)blend.sum[c]);
   format_swizzle(&t->format, t->swizzle, result);
}
