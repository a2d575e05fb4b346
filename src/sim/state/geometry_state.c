/* SPDX-License-Identifier: MIT */

#include "state/geometry_state.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"

static void
check_supported(unsigned topology)
{
   if (FIELD(VGT_SHADER_STAGES_EN, HS_EN))
      stop_unsupported("tessellation");
   if (FIELD(VGT_SHADER_STAGES_EN, GS_EN) || FIELD(VGT_SHADER_STAGES_EN, GS_FAST_LAUNCH))
      stop_unsupported("geometry and mesh shaders");
   if ((REG(VGT_STRMOUT_CONFIG) & 15) || FIELD(VGT_SHADER_STAGES_EN, NGG_WAVE_ID_EN))
      stop_unsupported("transform feedback");
   if (!(topology >= TOPOLOGY_POINTS && topology <= TOPOLOGY_TRIANGLE_STRIP) &&
       !(topology >= TOPOLOGY_RECTS && topology <= TOPOLOGY_POLYGON))
      stop_unsupported("primitive type %u (patches or adjacency)", topology);
}

static void
decode_legacy(struct geometry_state *g)
{
   struct shader_setup *s = &g->shader;

   if (chip.level >= GFX11)
      stop_fault("BAD-STATE", "this chip has NGG only, but PRIMGEN_EN is clear");

   s->entry = reg_address(REG(SPI_SHADER_PGM_LO_VS), REG(SPI_SHADER_PGM_HI_VS));
   s->lanes = FIELD(VGT_SHADER_STAGES_EN, VS_W32_EN) ? 32 : 64;
   s->shared_vgprs = 8 * FIELD(SPI_SHADER_PGM_RSRC2_VS, SHARED_VGPR_CNT);
   s->scratch = FIELD(SPI_SHADER_PGM_RSRC2_VS, SCRATCH_EN);
   s->user_count = FIELD(SPI_SHADER_PGM_RSRC2_VS, USER_SGPR) |
                   FIELD(SPI_SHADER_PGM_RSRC2_VS, USER_SGPR_MSB) << 5;
   shader_setup_finish(s, REG(SPI_SHADER_PGM_RSRC1_VS), REG_ARRAY(SPI_SHADER_USER_DATA_VS_0));

   if (FIELD(SPI_SHADER_PGM_RSRC2_VS, SO_EN))
      stop_unsupported("transform feedback");
   g->max_vertices = s->lanes;
   g->max_primitives = 128;
}

static void
decode_ngg(struct geometry_state *g)
{
   struct shader_setup *s = &g->shader;

   s->entry = reg_address(REG(SPI_SHADER_PGM_LO_ES), REG(SPI_SHADER_PGM_HI_ES));
   s->lanes = FIELD(VGT_SHADER_STAGES_EN, GS_W32_EN) ? 32 : 64;
   s->shared_vgprs = 8 * FIELD(SPI_SHADER_PGM_RSRC2_GS, SHARED_VGPR_CNT);
   s->scratch = FIELD(SPI_SHADER_PGM_RSRC2_GS, SCRATCH_EN);
   s->lds_size = FIELD(SPI_SHADER_PGM_RSRC2_GS, LDS_SIZE) * 512;
   s->user_count = FIELD(SPI_SHADER_PGM_RSRC2_GS, USER_SGPR) |
                   FIELD(SPI_SHADER_PGM_RSRC2_GS, USER_SGPR_MSB) << 5;
   shader_setup_finish(s, REG(SPI_SHADER_PGM_RSRC1_GS), REG_ARRAY(SPI_SHADER_USER_DATA_GS_0));

   memcpy(g->system_address,
          chip.level >= GFX11 ? REG_ARRAY(SPI_SHADER_PGM_LO_GS)
                              : REG_ARRAY(SPI_SHADER_USER_DATA_ADDR_LO_GS),
          sizeof(g->system_address));
   g->packed_indices = chip.level >= GFX12 || FIELD(VGT_SHADER_STAGES_EN, PRIMGEN_PASSTHRU_EN);
   g->needs_allocation = !FIELD(VGT_SHADER_STAGES_EN, PRIMGEN_PASSTHRU_NO_MSG);
   g->max_vertices =
      FIELD(VGT_GS_ONCHIP_CNTL, ES_VERTS_PER_SUBGRP) | FIELD(GE_CNTL, VERTS_PER_SUBGRP);
   g->max_primitives =
      FIELD(VGT_GS_ONCHIP_CNTL, GS_PRIMS_PER_SUBGRP) | FIELD(GE_CNTL, PRIMS_PER_SUBGRP);

   if (g->max_vertices < 3 || g->max_vertices > 256 || !g->max_primitives ||
       g->max_primitives > 256)
      stop_fault("BAD-STATE", "an NGG subgroup of %u vertices and %u primitives", g->max_vertices,
                 g->max_primitives);

   if (chip.level >= GFX11 && !(FIELD(SPI_VS_OUT_CONFIG, NO_PC_EXPORT) |
                                FIELD(SPI_SHADER_GS_OUT_CONFIG_PS, NO_PC_EXPORT))) {
      g->ring = (uint64_t)REG(SPI_ATTRIBUTE_RING_BASE) << 16;
      g->ring_size = (FIELD(SPI_ATTRIBUTE_RING_SIZE, MEM_SIZE) + 1) << 16;
      g->ring_parameters = 1 +
                           (FIELD(SPI_VS_OUT_CONFIG, VS_EXPORT_COUNT) |
                            FIELD(SPI_SHADER_GS_OUT_CONFIG_PS, VS_EXPORT_COUNT)) +
                           (FIELD(SPI_VS_OUT_CONFIG, PRIM_EXPORT_COUNT) |
                            FIELD(SPI_SHADER_GS_OUT_CONFIG_PS, PRIM_EXPORT_COUNT));
   }
}

void
geometry_decode(struct geometry_state *g)
{
   g->topology = FIELD(VGT_PRIMITIVE_TYPE, PRIM_TYPE);
   check_supported(g->topology);

   g->shader.stage = STAGE_VERTEX;
   g->ngg = chip.level >= GFX12 || (chip.level >= GFX10 && FIELD(VGT_SHADER_STAGES_EN, PRIMGEN_EN));
   g->reuse_vertices = !FIELD(VGT_PRIMITIVEID_EN, PRIMITIVEID_EN) &&
                       !FIELD(VGT_PRIMITIVEID_EN, NGG_DISABLE_PROVOK_REUSE);
   (g->ngg ? decode_ngg : decode_legacy)(g);
}
