/* SPDX-License-Identifier: MIT */

#include "state/raster_state.h"

#include <string.h>

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"

static void
intersect(struct rect *r, const uint32_t corners[2])
{
   /* GFX12 has wider fields, and includes the lower right corner. */
   const int mask = chip.level >= GFX12 ? 0xffff : 0x7fff, inclusive = chip.level >= GFX12;

   r->x0 = MAX2(r->x0, (int)corners[0] & mask);
   r->y0 = MAX2(r->y0, (int)(corners[0] >> 16) & mask);
   r->x1 = MIN2(r->x1, ((int)corners[1] & mask) + inclusive);
   r->y1 = MIN2(r->y1, ((int)(corners[1] >> 16) & mask) + inclusive);
}

static void
decode_viewport(struct viewport *v, size_t index)
{
   const uint32_t *transform =
      REG_ARRAY(PA_CL_VPORT_XSCALE) + index * reg_fields[REG_PA_CL_VPORT_XSCALE].stride;

   for (unsigned i = 0; i < 6; i += 2) {
      v->scale[i / 2] = REG(PA_CL_VTE_CNTL) >> i & 1 ? uif(transform[i]) : 1;
      v->offset[i / 2] = REG(PA_CL_VTE_CNTL) >> i & 2 ? uif(transform[i + 1]) : 0;
   }
   v->z_min = uif(REG_N(PA_SC_VPORT_ZMIN_0, index));
   v->z_max = uif(REG_N(PA_SC_VPORT_ZMAX_0, index));

   const int limit = chip.level >= GFX12 ? 32768 : 16384;
   v->scissor = (struct rect){0, 0, limit, limit};
   intersect(&v->scissor, REG_ARRAY(PA_SC_SCREEN_SCISSOR_TL));
   intersect(&v->scissor, REG_ARRAY(PA_SC_WINDOW_SCISSOR_TL));
   intersect(&v->scissor, REG_ARRAY(PA_SC_GENERIC_SCISSOR_TL));
   if (FIELD(PA_SC_MODE_CNTL_0, VPORT_SCISSOR_ENABLE))
      intersect(&v->scissor, REG_ARRAY(PA_SC_VPORT_SCISSOR_0_TL) + 2 * index);
   if (FIELD(PA_SC_MODE_CNTL_0, IMPLICIT_VPORT_SCISSOR_ENABLE))
      intersect(&v->scissor, REG_ARRAY(PA_SC_VPORT_0_TL) + 2 * index);
}

static void
decode_clipper(struct raster_state *r)
{
   unsigned exports = 1;
   r->misc_export = FIELD(PA_CL_VS_OUT_CNTL, VS_OUT_MISC_VEC_ENA) ? exports++ : 0;
   r->distance_export[0] = FIELD(PA_CL_VS_OUT_CNTL, VS_OUT_CCDIST0_VEC_ENA) ? exports++ : 0;
   r->distance_export[1] = FIELD(PA_CL_VS_OUT_CNTL, VS_OUT_CCDIST1_VEC_ENA) ? exports : 0;
   r->vertex_size = r->misc_export && FIELD(PA_CL_VS_OUT_CNTL, USE_VTX_POINT_SIZE);
   r->vertex_layer = r->misc_export && FIELD(PA_CL_VS_OUT_CNTL, USE_VTX_RENDER_TARGET_INDX);
   r->vertex_viewport = r->misc_export && FIELD(PA_CL_VS_OUT_CNTL, USE_VTX_VIEWPORT_INDX);

   const unsigned exported =
      (r->distance_export[0] ? 0x0f : 0) | (r->distance_export[1] ? 0xf0 : 0);
   r->clip = !FIELD(PA_CL_CLIP_CNTL, CLIP_DISABLE);
   r->clip_near = !FIELD(PA_CL_CLIP_CNTL, ZCLIP_NEAR_DISABLE);
   r->clip_far = !FIELD(PA_CL_CLIP_CNTL, ZCLIP_FAR_DISABLE);
   r->half_z = FIELD(PA_CL_CLIP_CNTL, DX_CLIP_SPACE_DEF);
   r->clip_mask = REG(PA_CL_VS_OUT_CNTL) & exported;
   r->cull_mask = REG(PA_CL_VS_OUT_CNTL) >> 8 & exported;
   r->user_plane_mask = REG(PA_CL_CLIP_CNTL) & 63;
   memcpy(r->user_planes, REG_ARRAY(PA_CL_UCP_0_X), sizeof(r->user_planes));
   r->guard_band[0] = REG_FLOAT(PA_CL_GB_HORZ_CLIP_ADJ);
   r->guard_band[1] = REG_FLOAT(PA_CL_GB_VERT_CLIP_ADJ);

   r->divide_xy = !FIELD(PA_CL_VTE_CNTL, VTX_XY_FMT);
   r->divide_z = !FIELD(PA_CL_VTE_CNTL, VTX_Z_FMT);
   r->w_is_reciprocal = !FIELD(PA_CL_VTE_CNTL, VTX_W0_FMT);
   for (unsigned i = 0; i < (r->vertex_viewport ? MAX_VIEWPORTS : 1); i++)
      decode_viewport(&r->viewports[i], i);
}

