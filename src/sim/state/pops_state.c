/* SPDX-License-Identifier: MIT */

#include "state/pops_state.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"

enum {
   PUNCHOUT_FORCE_OFF = 2,
   SQUAD_LAUNCH_ON_HANG_ONLY = 1,
   BIN_MAP_POPS = 2,
   OREO_BLEND = 0,
};
enum {
   COMBINE_PASSTHROUGH,
   COMBINE_OVERRIDE,
   COMBINE_MIN
};

static void
decode_sgprs(struct pops_state *pops)
{
   const unsigned shader = FIELD(SPI_SHADER_PGM_RSRC2_PS, LOAD_COLLISION_WAVEID) |
                           FIELD(SPI_SHADER_PGM_RSRC2_PS, LOAD_INTRAWAVE_COLLISION) << 1;
   const unsigned scanner = FIELD(PA_SC_SHADER_CONTROL, LOAD_COLLISION_WAVEID) |
                            FIELD(PA_SC_SHADER_CONTROL, LOAD_INTRAWAVE_COLLISION) << 1;

   if (chip.level >= GFX11 && (shader | scanner))
      stop_fault("STATE-3", "a collision SGPR is requested, which this chip does not have");
   if (shader != scanner)
      stop_fault(
         (shader ^ scanner) & 1 ? "STATE-2" : "WAVE-1",
         "SPI_SHADER_PGM_RSRC2_PS (0x%08x) and PA_SC_SHADER_CONTROL (0x%08x) disagree about "
         "the collision SGPRs",
         REG(SPI_SHADER_PGM_RSRC2_PS), REG(PA_SC_SHADER_CONTROL));
   if (shader && !pops->enabled)
      stop_fault("STATE-1",
                 "a collision SGPR is loaded, but DB_SHADER_CONTROL (0x%08x) has POPS off",
                 REG(DB_SHADER_CONTROL));

   pops->collision_sgpr = shader & 1;
   pops->intrawave = shader & 2;
}

static void
decode_granularity(struct pops_state *pops)
{
   const unsigned exposed = FIELD(PA_SC_AA_CONFIG, MSAA_EXPOSED_SAMPLES);
   unsigned log2 = FIELD(DB_SHADER_CONTROL, POPS_OVERLAP_NUM_SAMPLES) |
                   FIELD(DB_SHADER_CONTROL, OVERRIDE_INTRINSIC_RATE);

   if (chip.level >= GFX11 && !FIELD(DB_SHADER_CONTROL, OVERRIDE_INTRINSIC_RATE_ENABLE))
      stop_fault("STATE-5",
                 "DB_SHADER_CONTROL (0x%08x) has POPS on without the intrinsic rate override",
                 REG(DB_SHADER_CONTROL));
   if (log2 > exposed)
      stop_fault(chip.level == GFX11 && log2 == 2 && !exposed ? "WA-3" : "STATE-4",
                 "DB_SHADER_CONTROL (0x%08x) orders %u samples apart, of %u exposed",
                 REG(DB_SHADER_CONTROL), 1u << log2, 1u << exposed);
   if (chip.level >= GFX11 && FIELD(DB_Z_INFO, NUM_SAMPLES) < log2)
      stop_fault("STATE-8", "DB_Z_INFO (0x%08x) has fewer samples than POPS is to tell apart",
                 REG(DB_Z_INFO));
   pops->samples = 1u << MIN2(log2, 3);
}

static void
check_workarounds(const struct pops_state *pops, unsigned raster_samples, unsigned depth_samples)
{
   const bool has_depth = FIELD(DB_Z_INFO, FORMAT) || FIELD(DB_STENCIL_INFO, FORMAT);
   const unsigned samples = MAX2(raster_samples, has_depth ? depth_samples : 1);

   if (chip.missed_overlap_bug && samples >= 8 && !pops->drain_on_overlap)
      stop_fault(
         "WA-1",
         "POPS at 8 samples hangs %s without POPS_DRAIN_PS_ON_OVERLAP (DB_DFSM_CONTROL 0x%08x)",
         chip.name, REG(DB_DFSM_CONTROL));
   if (chip.level == GFX10 && pops->drain_on_overlap &&
       FIELD(DB_RENDER_OVERRIDE2, PARTIAL_SQUAD_LAUNCH_CONTROL) != SQUAD_LAUNCH_ON_HANG_ONLY)
      stop_fault("WA-2", "POPS_DRAIN_PS_ON_OVERLAP hangs %s (DB_DFSM_CONTROL 0x%08x)", chip.name,
                 REG(DB_DFSM_CONTROL));

   if (chip.level == GFX9 && FIELD(DB_DFSM_CONTROL, PUNCHOUT_MODE) != PUNCHOUT_FORCE_OFF)
      stop_unsupported("POPS with deferred shading (PUNCHOUT_MODE)");
   if (FIELD(DB_SHADER_CONTROL, EXEC_IF_OVERLAPPED) ||
       FIELD(PA_SC_BINNER_CNTL_0, BIN_MAPPING_MODE) == BIN_MAP_POPS)
      stop_fault("STATE-10",
                 "EXEC_IF_OVERLAPPED or BIN_MAP_MODE_POPS is set; no source says what they do");
   if (FIELD(DB_RENDER_CONTROL, OREO_MODE) != OREO_BLEND &&
       !chip.other_reading[READING_ANY_OREO_MODE])
      stop_fault("STATE-11",
                 "OREO_MODE is not BLEND (DB_RENDER_CONTROL 0x%08x), which AMD's driver "
                 "avoids for a fault of the scoreboard",
                 REG(DB_RENDER_CONTROL));
}

/* GFX10.3 forces 1x1 under POPS. */
static bool
may_shade_coarsely(void)
{
   const bool rate = FIELD(PA_SC_VRS_OVERRIDE_CNTL, VRS_RATE);
   const bool earlier = REG(GE_VRS_RATE) || (FIELD(PA_CL_VS_OUT_CNTL, USE_VTX_VRS_RATE) &&
                                             FIELD(PA_CL_VRS_CNTL, VERTEX_RATE_COMBINER_MODE));

   if (chip.level < GFX11)
      return false;

   switch (FIELD(PA_SC_VRS_OVERRIDE_CNTL, VRS_OVERRIDE_RATE_COMBINER_MODE)) {
   case COMBINE_PASSTHROUGH:
      return earlier;
   case COMBINE_OVERRIDE:
      return rate;
   case COMBINE_MIN:
      return rate && earlier;
   default:
      return rate || earlier;
   }
}

void
pops_decode(struct pops_state *pops, unsigned raster_samples, unsigned depth_samples)
{
   pops->enabled = FIELD(DB_SHADER_CONTROL, PRIMITIVE_ORDERED_PIXEL_SHADER);
   decode_sgprs(pops);
   if (!pops->enabled)
      return;

   pops->drain_on_overlap = FIELD(DB_DFSM_CONTROL, POPS_DRAIN_PS_ON_OVERLAP);
   decode_granularity(pops);
   check_workarounds(pops, raster_samples, depth_samples);

   if (!REG(SPI_SHADER_COL_FORMAT) && !REG(SPI_SHADER_Z_FORMAT))
      stop_fault("EXPORT-2", "a POPS draw has no export space: SPI_SHADER_COL_FORMAT and "
                             "SPI_SHADER_Z_FORMAT are 0");
   if (may_shade_coarsely())
      stop_fault("VRS-2", "a POPS draw may be shaded coarsely (PA_SC_VRS_OVERRIDE_CNTL 0x%08x)",
                 REG(PA_SC_VRS_OVERRIDE_CNTL));
}
