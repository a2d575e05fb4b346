/* SPDX-License-Identifier: MIT */

/* The depth block: depth, depth bounds and stencil tests, and occlusion counts. */

#include "chip.h"
#include "compare.h"
#include "pixel.h"
#include "regs.h"
#include "stop.h"

enum {
   Z_ORDER_EARLY_THEN_LATE = 1,
   Z_ORDER_EARLY_THEN_RE_Z = 3
};

uint64_t depth_samples_passed;

static void
decode_surfaces(struct depth_state *d)
{
   struct surface_shape shape = {
      .width = 1 + (FIELD(DB_DEPTH_SIZE, X_MAX) | FIELD(DB_DEPTH_SIZE_XY, X_MAX)),
      .height = 1 + (FIELD(DB_DEPTH_SIZE, Y_MAX) | FIELD(DB_DEPTH_SIZE_XY, Y_MAX)),
      .levels = 1 + FIELD(DB_Z_INFO, MAXMIP),
      .samples = d->samples,
   };
   const unsigned level = FIELD(DB_DEPTH_VIEW, MIPID) | FIELD(DB_DEPTH_VIEW1, MIPID);

   if (chip.level < GFX12 && FIELD(DB_Z_INFO, TILE_SURFACE_ENABLE))
      stop_unsupported("a compressed depth buffer (HTILE)");

   d->first_slice = FIELD(DB_DEPTH_VIEW, SLICE_START) | FIELD(DB_DEPTH_VIEW, SLICE_START_HI) << 11;
   d->last_slice = FIELD(DB_DEPTH_VIEW, SLICE_MAX) | FIELD(DB_DEPTH_VIEW, SLICE_MAX_HI) << 11;
   shape.slices = d->last_slice + 1;

   if (d->test || d->bounds) {
      shape.bytes = d->bits == 16 ? 2 : 4;
      shape.swizzle_mode = FIELD(DB_Z_INFO, SW_MODE);
      d->z = surface_get(&shape, reg_address(REG(DB_Z_READ_BASE), REG(DB_Z_READ_BASE_HI)), level);
   }
   if (d->stencil) {
      shape.bytes = 1;
      shape.swizzle_mode = FIELD(DB_STENCIL_INFO, SW_MODE);
      d->s = surface_get(
         &shape, reg_address(REG(DB_STENCIL_READ_BASE), REG(DB_STENCIL_READ_BASE_HI)), level);
   }
}

static struct stencil_face
decode_stencil_face(unsigned back)
{
   const unsigned ops = REG(DB_STENCIL_CONTROL) >> 12 * back;
   const uint32_t values = back ? REG(DB_STENCILREFMASK_BF) : REG(DB_STENCILREFMASK);
   const bool read_only =
      FIELD(DB_DEPTH_VIEW, STENCIL_READ_ONLY) | FIELD(DB_DEPTH_VIEW1, STENCIL_READ_ONLY);

   /* GFX12 has a register per value where the others have one per face. */
   return (struct stencil_face){
      .function =
         back ? FIELD(DB_DEPTH_CONTROL, STENCILFUNC_BF) : FIELD(DB_DEPTH_CONTROL, STENCILFUNC),
      .fail = ops & 15,
      .pass = ops >> 4 & 15,
      .depth_fail = ops >> 8 & 15,
      .reference = values | REG(DB_STENCIL_REF) >> 8 * back,
      .read_mask = values >> 8 | REG(DB_STENCIL_READ_MASK) >> 8 * back,
      .write_mask = read_only ? 0 : values >> 16 | REG(DB_STENCIL_WRITE_MASK) >> 8 * back,
      .operand = values >> 24 | REG(DB_STENCIL_OPVAL) >> 8 * back,
   };
}

