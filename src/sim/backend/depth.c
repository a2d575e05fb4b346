/* SPDX-License-Identifier: MIT */

#include "backend/depth.h"

#include "backend/ranges.h"
#include "base/compare.h"
#include "base/speed.h"
#include "surface/texel.h"

uint64_t depth_samples_passed;

static unsigned
stencil_result(unsigned op, unsigned s, unsigned reference, unsigned v)
{
   const unsigned results[16] = {
      s,     0,     255,   reference, v,     MIN2(s + v, 255), s - MIN2(s, v), ~s,
      s + v, s - v, s & v, s | v,     s ^ v, ~(s & v),         ~(s | v),       ~(s ^ v),
   };
   return results[op];
}

/* A float holds every depth exactly. */
ALWAYS_INLINE static four_floats
depth_values(const struct depth_state *d, four_words bits)
{
   if (d->bits == 32)
      return (four_floats)bits;
   return __builtin_convertvector((four_ints)(bits & BITFIELD_MASK(d->bits)), four_floats);
}

ALWAYS_INLINE static four_words
encode_depths(const struct depth_state *d, four_floats z)
{
   four_words bits = (four_words)z;

   for (unsigned i = 0; d->bits != 32 && i < 4; i++)
      bits[i] = float_to_unorm(z[i], d->bits);
   return bits;
}

/* One sample of each of a quad's pixels. */
struct quad_test {
   const struct depth_state *d;
   struct depth_ports *ports;
   const struct quad *q;
   uint32_t slice, sample;
};

/* Gives those of the pixels that lie inside. */
ALWAYS_INLINE static unsigned
locate(const struct quad_test *t, const struct plane *plane, unsigned pixels,
       struct texel_place places[4])
{
   return pixels & texel_locate_quad(plane, t->q->x, t->q->y, t->slice, t->sample, places);
}

ALWAYS_INLINE static four_words
load_quad(struct texel_port *port, const struct texel_place places[4], unsigned pixels,
          unsigned bytes)
{
   uint32_t texels[4] = {0};

#pragma GCC unroll 4
   for (unsigned i = 0; i < 4; i++) {
      uint32_t texel = 0;

      if (pixels >> i & 1)
         texel_load(port, &places[i], &texel, bytes);
      texels[i] = texel;
   }
   return (four_words){texels[0], texels[1], texels[2], texels[3]};
}

/* Gives the pixels that fail. */
ALWAYS_INLINE static unsigned
test_stencil(const struct quad_test *t, const struct stencil_face *face, unsigned pixels,
             unsigned depth_fails, const struct depth_override exported[4])
{
   struct texel_place places[4];
   const unsigned inside = locate(t, &t->d->s, pixels, places);
   const four_words stored = load_quad(&t->ports->s, places, inside, 1);
   four_words reference = (four_words){0} + face->reference;

   for (unsigned i = 0; exported && t->d->exports_stencil && i < 4; i++)
      reference[i] = exported[i].stencil;

   const unsigned matches =
      compare_four(face->function,
                   __builtin_convertvector((four_ints)(reference & face->read_mask), four_floats),
                   __builtin_convertvector((four_ints)(stored & face->read_mask), four_floats));
   const unsigned changing = (face->fail ? ~matches : 0) |
                             (face->depth_fail ? matches & depth_fails : 0) |
                             (face->pass ? matches & ~depth_fails : 0);

   u_foreach_bit (i, face->write_mask ? inside & changing : 0) {
      const unsigned op = !(matches >> i & 1)    ? face->fail
                          : depth_fails >> i & 1 ? face->depth_fail
                                                 : face->pass;
      const unsigned result = stencil_result(op, stored[i], reference[i], face->operand);
      const uint8_t stencil = (stored[i] & ~face->write_mask) | (result & face->write_mask);

      if (stencil != stored[i])
         texel_store(&t->ports->s, &places[i], &stencil, 1);
   }
   return inside & ~matches;
}

ALWAYS_INLINE static unsigned
out_of_bounds(const struct depth_state *d, four_floats stored)
{
   const four_floats low = (four_floats){0} + d->bounds_range[0];
   const four_floats high = (four_floats){0} + d->bounds_range[1];

   return compare_four(REL_LT, stored, depth_values(d, encode_depths(d, low))) |
          compare_four(REL_GT, stored, depth_values(d, encode_depths(d, high)));
}