static void
decode_setup(struct raster_state *r)
{
   static const uint8_t subpixel_bits[8] = {4, 3, 2, 1, 0, 8, 10, 12};

   r->subpixel_bits = subpixel_bits[FIELD(PA_SU_VTX_CNTL, QUANT_MODE)];
   r->integer_centers = !FIELD(PA_SU_VTX_CNTL, PIX_CENTER);
   r->cull[0] = FIELD(PA_SU_SC_MODE_CNTL, CULL_FRONT);
   r->cull[1] = FIELD(PA_SU_SC_MODE_CNTL, CULL_BACK);
   r->front_is_clockwise = FIELD(PA_SU_SC_MODE_CNTL, FACE);

   r->offset[0].enable = FIELD(PA_SU_SC_MODE_CNTL, POLY_OFFSET_FRONT_ENABLE);
   r->offset[0].slope = REG_FLOAT(PA_SU_POLY_OFFSET_FRONT_SCALE) / 16;
   r->offset[0].units = REG_FLOAT(PA_SU_POLY_OFFSET_FRONT_OFFSET);
   r->offset[1].enable = FIELD(PA_SU_SC_MODE_CNTL, POLY_OFFSET_BACK_ENABLE);
   r->offset[1].slope = REG_FLOAT(PA_SU_POLY_OFFSET_BACK_SCALE) / 16;
   r->offset[1].units = REG_FLOAT(PA_SU_POLY_OFFSET_BACK_OFFSET);
   r->offset_clamp = REG_FLOAT(PA_SU_POLY_OFFSET_CLAMP);
   r->offset_bits =
      (int)util_sign_extend(FIELD(PA_SU_POLY_OFFSET_DB_FMT_CNTL, POLY_OFFSET_NEG_NUM_DB_BITS), 8);
   r->offset_float = FIELD(PA_SU_POLY_OFFSET_DB_FMT_CNTL, POLY_OFFSET_DB_IS_FLOAT_FMT);

   r->point_half_size[0] = (float)FIELD(PA_SU_POINT_SIZE, WIDTH) / 16;
   r->point_half_size[1] = (float)FIELD(PA_SU_POINT_SIZE, HEIGHT) / 16;
   r->point_half_range[0] = (float)FIELD(PA_SU_POINT_MINMAX, MIN_SIZE) / 16;
   r->point_half_range[1] = (float)FIELD(PA_SU_POINT_MINMAX, MAX_SIZE) / 16;
   r->line_half_width = (float)FIELD(PA_SU_LINE_CNTL, WIDTH) / 16;
   r->rectangular_lines = FIELD(PA_SC_LINE_CNTL, PERPENDICULAR_ENDCAP_ENA);
   r->triangle_rule = FIELD(PA_SC_EDGERULE, ER_TRI);
   r->point_rule = FIELD(PA_SC_EDGERULE, ER_POINT);
   r->rect_rule = FIELD(PA_SC_EDGERULE, ER_RECT);
}

