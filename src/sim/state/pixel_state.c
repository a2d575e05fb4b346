/* SPDX-License-Identifier: MIT */

#include "state/pixel_state.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"

#define IN_CONTROL_PARAM_GEN (1u << 6)

static void
decode_parameters(struct pixel_state *ps)
{
   const unsigned use_constant = 0x20;

   /* The per-primitive ones come last, and are counted apart. */
   const unsigned per_vertex =
      FIELD(SPI_PS_IN_CONTROL, NUM_INTERP) | FIELD(SPI_SHADER_GS_OUT_CONFIG_PS, NUM_INTERP);
   const unsigned per_primitive = FIELD(SPI_PS_IN_CONTROL, NUM_PRIM_INTERP) |
                                  FIELD(SPI_SHADER_GS_OUT_CONFIG_PS, NUM_PRIM_INTERP);
   ps->parameter_count = MIN2(per_vertex + per_primitive, MAX_PARAMETERS - 1);

   for (unsigned i = 0; i < ps->parameter_count; i++) {
      const unsigned offset = FIELD_N(SPI_PS_INPUT_CNTL_0, OFFSET, i);
      const bool flat = FIELD_N(SPI_PS_INPUT_CNTL_0, FLAT_SHADE, i);
      const bool halves = FIELD_N(SPI_PS_INPUT_CNTL_0, FP16_INTERP_MODE, i);

      if (halves && (FIELD_N(SPI_PS_INPUT_CNTL_0, USE_DEFAULT_ATTR1, i) ||
                     FIELD_N(SPI_PS_INPUT_CNTL_0, PT_SPRITE_TEX_ATTR1, i) ||
                     (offset & use_constant && FIELD_N(SPI_PS_INPUT_CNTL_0, DEFAULT_VAL, i))))
         stop_unsupported("a constant in a 16-bit parameter");
      if (flat && offset & use_constant &&
          (offset != use_constant || FIELD_N(SPI_PS_INPUT_CNTL_0, ROTATE_PC_PTR, i)))
         stop_unsupported("per-vertex pixel parameters");
      ps->parameters[i] = (struct parameter_source){
         .index = offset & use_constant ? -1 : (int)offset,
         .constant = FIELD_N(SPI_PS_INPUT_CNTL_0, DEFAULT_VAL, i),
         .per_primitive = i >= per_vertex || FIELD_N(SPI_PS_INPUT_CNTL_0, PRIM_ATTR, i),
         .halves = halves,
         .flat = flat && FIELD(SPI_INTERP_CONTROL_0, FLAT_SHADE_ENA),
         .sprite = FIELD_N(SPI_PS_INPUT_CNTL_0, PT_SPRITE_TEX, i) &&
                   FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_ENA),
      };
   }

   /* By its bit, since Mesa's GFX10.3 table lacks this field, which the chips have. */
   if (REG(SPI_PS_IN_CONTROL) & IN_CONTROL_PARAM_GEN)
      ps->parameters[ps->parameter_count++] =
         (struct parameter_source){.index = -1, .generated = true};

   ps->sprite_selects[0] = FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_OVRD_X);
   ps->sprite_selects[1] = FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_OVRD_Y);
   ps->sprite_selects[2] = FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_OVRD_Z);
   ps->sprite_selects[3] = FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_OVRD_W);
   ps->sprite_flipped = FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_TOP_1);
}

void
pixel_decode(struct pixel_state *ps, const struct depth_state *d, unsigned samples,
             bool has_consumer)
{
   struct shader_setup *s = &ps->shader;

   /* The hardware skips a shader that nothing depends on. */
   ps->iterations = 1;
   ps->runs = has_consumer || d->exports_z || d->exports_stencil || d->exports_mask ||
              d->alpha_to_mask || FIELD(DB_SHADER_CONTROL, KILL_ENABLE) ||
              FIELD(DB_SHADER_CONTROL, EXEC_ON_HIER_FAIL) || FIELD(DB_SHADER_CONTROL, EXEC_ON_NOOP);
   if (!ps->runs)
      return;

   s->stage = STAGE_PIXEL;
   s->entry = reg_address(REG(SPI_SHADER_PGM_LO_PS), REG(SPI_SHADER_PGM_HI_PS));
   s->lanes = FIELD(SPI_PS_IN_CONTROL, PS_W32_EN) ? 32 : 64;
   s->shared_vgprs = 8 * FIELD(SPI_SHADER_PGM_RSRC2_PS, SHARED_VGPR_CNT);
   s->scratch = FIELD(SPI_SHADER_PGM_RSRC2_PS, SCRATCH_EN);
   s->lds_size =
      FIELD(SPI_SHADER_PGM_RSRC2_PS, EXTRA_LDS_SIZE) * (chip.level >= GFX11 ? 1024 : 512);
   s->user_count = FIELD(SPI_SHADER_PGM_RSRC2_PS, USER_SGPR) |
                   FIELD(SPI_SHADER_PGM_RSRC2_PS, USER_SGPR_MSB) << 5;
   shader_setup_finish(s, REG(SPI_SHADER_PGM_RSRC1_PS), REG_ARRAY(SPI_SHADER_USER_DATA_PS_0));

   if (FIELD(PA_SC_MODE_CNTL_1, PS_ITER_SAMPLE) || FIELD(PA_SC_SHADER_CONTROL, PS_ITER_SAMPLE)) {
      const unsigned log2 =
         FIELD(DB_EQAA, PS_ITER_SAMPLES) | FIELD(PA_SC_AA_CONFIG, PS_ITER_SAMPLES);
      ps->iterations = MIN2(1u << log2, samples);
   }

   ps->inputs_placed = REG(SPI_PS_INPUT_ADDR) & BITFIELD_MASK(INPUT_COUNT);
   ps->inputs_enabled = REG(SPI_PS_INPUT_ENA) & ps->inputs_placed;
   ps->position_location = FIELD(SPI_BARYC_CNTL, POS_FLOAT_LOCATION);
   ps->position_at_corner = FIELD(SPI_BARYC_CNTL, POS_FLOAT_ULC);
   ps->face_is_integer = FIELD(SPI_BARYC_CNTL, FRONT_FACE_ALL_BITS);
   ps->coverage_after_depth = FIELD(DB_SHADER_CONTROL, PRE_SHADER_DEPTH_COVERAGE_ENABLE);
   ps->has_export_space = REG(SPI_SHADER_COL_FORMAT) || REG(SPI_SHADER_Z_FORMAT);
   if (FIELD(SPI_SHADER_PGM_RSRC1_PS, LOAD_PROVOKING_VTX))
      stop_unsupported("the provoking vertex SGPR");
   decode_parameters(ps);
}