ALWAYS_INLINE static four_floats
incoming_depths(const struct quad_test *t, const struct raster_state *r, const struct gradients *g,
                const struct depth_override exported[4])
{
   four_floats z;

   if (exported && t->d->exports_z) {
      z = (four_floats){exported[0].z, exported[1].z, exported[2].z, exported[3].z};
   } else {
      four_doubles at[2] = {{0.5, 1.5, 0.5, 1.5}, {0.5, 0.5, 1.5, 1.5}};

      for (unsigned n = 0; t->d->samples == r->samples && n < 2; n++) {
         const four_doubles offsets = {
            r->sample_offset[0][t->sample][n], r->sample_offset[1][t->sample][n],
            r->sample_offset[2][t->sample][n], r->sample_offset[3][t->sample][n]};
         at[n] += offsets / 16;
      }
      z = __builtin_convertvector(g->z.at_origin + g->z.dx * (at[0] + t->q->x - g->origin[0]) +
                                     g->z.dy * (at[1] + t->q->y - g->origin[1]),
                                  four_floats);
   }

   for (unsigned i = 0; t->d->clamp && i < 4; i++)
      z[i] = MIN2(MAX2(z[i], g->z_min), g->z_max);
   return z;
}

/* Gives the pixels outside their tile's range, and decides for those well outside it. */
ALWAYS_INLINE static unsigned
test_range(const struct depth_state *d, const struct texel_place places[4], unsigned pixels,
           four_floats depths, unsigned *fails)
{
   const struct depth_range r = range_of_tile(d, &places[__builtin_ctz(pixels)]);
   unsigned outside = 0;

   u_foreach_bit (i, pixels) {
      const int level = range_level(depths[i]);
      const unsigned relation = level < r.low - 1 ? REL_LT : level > r.high + 1 ? REL_GT : 0;

      outside |= (level < r.low || level > r.high) << i;
      if (relation && d->tests_ranges)
         *fails = (*fails & ~BITFIELD_BIT(i)) | !(relation & d->function) << i;
   }
   return outside;
}

/* Gives the pixels that pass. */
ALWAYS_INLINE static unsigned
test_pixels(const struct quad_test *t, const struct draw *draw, const struct gradients *g,
            unsigned pixels, const struct depth_override exported[4])
{
   const struct depth_state *d = t->d;
   const unsigned bytes = d->bits == 16 ? 2 : 4;
   struct texel_place places[4];
   const unsigned with_depth = d->test || d->bounds ? locate(t, &d->z, pixels, places) : 0;
   four_words incoming = {0};
   unsigned fails = 0, outside_range = 0;
   four_floats depths = {0};

   if (with_depth) {
      const four_floats stored =
         depth_values(d, bytes == 4 ? load_quad(&t->ports->z, places, with_depth, 4)
                                    : load_quad(&t->ports->z, places, with_depth, 2));

      depths = incoming_depths(t, &draw->raster, g, exported);
      incoming = encode_depths(d, depths);
      if (d->bounds)
         pixels &= ~(with_depth & out_of_bounds(d, stored));
      if (d->test)
         fails = with_depth & ~compare_four(d->function, depth_values(d, incoming), stored);
      if (d->test && d->has_ranges)
         outside_range = test_range(d, places, with_depth, depths, &fails);
   }

   if (d->stencil)
      fails |= test_stencil(t, &d->faces[g->back], pixels, fails, exported);
   pixels &= ~fails;

   u_foreach_bit (i, d->write ? pixels & with_depth : 0)
      texel_store(&t->ports->z, &places[i], &(uint32_t){incoming[i]}, bytes);
   u_foreach_bit (i, d->write ? pixels & outside_range : 0)
      range_widen(d, &places[i], range_level(depths[i]));
   return pixels;
}

VECTORIZED void
depth_test(struct depth_ports *ports, const struct draw *draw, const struct gradients *g,
           const struct quad *q, uint8_t samples[4], const struct depth_override exported[4])
{
   const struct depth_state *d = &draw->depth;
   const unsigned covered = draw->raster.samples;
   struct quad_test t = {d, ports, q, MIN2(d->first_slice + g->layer, d->last_slice)};

   if (d->test || d->bounds || d->stencil) {
      uint32_t tested = 0, passed = 0; /* a byte for each pixel */

      for (unsigned i = 0; i < 4; i++)
         tested |= coverage_resample(samples[i], covered, d->samples) << 8 * i;

      /* The products gather a bit of each byte, and spread it again. */
      u_foreach_bit (sample, (tested | tested >> 8 | tested >> 16 | tested >> 24) & 0xff) {
         const unsigned pixels = (tested >> sample & 0x01010101) * 0x01020408 >> 24;

         t.sample = sample;
         passed |= (test_pixels(&t, draw, g, pixels, exported) * 0x204081 & 0x01010101) << sample;
      }

      for (unsigned i = 0; i < 4; i++)
         samples[i] &= coverage_resample(passed >> 8 * i & 0xff, d->samples, covered);
   }

   for (unsigned i = 0; d->counts && i < 4; i++)
      depth_samples_passed += util_bitcount(samples[i]);
}
