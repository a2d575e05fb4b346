/* SPDX-License-Identifier: MIT */

/* Table tests of the register decisions. Expected values are written as numbers, so that they do
 * not come from the same definitions as the code. It reports each row as a piglit subtest.
 */

#include <stdio.h>

#include "si_pops_regs.h"
#include "util/macros.h"

#define POPS (1u << 16)
#define OVERLAP(log) ((log) << 20)
#define RATE(log) (1u << 25 | (log) << 26)
#define COLLISION (1u << 2)
#define INTRAWAVE (1u << 3)

#define BY_RATE SI_POPS_SAMPLE_IF_SAMPLE_SHADING

static const struct {
   const char *name;
   struct si_pops_draw draw; /* level, bug, shader, multisample, samples, depth, shaded */
   struct si_pops_regs expected;
} draws[] = {
   {"off on GFX9", {GFX9, true, {SI_POPS_OFF}, true, 8, 8, 8}, {0}},
   {"off on GFX11", {GFX11, false, {SI_POPS_OFF}, true, 8, 8, 8}, {0}},

   {"STATE-1 STATE-2 GFX9", {GFX9, false, {SI_POPS_PIXEL}, false, 1, 0, 1}, {POPS, COLLISION}},
   {"STATE-1 STATE-2 GFX10", {GFX10, false, {SI_POPS_PIXEL}, false, 1, 0, 1}, {POPS, COLLISION}},
   {"STATE-1 STATE-2 GFX10.3",
    {GFX10_3, false, {SI_POPS_PIXEL}, false, 1, 0, 1},
    {POPS, COLLISION}},
   {"STATE-3 STATE-5 GFX11", {GFX11, false, {SI_POPS_PIXEL}, false, 1, 0, 1}, {POPS | RATE(0)}},
   {"STATE-3 STATE-5 GFX11.5", {GFX11_5, false, {SI_POPS_PIXEL}, false, 1, 0, 1}, {POPS | RATE(0)}},
   {"STATE-3 STATE-5 GFX12", {GFX12, false, {SI_POPS_PIXEL}, false, 1, 0, 1}, {POPS | RATE(0)}},

   {"STATE-4 pixel", {GFX10_3, false, {SI_POPS_PIXEL}, true, 4, 4, 4}, {POPS, COLLISION}},
   {"STATE-4 2 samples",
    {GFX9, false, {SI_POPS_SAMPLE}, true, 2, 0, 1},
    {POPS | OVERLAP(1), COLLISION}},
   {"STATE-4 8 samples",
    {GFX10, false, {SI_POPS_SAMPLE}, true, 8, 8, 1},
    {POPS | OVERLAP(3), COLLISION}},
   {"STATE-5 pixel", {GFX11, false, {SI_POPS_PIXEL}, true, 8, 8, 8}, {POPS | RATE(0)}},
   {"STATE-5 4 samples", {GFX11, false, {SI_POPS_SAMPLE}, true, 4, 4, 1}, {POPS | RATE(2)}},
   {"STATE-5 8 samples", {GFX12, false, {SI_POPS_SAMPLE}, true, 8, 8, 1}, {POPS | RATE(3)}},
   {"STATE-6 multisampling off",
    {GFX10_3, false, {SI_POPS_SAMPLE}, false, 4, 4, 4},
    {POPS, COLLISION}},
   {"STATE-6 one sample", {GFX12, false, {SI_POPS_SAMPLE}, true, 1, 1, 1}, {POPS | RATE(0)}},

   {"STATE-7 per fragment", {GFX11, false, {BY_RATE}, true, 4, 4, 1}, {POPS | RATE(0)}},
   {"STATE-7 half rate", {GFX11, false, {BY_RATE}, true, 4, 4, 2}, {POPS | RATE(0)}},
   {"STATE-7 per sample", {GFX11, false, {BY_RATE}, true, 4, 4, 4}, {POPS | RATE(2)}},
   {"STATE-7 multisampling off", {GFX11, false, {BY_RATE}, false, 4, 4, 4}, {POPS | RATE(0)}},

   {"WA-1 4 samples", {GFX9, true, {SI_POPS_PIXEL}, true, 4, 4, 1}, {POPS, COLLISION, false}},
   {"WA-1 8 raster samples", {GFX9, true, {SI_POPS_PIXEL}, true, 8, 0, 1}, {POPS, COLLISION, true}},
   {"WA-1 8 depth samples", {GFX9, true, {SI_POPS_PIXEL}, false, 8, 8, 1}, {POPS, COLLISION, true}},
   {"WA-1 8 unused samples",
    {GFX9, true, {SI_POPS_PIXEL}, false, 8, 0, 1},
    {POPS, COLLISION, false}},
   {"WA-1 later GFX9", {GFX9, false, {SI_POPS_PIXEL}, true, 8, 8, 1}, {POPS, COLLISION, false}},
   {"WA-2 GFX10.1", {GFX10, false, {SI_POPS_PIXEL}, true, 8, 8, 1}, {POPS, COLLISION, false}},

   {"WAVE-1 intrawave",
    {GFX10_3, false, {SI_POPS_PIXEL, true}, true, 4, 0, 1},
    {POPS, COLLISION | INTRAWAVE}},
};

