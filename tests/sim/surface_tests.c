/* SPDX-License-Identifier: MIT */

/* Formats, tiling and filtering. */

#include "unit.h"

#include "base/rng.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "surface/filter.h"

static void
formats(void)
{
   static const struct {
      unsigned layout, type;
      uint32_t texel;
      float values[4];
   } vectors[] = {
      {10, TYPE_UNORM, 0xff3300ff, {1, 0, 0.2f, 1}},    {3, TYPE_SNORM, 0x817f, {1, -1, 0, 1}},
      {9, TYPE_UNORM, 0x400003ff, {1, 0, 0, 1.0f / 3}}, {16, TYPE_UNORM, 0x07e0, {0, 1, 0, 1}},
      {5, TYPE_FLOAT, 0xc0003c00, {1, -2, 0, 1}},       {6, TYPE_FLOAT, 0x800003c0, {1, 0, 2, 1}},
      {10, TYPE_SRGB, 0x3300ff00, {0, 1, 0, 0.2f}},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(vectors); i++) {
      const struct format format = format_from_fields(vectors[i].layout, vectors[i].type);
      uint32_t channels[4], texel = 0;

      format_unpack(&format, &vectors[i].texel, channels);
      for (unsigned c = 0; c < 4; c++)
         CHECK(uif(channels[c]) == vectors[i].values[c], "row %u gave %g", i, uif(channels[c]));
      format_pack(&format, channels, &texel);
      CHECK(texel == vectors[i].texel, "row %u packed to 0x%x", i, texel);
   }
}

static void
subsampled_format(void)
{
   format_from_fields(32, TYPE_UNORM);
}

static void
tiling_equals_addrlib(void)
{
   for (unsigned trial = 0; trial < 60; trial++) {
      const bool is_3d = trial % 4 == 1, multisampled = trial % 4 == 2, linear = trial % 4 == 3;
      const unsigned tiled = chip.level >= GFX12 ? (is_3d ? 6 : 3)
                             : is_3d             ? 25
                             : multisampled      ? 24
                                                 : 26;
      const struct surface_shape shape = {
         .width = 16 + rng_below(700),
         .height = 1 + rng_below(700),
         .slices = 1 + rng_below(40),
         .swizzle_mode = linear ? 0 : tiled,
         .bytes = 1 << rng_below(multisampled ? 3 : 4),
         .levels = multisampled ? 1 : 1 + rng_below(5),
         .samples = multisampled ? 2 << rng_below(3) : 1,
         .is_3d = is_3d,
      };
      const unsigned level = rng_below(shape.levels);
      const struct surface s = surface_get(&shape, 0, level);

      for (unsigned i = 0; i < 50; i++) {
         const uint32_t at[4] = {rng_below(s.width), rng_below(s.height), rng_below(s.slices),
                                 rng_below(s.samples)};
         CHECK(surface_address(&s, at[0], at[1], at[2], at[3]) ==
                  surface_reference_offset(&shape, level, at),
               "trial %u", trial);
      }
   }
}

static void
impossible_surface(void)
{
   /* GFX10 has no 256B_R swizzle. */
   const struct surface_shape shape = {64,         64,          1,           .swizzle_mode = 3,
                                       .bytes = 4, .levels = 1, .samples = 1};
   const struct surface s = surface_get(&shape, 0, 0);
   surface_address(&s, 0, 0, 0, 0);
}

/* Level n of a 4x4 texture holds 100 n + x. */
static void
filtering(void)
{
   enum {
      REPEAT = 0,
      MIRROR = 1,
      EDGE = 2,
      BORDER = 6,
      LINEAR = 5 << 20,
      MIP_LINEAR = 2 << 26
   };
   static const struct {
      uint32_t wrap, filter;
      float u, du, expected;
   } vectors[] = {
      {REPEAT, 0, 1.3f, 0, 1},
      {MIRROR, 0, 1.1f, 0, 3},
      {EDGE, 0, -5, 0, 0},
      {REPEAT, LINEAR, 0, 0, 1.5f},
      {EDGE, LINEAR, 0.5f, 0, 1.5f},
      {BORDER, LINEAR, 1, 0, 1.5f},
      {EDGE, MIP_LINEAR, 0.9f, 0.5f, 101},
      {EDGE, MIP_LINEAR, 0.9f, 0.25f * (float)M_SQRT2, 52},
   };
   struct texture t = {
      .dim = DIM_2D,
      .format = format_from_fields(4, TYPE_FLOAT),
      .swizzle = SWIZZLE_IDENTITY,
      .base = UNIT_MEMORY,
      .shape = {4, 4, 1, .bytes = 4, .levels = 2, .samples = 1},
      .last_level = 1,
   };

   for (unsigned n = 0; n < 32; n++) {
      struct texel_place place;
      if (texture_locate(&t, n / 16, (uint32_t[]){n % 4, n / 4 % 4, 0, 0}, &place))
         vm_write(place.address, &(float){(float)((n >> 4) * 100 + n % 4)}, 4);
   }
   for (unsigned i = 0; i < ARRAY_SIZE(vectors); i++) {
      static const float zeros[32], v[32] = {0.375f};
      static const uint32_t no_offsets[32];
      const float u[32] = {vectors[i].u}, du[32] = {vectors[i].du};
      const struct sample_request request = {
         .lanes = 1,
         .count = 32,
         .gather = -1,
         .coord = {u, v, zeros},
         .bias = zeros,
         .min_lod = zeros,
         .offsets = no_offsets,
         .gradients = {{du, zeros, zeros}, {zeros, zeros, zeros}},
      };
      struct sampler sampler = {0};
      struct texture_reader reader;
      uint32_t result[4];

      sampler_init(&sampler, &t, (uint32_t[]){vectors[i].wrap, 0xfff000, vectors[i].filter, 0});
      reader_init(&reader, &t, 0, 0);
      filter_sample(&sampler, &request, &reader, &result);
      CHECK(uif(result[0]) == vectors[i].expected, "row %u gave %g", i, uif(result[0]));
   }
}

const struct unit_test surface_tests[] = {
   {"surface/formats", "navi21", formats},
   {"surface/subsampled-format", "vega10", subsampled_format, SIM_EXIT_UNSUPPORTED},
   {"surface/tiling-equals-addrlib", NULL, tiling_equals_addrlib},
   {"surface/impossible", "navi21", impossible_surface, SIM_EXIT_FAULT},
   {"surface/filtering", "navi21", filtering},
   {0},
};
