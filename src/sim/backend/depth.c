/* SPDX-License-Identifier: MIT */

#include "backend/depth.h"

#include "base/compare.h"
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

static bool
test_sample(struct depth_ports *ports, const struct depth_state *d, const struct stencil_face *face,
            int reference, float z, const uint32_t at[4])
{
   const uint32_t incoming = depth_encode(d, z);
   const size_t bytes = d->bits == 16 ? 2 : 4;
   const bool has_depth =
      (d->test || d->bounds) && surface_contains(&d->z.surface, at[0], at[1], at[2], at[3]);
   struct texel_place depth;
   bool passes = true;

   if (has_depth) {
      uint32_t bits = 0;
      depth = texel_locate(&d->z, at[0], at[1], at[2], at[3]);
      texel_load(&ports->z, &depth, &bits, bytes);

      const double stored = depth_value(d, bits);
      if (d->bounds && (stored < depth_value(d, depth_encode(d, d->bounds_range[0])) ||
                        stored > depth_value(d, depth_encode(d, d->bounds_range[1]))))
         return false;
      passes = !d->test || compare_passes(d->function, depth_value(d, incoming), stored);
   }

   if (d->stencil && surface_contains(&d->s.surface, at[0], at[1], at[2], at[3])) {
      uint8_t stencil;

      const struct texel_place place = texel_locate(&d->s, at[0], at[1], at[2], at[3]);
      texel_load(&ports->s, &place, &stencil, 1);

      const uint8_t before = stencil;
      const bool matches =
         compare_passes(face->function, reference & face->read_mask, stencil & face->read_mask);
      update_stencil(face,
                     !matches ? face->fail
                     : passes ? face->pass
                              : face->depth_fail,
                     reference, &stencil);
      if (stencil != before)
         texel_store(&ports->s, &place, &stencil, 1);
      passes &= matches;
   }

   if (passes && d->write && has_depth)
      texel_store(&ports->z, &depth, &incoming, bytes);
   return passes;
}

unsigned
depth_test(struct depth_ports *ports, const struct draw *draw, const struct gradients *g,
           const struct quad *q, unsigned pixel, unsigned samples,
           const struct depth_override *exported)
{
   const struct depth_state *d = &draw->depth;
   const unsigned covered = draw->raster.samples;

   if (d->test || d->bounds || d->stencil) {
      const struct stencil_face *face = &d->faces[g->back];
      const int reference = exported && d->exports_stencil ? exported->stencil : face->reference;
      uint32_t at[4] = {q->x + (pixel & 1), q->y + (pixel >> 1),
                        MIN2(d->first_slice + g->layer, d->last_slice)};
      unsigned passed = 0;

      u_foreach_bit (sample, coverage_resample(samples, covered, d->samples)) {
         double position[2] = {at[0] + 0.5, at[1] + 0.5};
         if (d->samples == covered)
            sample_position(&draw->raster, q, pixel, sample, position);

         float z = exported && d->exports_z ? exported->z
                                            : (float)ramp_at(g, &g->z, position[0], position[1]);
         z = d->clamp ? MIN2(MAX2(z, g->z_min), g->z_max) : z;
         at[3] = sample;
         passed |= test_sample(ports, d, face, reference, z, at) << sample;
      }
      samples &= coverage_resample(passed, d->samples, covered);
   }

   if (d->counts)
      depth_samples_passed += util_bitcount(samples);
   return samples;
}