void
depth_decode(struct draw *draw)
{
   struct depth_state *d = &draw->depth;
   const unsigned format = FIELD(DB_Z_INFO, FORMAT), order = FIELD(DB_SHADER_CONTROL, Z_ORDER);

   if (FIELD(DB_RENDER_CONTROL, DEPTH_CLEAR_ENABLE) ||
       FIELD(DB_RENDER_CONTROL, STENCIL_CLEAR_ENABLE) || FIELD(DB_RENDER_CONTROL, DEPTH_COPY) ||
       FIELD(DB_RENDER_CONTROL, STENCIL_COPY))
      stop_unsupported("depth fast clears and depth-to-colour copies");

   d->bits = 8 + 8 * format;
   d->test = format && FIELD(DB_DEPTH_CONTROL, Z_ENABLE);
   d->write = d->test && FIELD(DB_DEPTH_CONTROL, Z_WRITE_ENABLE) &&
              !(FIELD(DB_DEPTH_VIEW, Z_READ_ONLY) | FIELD(DB_DEPTH_VIEW1, Z_READ_ONLY));
   d->function = FIELD(DB_DEPTH_CONTROL, ZFUNC);
   d->clamp = !(FIELD(DB_RENDER_OVERRIDE, DISABLE_VIEWPORT_CLAMP) |
                FIELD(DB_VIEWPORT_CONTROL, DISABLE_VIEWPORT_CLAMP));
   d->bounds = format && FIELD(DB_DEPTH_CONTROL, DEPTH_BOUNDS_ENABLE);
   d->bounds_range[0] = REG_FLOAT(DB_DEPTH_BOUNDS_MIN);
   d->bounds_range[1] = REG_FLOAT(DB_DEPTH_BOUNDS_MAX);
   d->stencil = FIELD(DB_STENCIL_INFO, FORMAT) && FIELD(DB_DEPTH_CONTROL, STENCIL_ENABLE);
   d->faces[0] = decode_stencil_face(0);
   d->faces[1] = decode_stencil_face(FIELD(DB_DEPTH_CONTROL, BACKFACE_ENABLE));
   d->counts =
      FIELD(DB_COUNT_CONTROL, ZPASS_ENABLE) && !FIELD(DB_COUNT_CONTROL, ZPASS_INCREMENT_DISABLE);
   d->samples = 1u << FIELD(DB_Z_INFO, NUM_SAMPLES);
   if (d->test || d->bounds || d->stencil)
      decode_surfaces(d);

   d->export_format = FIELD(SPI_SHADER_Z_FORMAT, Z_EXPORT_FORMAT);
   d->exports_z = FIELD(DB_SHADER_CONTROL, Z_EXPORT_ENABLE);
   d->exports_stencil = FIELD(DB_SHADER_CONTROL, STENCIL_TEST_VAL_EXPORT_ENABLE);
   d->exports_mask = FIELD(DB_SHADER_CONTROL, MASK_EXPORT_ENABLE);
   d->exports_alpha =
      FIELD(DB_SHADER_CONTROL, COVERAGE_TO_MASK_ENABLE) ||
      (chip.level >= GFX11 && (d->exports_z || d->exports_stencil || d->exports_mask));
   d->alpha_to_mask = FIELD(DB_ALPHA_TO_MASK, ALPHA_TO_MASK_ENABLE) &&
                      !FIELD(DB_SHADER_CONTROL, ALPHA_TO_MASK_DISABLE);

   const bool shader_decides = d->exports_z || d->exports_stencil || d->exports_mask ||
                               d->alpha_to_mask || FIELD(DB_SHADER_CONTROL, KILL_ENABLE);
   d->early =
      FIELD(DB_SHADER_CONTROL, DEPTH_BEFORE_SHADER) ||
      (!shader_decides && (order == Z_ORDER_EARLY_THEN_LATE || order == Z_ORDER_EARLY_THEN_RE_Z));
}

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

static uint32_t
encode_depth(const struct depth_state *d, float z)
{
   return d->bits == 32 ? fui(z) : float_to_unorm(z, d->bits);
}

static double
depth_value(const struct depth_state *d, uint32_t bits)
{
   return d->bits == 32 ? (double)uif(bits) : (double)(bits & BITFIELD_MASK(d->bits));
}

static bool
test_sample(const struct depth_state *d, const struct stencil_face *face, int reference, float z,
            const uint32_t at[4])
{
   const uint32_t incoming = encode_depth(d, z);
   const size_t bytes = d->bits == 16 ? 2 : 4;
   uint8_t *depth = NULL;
   bool passes = true;

   if (surface_contains(&d->z, at[0], at[1], at[2], at[3])) {
      uint32_t bits = 0;
      depth = vm_pointer(surface_address(&d->z, at[0], at[1], at[2], at[3]));
      memcpy(&bits, depth, bytes);

      const double stored = depth_value(d, bits);
      if (d->bounds && (stored < depth_value(d, encode_depth(d, d->bounds_range[0])) ||
                        stored > depth_value(d, encode_depth(d, d->bounds_range[1]))))
         return false;
      passes = !d->test || compare_passes(d->function, depth_value(d, incoming), stored);
   }

   if (surface_contains(&d->s, at[0], at[1], at[2], at[3])) {
      uint8_t *stencil = vm_pointer(surface_address(&d->s, at[0], at[1], at[2], at[3]));
      const bool matches =
         compare_passes(face->function, reference & face->read_mask, *stencil & face->read_mask);
      update_stencil(face,
                     !matches ? face->fail
                     : passes ? face->pass
                              : face->depth_fail,
                     reference, stencil);
      passes &= matches;
   }

   if (passes && d->write && depth)
      memcpy(depth, &incoming, bytes);
   return passes;
}

unsigned
depth_test(const struct draw *draw, const struct gradients *g, const struct quad *q, unsigned pixel,
           unsigned samples, const struct depth_override *exported)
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
                                            : (float)plane_at(g, &g->z, position[0], position[1]);
         z = d->clamp ? fminf(fmaxf(z, g->z_min), g->z_max) : z;
         at[3] = sample;
         passed |= test_sample(d, face, reference, z, at) << sample;
      }
      samples &= coverage_resample(passed, d->samples, covered);
   }

   if (d->counts)
      depth_samples_passed += util_bitcount(samples);
   return samples;
}
