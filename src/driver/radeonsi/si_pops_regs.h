/* SPDX-License-Identifier: MIT */

/* Which POPS bits go with which chip and state. These are pure functions. */

#ifndef SI_POPS_REGS_H
#define SI_POPS_REGS_H

#include "amd_family.h"
#include "si_pops_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* llvm_major is 0 if ACO compiles the fragment shaders. */
bool si_pops_is_supported(enum amd_gfx_level gfx_level, bool has_graphics, unsigned llvm_major);

/* Up to GFX10.3, the shader is told about overlaps in SGPRs and does the waiting itself. */
static inline bool
si_pops_uses_sgprs(enum amd_gfx_level gfx_level, struct si_pops_info shader)
{
   return shader.mode != SI_POPS_OFF && gfx_level < GFX11;
}

/* Bits to add to SPI_SHADER_PGM_RSRC2_PS. */
uint32_t si_pops_spi_shader_rsrc2(enum amd_gfx_level gfx_level, struct si_pops_info shader);

struct si_pops_draw {
   enum amd_gfx_level gfx_level;
   bool has_missed_overlap_bug;
   struct si_pops_info shader;

   bool multisample_enable;
   unsigned framebuffer_samples;
   unsigned depth_samples;  /* 0 without a depth/stencil buffer */
   unsigned shaded_samples; /* invocations per pixel */
};

struct si_pops_regs {
   uint32_t db_shader_control;    /* bits to add */
   uint32_t pa_sc_shader_control; /* 0 as in the preamble unless the shader has POPS SGPRs */
   bool drain_on_overlap;         /* in DB_DFSM_CONTROL */
};

/* How many parts of a pixel are ordered apart from each other. */
unsigned si_pops_overlap_samples(const struct si_pops_draw *draw);

struct si_pops_regs si_pops_draw_regs(const struct si_pops_draw *draw);

#ifdef __cplusplus
}
#endif

#endif
