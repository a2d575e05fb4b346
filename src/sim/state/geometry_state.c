/* SPDX-License-Identifier: MIT */

#include "state/geometry_state.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"

#define DECODE_SHADER(s, stage, entry_stage, user_data)                                            \
   do {                                                                                            \
      (s)->entry =                                                                                 \
         reg_address(REG(SPI_SHADER_PGM_LO_##entry_stage), REG(SPI_SHADER_PGM_HI_##entry_stage));  \
      (s)->lanes = FIELD(VGT_SHADER_STAGES_EN, stage##_W32_EN) ? 32 : 64;                          \
      (s)->shared_vgprs = 8 * FIELD(SPI_SHADER_PGM_RSRC2_##stage, SHARED_VGPR_CNT);                \
      (s)->scratch = FIELD(SPI_SHADER_PGM_RSRC2_##stage, SCRATCH_EN);                              \
      (s)->user_count = FIELD(SPI_SHADER_PGM_RSRC2_##stage, USER_SGPR) |                           \
                        FIELD(SPI_SHADER_PGM_RSRC2_##stage, USER_SGPR_MSB) << 5;                   \
      shader_setup_finish(s, REG(SPI_SHADER_PGM_RSRC1_##stage), user_data);                        \
   } while (0)

static unsigned
topology_corners(unsigned topology)
{
   switch (topology) {
   case TOPOLOGY_POINTS:
      return 1;
   case TOPOLOGY_LINES:
   case TOPOLOGY_LINE_STRIP:
   case TOPOLOGY_LINE_LOOP:
   case TOPOLOGY_LINES_ADJACENT:
   case TOPOLOGY_LINE_STRIP_ADJACENT:
      return 2;
   case TOPOLOGY_TRIANGLES ... TOPOLOGY_TRIANGLE_STRIP:
   case TOPOLOGY_PATCHES:
   case TOPOLOGY_TRIANGLES_ADJACENT:
   case TOPOLOGY_TRIANGLE_STRIP_ADJACENT:
   case TOPOLOGY_RECTS:
   case TOPOLOGY_QUADS ... TOPOLOGY_POLYGON:
      return 3;
   default:
      stop_unsupported("primitive type %u", topology);
   }
}

static void
decode_tessellation(struct tessellation_state *t)
{
   struct stage_state *hull = &t->hull;

   hull->shader.lds_size = FIELD(SPI_SHADER_PGM_RSRC2_HS, LDS_SIZE) * 512;
   DECODE_SHADER(&hull->shader, HS, LS,
                 chip.level >= GFX10 ? REG_ARRAY(SPI_SHADER_USER_DATA_HS_0)
                                     : REG_ARRAY(SPI_SHADER_USER_DATA_LS_0));
   memcpy(hull->system_address,
          chip.level >= GFX11 ? REG_ARRAY(SPI_SHADER_PGM_LO_HS)
                              : REG_ARRAY(SPI_SHADER_USER_DATA_ADDR_LO_HS),
          sizeof(hull->system_address));

   hull->max_primitives = FIELD(VGT_LS_HS_CONFIG, NUM_PATCHES);
   t->input_points =
      FIELD(VGT_LS_HS_CONFIG, HS_NUM_INPUT_CP) | FIELD(VGT_PRIMITIVE_TYPE, NUM_INPUT_CP);
   t->output_points = FIELD(VGT_LS_HS_CONFIG, HS_NUM_OUTPUT_CP);

   const unsigned most = MAX2(t->input_points, t->output_points);
   if (!t->input_points || !hull->max_primitives || most > MAX_CONTROL_POINTS ||
       most * hull->max_primitives > 256)
      stop_fault("BAD-STATE", "a group of %u patches with %u and %u control points",
                 hull->max_primitives, t->input_points, t->output_points);

   t->domain = FIELD(VGT_TF_PARAM, TYPE);
   t->partitioning = FIELD(VGT_TF_PARAM, PARTITIONING);
   t->output = FIELD(VGT_TF_PARAM, TOPOLOGY);
   t->factors = reg_address(REG(VGT_TF_MEMORY_BASE), REG(VGT_TF_MEMORY_BASE_HI));
   t->buffer_size = 32768 >> FIELD(VGT_HS_OFFCHIP_PARAM, OFFCHIP_GRANULARITY);
   t->buffer_count = FIELD(VGT_HS_OFFCHIP_PARAM, OFFCHIP_BUFFERING) + 1;
   if (REG_FLOAT(VGT_HOS_MAX_TESS_LEVEL) != 64 || REG_FLOAT(VGT_HOS_MIN_TESS_LEVEL) > 1)
      stop_unsupported("limits on the tessellation level other than 1 and 64");
}

/* The stage that a geometry shader is merged into, and which NGG always has. */
static void
decode_merged(struct stage_state *s)
{
   s->shader.lds_size = FIELD(SPI_SHADER_PGM_RSRC2_GS, LDS_SIZE) * 512;
   DECODE_SHADER(&s->shader, GS, ES,
                 chip.level >= GFX10 ? REG_ARRAY(SPI_SHADER_USER_DATA_GS_0)
                                     : REG_ARRAY(SPI_SHADER_USER_DATA_ES_0));
   memcpy(s->system_address,
          chip.level >= GFX11 ? REG_ARRAY(SPI_SHADER_PGM_LO_GS)
                              : REG_ARRAY(SPI_SHADER_USER_DATA_ADDR_LO_GS),
          sizeof(s->system_address));

   s->max_vertices =
      FIELD(VGT_GS_ONCHIP_CNTL, ES_VERTS_PER_SUBGRP) | FIELD(GE_CNTL, VERTS_PER_SUBGRP);
   s->max_primitives =
      FIELD(VGT_GS_ONCHIP_CNTL, GS_PRIMS_PER_SUBGRP) | FIELD(GE_CNTL, PRIMS_PER_SUBGRP);
   if (!s->max_vertices || s->max_vertices > 256 || !s->max_primitives || s->max_primitives > 256)
      stop_fault("BAD-STATE", "a subgroup of %u vertices and %u primitives", s->max_vertices,
                 s->max_primitives);
}

static void
decode_geometry_shader(struct geometry_shader_state *gs, bool ngg)
{
   if (FIELD(VGT_GS_INSTANCE_CNT, ENABLE))
      gs->instances = MAX2(FIELD(VGT_GS_INSTANCE_CNT, CNT), 1);
   gs->max_output = FIELD(VGT_GS_MAX_VERT_OUT, MAX_VERT_OUT);
   gs->instance_per_group = ngg && FIELD(VGT_GS_INSTANCE_CNT, EN_MAX_VERT_OUT_PER_GS_INSTANCE);
   if (ngg)
      return;

   decode_merged(&gs->legacy);
   gs->stream_offsets[1] = FIELD(VGT_GSVS_RING_OFFSET_1, OFFSET);
   gs->stream_offsets[2] = FIELD(VGT_GSVS_RING_OFFSET_2, OFFSET);
   gs->stream_offsets[3] = FIELD(VGT_GSVS_RING_OFFSET_3, OFFSET);
   gs->stream_offsets[4] = FIELD(VGT_GSVS_RING_ITEMSIZE, ITEMSIZE);
   gs->ring_size = 256ull * REG(VGT_GSVS_RING_SIZE);
   if (FIELD(VGT_GS_OUT_PRIM_TYPE, UNIQUE_TYPE_PER_STREAM))
      stop_unsupported("a kind of primitive for each stream");
}

static void
decode_feedback(struct feedback_state *f)
{
   f->streams = REG(VGT_STRMOUT_CONFIG) & BITFIELD_MASK(MAX_STREAMS);
   f->raster_stream = FIELD(VGT_STRMOUT_CONFIG, RAST_STREAM);
   f->has_sgprs = FIELD(SPI_SHADER_PGM_RSRC2_VS, SO_EN);
   f->offset_sgprs = REG(SPI_SHADER_PGM_RSRC2_VS) >> 8 & BITFIELD_MASK(MAX_FEEDBACK_BUFFERS);
   if (FIELD(VGT_STRMOUT_CONFIG, USE_RAST_STREAM_MASK))
      stop_unsupported("rasterizing several streams");

   for (unsigned i = 0; i < MAX_STREAMS; i++)
      f->stream_buffers[i] = REG(VGT_STRMOUT_BUFFER_CONFIG) >> 4 * i & 15;
   for (unsigned i = 0; i < MAX_FEEDBACK_BUFFERS; i++) {
      f->sizes[i] = REG_N(VGT_STRMOUT_BUFFER_SIZE_0, i);
      f->strides[i] = FIELD_N(VGT_STRMOUT_VTX_STRIDE_0, STRIDE, i);
   }
}

static void
decode_legacy(struct geometry_state *g)
{
   if (chip.level >= GFX11)
      stop_fault("BAD-STATE", "this chip has NGG only, but PRIMGEN_EN is clear");

   DECODE_SHADER(&g->last.shader, VS, VS, REG_ARRAY(SPI_SHADER_USER_DATA_VS_0));
   decode_feedback(&g->feedback);
   g->has_patch_buffer_sgpr = FIELD(SPI_SHADER_PGM_RSRC2_VS, OC_LDS_EN);
   g->last.max_vertices = g->last.shader.lanes;
   g->last.max_primitives = 128;
}

static void
decode_ngg(struct geometry_state *g)
{
   decode_merged(&g->last);
   g->packed_indices = chip.level >= GFX12 || FIELD(VGT_SHADER_STAGES_EN, PRIMGEN_PASSTHRU_EN);
   g->needs_allocation = !FIELD(VGT_SHADER_STAGES_EN, PRIMGEN_PASSTHRU_NO_MSG);
   g->has_ordered_id = FIELD(VGT_SHADER_STAGES_EN, NGG_WAVE_ID_EN);
   g->has_edge_flags = FIELD(PA_CL_NGG_CNTL, INDEX_BUF_EDGE_FLAG_ENA);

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
   if (FIELD(VGT_SHADER_STAGES_EN, GS_FAST_LAUNCH))
      stop_unsupported("mesh shaders");

   g->topology = FIELD(VGT_PRIMITIVE_TYPE, PRIM_TYPE);
   g->corners = topology_corners(g->topology);
   g->ngg = chip.level >= GFX12 || (chip.level >= GFX10 && FIELD(VGT_SHADER_STAGES_EN, PRIMGEN_EN));
   g->tessellation.enabled = FIELD(VGT_SHADER_STAGES_EN, HS_EN);

   /* Primitives cannot share a vertex that carries their ID, unless it is their patch's. */
   g->reuse_vertices = (g->tessellation.enabled || !FIELD(VGT_PRIMITIVEID_EN, PRIMITIVEID_EN)) &&
                       !FIELD(VGT_PRIMITIVEID_EN, NGG_DISABLE_PROVOK_REUSE);

   if (g->tessellation.enabled != (g->topology == TOPOLOGY_PATCHES))
      stop_fault("BAD-STATE", "patches and the hull shader go together, but only one is there");
   if (g->tessellation.enabled) {
      decode_tessellation(&g->tessellation);
      g->corners = MIN2(g->tessellation.output + 1, 3);
   }

   g->gs.enabled = FIELD(VGT_SHADER_STAGES_EN, GS_EN);
   g->gs.instances = 1;
   g->gs.vertex_stride = FIELD(VGT_ESGS_RING_ITEMSIZE, ITEMSIZE);
   if (g->gs.enabled) {
      decode_geometry_shader(&g->gs, g->ngg);
      g->corners = MIN2(FIELD(VGT_GS_OUT_PRIM_TYPE, OUTPRIM_TYPE) + 1, 3);
   }

   (g->ngg ? decode_ngg : decode_legacy)(g);
}
