/* SPDX-License-Identifier: MIT */

#include "si_pops_regs.h"

#include "sid.h"
#include "util/u_math.h"

bool
si_pops_is_supported(enum amd_gfx_level gfx_level, bool has_graphics, unsigned llvm_major)
{
   /* Each generation has had rules of its own, so a new one needs them to be read first. */
   const bool known = gfx_level == GFX9 || gfx_level == GFX10 || gfx_level == GFX10_3 ||
                      gfx_level == GFX11 || gfx_level == GFX11_5 || gfx_level == GFX12;

   /* LLVM 18 cannot read the exiting wave ID, and has the wrong event operand for GFX12. */
   return known && has_graphics && (!llvm_major || llvm_major >= 19);
}

uint32_t
si_pops_spi_shader_rsrc2(enum amd_gfx_level gfx_level, struct si_pops_info shader)
{
   if (!si_pops_uses_sgprs(gfx_level, shader))
      return 0;

   return S_00B02C_LOAD_COLLISION_WAVEID(1) | S_00B02C_LOAD_INTRAWAVE_COLLISION(shader.intrawave);
}

unsigned
si_pops_overlap_samples(const struct si_pops_draw *draw)
{
   /* Smoothing has coverage samples too, but the application's data is still per pixel. */
   const unsigned samples = draw->multisample_enable ? draw->framebuffer_samples : 1;

   switch (draw->shader.mode) {
   case SI_POPS_SAMPLE:
      return samples;
   case SI_POPS_SAMPLE_IF_SAMPLE_SHADING:
      /* At a lower rate, invocations with the same sample number may cover different samples. */
      return draw->shaded_samples >= samples ? samples : 1;
   default:
      return 1;
   }
}

struct si_pops_regs
si_pops_draw_regs(const struct si_pops_draw *draw)
{
   struct si_pops_regs regs = {0};

   if (draw->shader.mode == SI_POPS_OFF)
      return regs;

   const unsigned log_samples = util_logbase2(si_pops_overlap_samples(draw));

   regs.db_shader_control = S_02880C_PRIMITIVE_ORDERED_PIXEL_SHADER(1);

   if (si_pops_uses_sgprs(draw->gfx_level, draw->shader)) {
      regs.db_shader_control |= S_02880C_POPS_OVERLAP_NUM_SAMPLES(log_samples);
      regs.pa_sc_shader_control = S_028C40_LOAD_COLLISION_WAVEID(1) |
                                  S_028C40_LOAD_INTRAWAVE_COLLISION(draw->shader.intrawave);
   } else {
      regs.db_shader_control |=
         S_02880C_OVERRIDE_INTRINSIC_RATE_ENABLE(1) | S_02880C_OVERRIDE_INTRINSIC_RATE(log_samples);
   }

   /* Vega10 and Raven hang without this. GFX10.1 hangs with it. */
   regs.drain_on_overlap =
      draw->has_missed_overlap_bug &&
      ((draw->multisample_enable && draw->framebuffer_samples >= 8) || draw->depth_samples >= 8);

   return regs;
}