static void
decode_outlines(struct raster_state *r)
{
   const bool outlines = FIELD(PA_SU_SC_MODE_CNTL, POLY_MODE);
   const unsigned reset =
      FIELD(PA_SC_LINE_STIPPLE, AUTO_RESET_CNTL) | FIELD(PA_SC_LINE_STIPPLE_RESET, AUTO_RESET_CNTL);

   r->fill_corners[0] = outlines ? MIN2(FIELD(PA_SU_SC_MODE_CNTL, POLYMODE_FRONT_PTYPE) + 1, 3) : 3;
   r->fill_corners[1] = outlines ? MIN2(FIELD(PA_SU_SC_MODE_CNTL, POLYMODE_BACK_PTYPE) + 1, 3) : 3;
   r->vertex_edge_flag = r->misc_export && FIELD(PA_CL_VS_OUT_CNTL, USE_VTX_EDGE_FLAG);
   r->draws_clipped_edges = FIELD(PA_CL_CLIP_CNTL, BOUNDARY_EDGE_FLAG_ENA);

   r->stipple.enable = FIELD(PA_SC_MODE_CNTL_0, LINE_STIPPLE_ENABLE);
   r->stipple.resets_each_line = reset == 1;
   r->stipple.pattern = FIELD(PA_SC_LINE_STIPPLE, LINE_PATTERN);
   r->stipple.repeat = FIELD(PA_SC_LINE_STIPPLE, REPEAT_COUNT) + 1;
   if (FIELD(PA_SC_LINE_STIPPLE, PATTERN_BIT_ORDER))
      r->stipple.pattern = util_bitreverse(r->stipple.pattern) >> 16;
}

static void
decode_samples(struct raster_state *r)
{
   r->samples = 1u << FIELD(PA_SC_AA_CONFIG, MSAA_NUM_SAMPLES);
   if (r->samples > MAX_SAMPLES)
      stop_unsupported("%u coverage samples", r->samples);
   r->centroid_order = REG(PA_SC_CENTROID_PRIORITY_0);

   /* Without MSAA_ENABLE every sample is at the centre. */
   const bool spread = r->samples > 1 && FIELD(PA_SC_MODE_CNTL_0, MSAA_ENABLE);
   for (size_t pixel = 0; pixel < 4; pixel++) {
      const uint32_t *locations = REG_ARRAY(PA_SC_AA_SAMPLE_LOCS_PIXEL_X0Y0_0) + 4 * pixel;
      for (unsigned n = 0; spread && n < 2 * r->samples; n++)
         r->sample_offset[pixel][n / 2][n % 2] =
            (int8_t)util_sign_extend(locations[n / 8] >> n % 8 * 4 & 15, 4);

      r->sample_mask[pixel] = REG_ARRAY(PA_SC_AA_MASK_X0Y0_X1Y0)[pixel / 2] >> pixel % 2 * 16 &
                              BITFIELD_MASK(r->samples);
   }
}

static void
check_supported(void)
{
   if (FIELD(PA_SC_CLIPRECT_RULE, CLIP_RULE) != 0xffff)
      stop_unsupported("window rectangles");
   if (REG(PA_SC_WINDOW_OFFSET))
      stop_unsupported("a window offset");
   if (FIELD(PA_SC_CONSERVATIVE_RASTERIZATION_CNTL, OVER_RAST_ENABLE) ||
       FIELD(PA_SC_CONSERVATIVE_RASTERIZATION_CNTL, UNDER_RAST_ENABLE))
      stop_unsupported("conservative rasterization");
}

void
raster_decode(struct raster_state *r)
{
   r->provoking_last = FIELD(PA_SU_SC_MODE_CNTL, PROVOKING_VTX_LAST);
   r->discard = FIELD(PA_CL_CLIP_CNTL, DX_RASTERIZATION_KILL);
   if (r->discard)
      return;

   check_supported();
   r->out_of_order = FIELD(PA_SC_MODE_CNTL_1, OUT_OF_ORDER_PRIMITIVE_ENABLE);
   decode_clipper(r);
   decode_setup(r);
   decode_outlines(r);
   decode_samples(r);
}
