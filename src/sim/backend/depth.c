/* SPDX-License-Identifier: MIT */

#include "backend/depth.h"

#include "base/compare.h"
#include "base/speed.h"
#include "surface/texel.h"

uint64_t depth_samples_passed;

static void
update_stencil(const struct stencil_face *face, unsigned op, int reference, uint8_t *stored)
{
   const int s = *stored, v = face->operand;
   const int results[16] = {
      s,     0,     255,   reference, v,     MIN2(s + v, 255), MAX2(s - v, 0), ~s,
      s + v, s - v, s & v, s | v,     s ^ v, ~(s & v),         ~(s | v),       ~(s ^ v),
   };
   *stored = (s & ~face->write_mask) | (results[op] & face->write_mask);
}

static double
depth_value(const struct depth_state *d, uint32_t bits)
{
   return d->bits == 32 ? (double)uif(bits) : (double)(bits & BITFIELD_MASK(d->bits));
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

/* Gives the pixels that fail. */
static unsigned
test_stencil(const struct quad_test *t, const struct stencil_face *face, unsigned pixels,
             unsigned depth_fails, const struct depth_override exported[4])
{
   struct texel_place places[4];
   unsigned fails = 0;

   u_foreach_bit (i, locate(t, &t->d->s, pixels, places)) {
      const int reference =
         exported && t->d->exports_stencil ? exported[i].stencil : face->reference;
      uint8_t stencil;

      texel_load(&t->ports->s, &places[i], &stencil, 1);

      const uint8_t before = stencil;
      const bool matches =
         compare_passes(face->function, reference & face->read_mask, stencil & face->read_mask);
      update_stencil(face,
                     !matches               ? face->fail
                     : depth_fails >> i & 1 ? face->depth_fail
                                            : face->pass,
                     reference, &stencil);
      if (stencil != before)
         texel_store(&t->ports->s, &places[i], &stencil, 1);
      fails |= !matches << i;
   }
   return fails;
}

static bool
in_bounds(const struct depth_state *d, double stored)
{
   return !(stored < depth_value(d, depth_encode(d, d->bounds_range[0])) ||
            stored > depth_value(d, depth_encode(d, d->bounds_range[1])));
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
   uint32_t incoming[4];
   unsigned fails = 0;

   u_foreach_bit (i, with_depth) {
      double position[2] = {t->q->x + (i & 1) + 0.5, t->q->y + (i >> 1) + 0.5};
      uint32_t bits = 0;

      if (d->samples == draw->raster.samples)
         sample_position(&draw->raster, t->q, i, t->sample, position);

      const float z = exported && d->exports_z ? exported[i].z
                                               : (float)ramp_at(g, &g->z, position[0], position[1]);
      incoming[i] = depth_encode(d, d->clamp ? MIN2(MAX2(z, g->z_min), g->z_max) : z);
      texel_load(&t->ports->z, &places[i], &bits, bytes);

      const double stored = depth_value(d, bits);
      if (d->bounds && !in_bounds(d, stored))
         pixels &= ~BITFIELD_BIT(i);
      fails |= (d->test && !compare_passes(d->function, depth_value(d, incoming[i]), stored)) << i;
   }

   if (d->stencil)
      fails |= test_stencil(t, &d->faces[g->back], pixels, fails, exported);
   pixels &= ~fails;

   u_foreach_bit (i, d->write ? pixels & with_depth : 0)
      texel_store(&t->ports->z, &places[i], &incoming[i], bytes);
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
      unsigned tested[4], passed[4] = {0};

      for (unsigned i = 0; i < 4; i++)
         tested[i] = coverage_resample(samples[i], covered, d->samples);

      u_foreach_bit (sample, tested[0] | tested[1] | tested[2] | tested[3]) {
         unsigned pixels = 0;

         for (unsigned i = 0; i < 4; i++)
            pixels |= (tested[i] >> sample & 1) << i;
         t.sample = sample;
         pixels = test_pixels(&t, draw, g, pixels, exported);
         for (unsigned i = 0; i < 4; i++)
            passed[i] |= (pixels >> i & 1) << sample;
      }

      for (unsigned i = 0; i < 4; i++)
         samples[i] &= coverage_resample(passed[i], d->samples, covered);
   }

   for (unsigned i = 0; d->counts && i < 4; i++)
      depth_samples_passed += util_bitcount(samples[i]);
}