static const struct {
   const char *name;
   enum amd_gfx_level gfx_level;
   struct si_pops_info shader;
   uint32_t expected;
} shaders[] = {
   {"RSRC2 off", GFX10_3, {SI_POPS_OFF}, 0},
   {"RSRC2 STATE-2 GFX9", GFX9, {SI_POPS_PIXEL}, 1u << 25},
   {"RSRC2 STATE-2 GFX10.3", GFX10_3, {SI_POPS_SAMPLE}, 1u << 25},
   {"RSRC2 WAVE-1", GFX10, {SI_POPS_PIXEL, true}, 3u << 25},
   {"RSRC2 STATE-3 GFX11", GFX11, {SI_POPS_PIXEL}, 0},
   {"RSRC2 STATE-3 GFX12", GFX12, {SI_POPS_SAMPLE}, 0},
};

static const struct {
   const char *name;
   enum amd_gfx_level gfx_level;
   bool has_graphics;
   unsigned llvm_major;
   bool expected;
} chips[] = {
   {"support GFX8", GFX8, true, 0, false},
   {"support GFX9", GFX9, true, 0, true},
   {"support STATE-12 compute only", GFX9, false, 22, false},
   {"support GFX12", GFX12, true, 0, true},
   {"support an unknown generation", NUM_GFX_VERSIONS, true, 0, false},
   {"support LLVM 18 GFX10.3", GFX10_3, true, 18, false},
   {"support LLVM 18 GFX11", GFX11, true, 18, false},
   {"support LLVM 19", GFX10_3, true, 19, true},
};

static bool
report(const char *name, bool pass)
{
   printf("PIGLIT: {\"subtest\": {\"%s\" : \"%s\"}}\n", name, pass ? "pass" : "fail");
   return pass;
}

int
main(void)
{
   bool ok = true;

   for (unsigned i = 0; i < ARRAY_SIZE(draws); i++) {
      const struct si_pops_regs regs = si_pops_draw_regs(&draws[i].draw);
      const struct si_pops_regs *expected = &draws[i].expected;

      ok &= report(draws[i].name, regs.db_shader_control == expected->db_shader_control &&
                                     regs.pa_sc_shader_control == expected->pa_sc_shader_control &&
                                     regs.drain_on_overlap == expected->drain_on_overlap);
   }

   for (unsigned i = 0; i < ARRAY_SIZE(shaders); i++) {
      ok &= report(shaders[i].name,
                   si_pops_spi_shader_rsrc2(shaders[i].gfx_level, shaders[i].shader) ==
                      shaders[i].expected);
   }

   for (unsigned i = 0; i < ARRAY_SIZE(chips); i++) {
      ok &= report(chips[i].name, si_pops_is_supported(chips[i].gfx_level, chips[i].has_graphics,
                                                       chips[i].llvm_major) == chips[i].expected);
   }

   return !ok;
}
