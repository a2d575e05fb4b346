/* SPDX-License-Identifier: MIT */

/* What a pixel wave starts with: its state, parameters and input registers. */

#include "chip.h"
#include "pixel.h"
#include "pops.h"
#include "regs.h"
#include "stop.h"

/* The bits of SPI_PS_INPUT_ENA, in register order. */
enum input {
   PERSP_SAMPLE,
   PERSP_CENTER,
   PERSP_CENTROID,
   PULL_MODEL,
   LINEAR_SAMPLE,
   LINEAR_CENTER,
   LINEAR_CENTROID,
   LINE_STIPPLE,
   POS_X,
   POS_Y,
   POS_Z,
   POS_W,
   FRONT_FACE,
   ANCILLARY,
   SAMPLE_COVERAGE,
   POS_FIXED,
   INPUT_COUNT,
};

/* The values of POS_FLOAT_LOCATION. */
enum location {
   AT_CENTER,
   AT_CENTROID,
   AT_SAMPLE
};

#define IN_CONTROL_PARAM_GEN (1u << 6)

enum {
   SPRITE_0,
   SPRITE_1,
   SPRITE_S,
   SPRITE_T
};

static void
decode_parameters(struct pixel_state *ps)
{
   const unsigned use_constant = 0x20;

   /* The per-primitive ones come last, and are counted apart. */
   const unsigned per_vertex =
      FIELD(SPI_PS_IN_CONTROL, NUM_INTERP) | FIELD(SPI_SHADER_GS_OUT_CONFIG_PS, NUM_INTERP);
   const unsigned per_primitive = FIELD(SPI_PS_IN_CONTROL, NUM_PRIM_INTERP) |
                                  FIELD(SPI_SHADER_GS_OUT_CONFIG_PS, NUM_PRIM_INTERP);
   ps->parameter_count = MIN2(per_vertex + per_primitive, MAX_PARAMETERS);

   for (unsigned i = 0; i < ps->parameter_count; i++) {
      const unsigned offset = FIELD_N(SPI_PS_INPUT_CNTL_0, OFFSET, i);
      const bool flat = FIELD_N(SPI_PS_INPUT_CNTL_0, FLAT_SHADE, i);

      if (FIELD_N(SPI_PS_INPUT_CNTL_0, FP16_INTERP_MODE, i))
         stop_unsupported("16-bit interpolation");
      if (flat && offset & use_constant &&
          (offset != use_constant || FIELD_N(SPI_PS_INPUT_CNTL_0, ROTATE_PC_PTR, i)))
         stop_unsupported("per-vertex pixel parameters");
      ps->parameters[i] = (struct parameter_source){
         .index = offset & use_constant ? -1 : (int)offset,
         .constant = FIELD_N(SPI_PS_INPUT_CNTL_0, DEFAULT_VAL, i),
         .per_primitive = i >= per_vertex || FIELD_N(SPI_PS_INPUT_CNTL_0, PRIM_ATTR, i),
         .flat = flat && FIELD(SPI_INTERP_CONTROL_0, FLAT_SHADE_ENA),
         .sprite = FIELD_N(SPI_PS_INPUT_CNTL_0, PT_SPRITE_TEX, i) &&
                   FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_ENA),
      };
   }

   /* By its bit, since Mesa's GFX10.3 table lacks this field, which the chips have. */
   if (REG(SPI_PS_IN_CONTROL) & IN_CONTROL_PARAM_GEN && ps->parameter_count < MAX_PARAMETERS)
      ps->parameters[ps->parameter_count++] =
         (struct parameter_source){.index = -1, .generated = true};

   ps->sprite_selects[0] = FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_OVRD_X);
   ps->sprite_selects[1] = FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_OVRD_Y);
   ps->sprite_selects[2] = FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_OVRD_Z);
   ps->sprite_selects[3] = FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_OVRD_W);
   ps->sprite_flipped = FIELD(SPI_INTERP_CONTROL_0, PNT_SPRITE_TOP_1);
}

void
pixel_decode(struct draw *draw)
{
   struct pixel_state *ps = &draw->pixel;
   struct shader_setup *s = &ps->shader;
   const struct depth_state *d = &draw->depth;

   /* The hardware skips a shader that nothing depends on. */
   ps->iterations = 1;
   ps->runs = draw->color.count || draw->pops.enabled || d->exports_z || d->exports_stencil ||
              d->exports_mask || d->alpha_to_mask || FIELD(DB_SHADER_CONTROL, KILL_ENABLE) ||
              FIELD(DB_SHADER_CONTROL, EXEC_ON_HIER_FAIL) || FIELD(DB_SHADER_CONTROL, EXEC_ON_NOOP);
   if (!ps->runs) {
      draw->depth.early = true;
      return;
   }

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
      ps->iterations = MIN2(1u << log2, draw->raster.samples);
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

static void
sprite_parameter(const struct pixel_state *ps, unsigned select, uint32_t out[3])
{
   const bool flipped = select == SPRITE_T && ps->sprite_flipped;
   out[0] = fui(select == SPRITE_1 || flipped);
   out[1] = fui(select == SPRITE_S);
   out[2] = fui(flipped ? -1.0f : (float)(select == SPRITE_T));
}

void
pixel_store_parameters(const struct primitive *p, uint32_t parameters[][4][3])
{
   const struct pixel_state *ps = &p->draw->pixel;
   const unsigned corners = topology_corners(p->draw->geometry.topology);
   const struct vertex *provoking = p->corners[p->draw->raster.provoking_last ? corners - 1 : 0];

   for (unsigned n = 0; n < 4 * ps->parameter_count; n++) {
      const struct parameter_source *source = &ps->parameters[n / 4];
      const unsigned c = n % 4;
      uint32_t *out = parameters[n / 4][c];

      out[1] = out[2] = 0;
      if (source->sprite && corners == 1 && ps->sprite_selects[c] <= SPRITE_T) {
         sprite_parameter(ps, ps->sprite_selects[c], out);
      } else if (source->generated && c >= 2) {
         sprite_parameter(ps, c == 2 ? SPRITE_S : SPRITE_T, out);
      } else if (source->index < 0) {
         out[0] = fui((float)(source->constant >> (c < 3) & 1));
      } else if (source->per_primitive) {
         out[0] = p->own->parameters[source->index][c];
      } else {
         out[0] = (source->flat ? provoking : p->corners[0])->parameters[source->index][c];
         for (unsigned i = 1; i < corners && !source->flat; i++)
            out[i] = fui(uif(p->corners[i]->parameters[source->index][c]) - uif(out[0]));
      }
   }
}

static void
locate(const struct draw *draw, const struct quad *q, unsigned pixel, enum location location,
       double at[2])
{
   const struct raster_state *r = &draw->raster;
   const unsigned covered = q->rasterized[pixel];

   at[0] = q->x + (pixel & 1) + 0.5;
   at[1] = q->y + (pixel >> 1) + 0.5;

   if (location == AT_SAMPLE && draw->pixel.iterations > 1) {
      sample_position(r, q, pixel, q->sample, at);
   } else if (location == AT_CENTROID && covered && covered != BITFIELD_MASK(r->samples)) {
      for (unsigned rank = MAX_SAMPLES; rank-- > 0;) {
         const unsigned sample = r->centroid_order >> 4 * rank & (r->samples - 1);
         if (covered >> sample & 1)
            sample_position(r, q, pixel, sample, at);
      }
   }
}

static void
compute_input(const struct pixel_wave *p, unsigned lane, enum input input, uint32_t out[3])
{
   static const enum location weight_locations[] = {AT_SAMPLE, AT_CENTER, AT_CENTROID, AT_CENTER};
   const struct pixel_state *ps = &p->draw->pixel;
   const struct quad *q = &p->quads[lane / 4];
   const struct gradients *g = &p->gradients[q->primitive];
   const unsigned pixel = lane % 4;
   double at[2];

   locate(p->draw, q, pixel, input < POS_X ? weight_locations[input % 4] : ps->position_location,
          at);
#define AT(plane) plane_at(g, &g->plane, at[0], at[1])

   switch (input) {
   case PERSP_SAMPLE:
   case PERSP_CENTER:
   case PERSP_CENTROID:
   case PULL_MODEL:
      out[0] = fui((float)(AT(i_w) / (input == PULL_MODEL ? 1 : AT(inv_w))));
      out[1] = fui((float)(AT(j_w) / (input == PULL_MODEL ? 1 : AT(inv_w))));
      out[2] = fui((float)AT(inv_w));
      break;
   case LINEAR_SAMPLE:
   case LINEAR_CENTER:
   case LINEAR_CENTROID:
      out[0] = fui((float)AT(i));
      out[1] = fui((float)AT(j));
      break;
   case POS_X:
   case POS_Y:
      out[0] = fui((float)(at[input - POS_X] - (ps->position_at_corner ? 0.5 : 0)));
      break;
   case POS_Z:
      out[0] = fui((float)AT(z));
      break;
   case POS_W:
      out[0] = fui((float)(1 / AT(inv_w)));
      break;
   case FRONT_FACE:
      out[0] = ps->face_is_integer ? !g->back : fui(g->back ? -1 : 1);
      break;
   case ANCILLARY:
      out[0] = q->sample << 8 | g->layer << 16;
      break;
   case SAMPLE_COVERAGE:
      out[0] =
         ps->coverage_after_depth || !q->alive[pixel] ? q->alive[pixel] : q->rasterized[pixel];
      break;
   case POS_FIXED:
      out[0] = (q->x + (pixel & 1)) | (q->y + (pixel >> 1)) << 16;
      break;
   default: /* no line is stippled */
      out[0] = 0;
      break;
   }
}

void
pixel_write_inputs(const struct pixel_wave *p, struct wave *w)
{
   const struct pixel_state *ps = &p->draw->pixel;
   uint32_t *sgpr = &w->sgprs[ps->shader.user_count];

   *sgpr++ = p->prim_mask;
   sgpr += pops_launch(w, sgpr);
   if (ps->shader.scratch && chip.level < GFX11)
      *sgpr = sched_scratch_offset(w, &ps->shader);

   uint64_t exec = 0;
   for (unsigned lane = 0; lane < 4 * p->quad_count; lane++)
      exec |= (uint64_t)(p->quads[lane / 4].alive[lane % 4] != 0) << lane;
   wave_set_mask(w, SGPR_EXEC, exec);

   unsigned vgpr = 0;
   u_foreach_bit (input, ps->inputs_placed) {
      const unsigned size = input == PULL_MODEL ? 3 : input < LINE_STIPPLE ? 2 : 1;

      for (unsigned lane = 0; ps->inputs_enabled >> input & 1 && lane < 4 * p->quad_count; lane++) {
         uint32_t values[3] = {0};
         compute_input(p, lane, input, values);
         for (unsigned i = 0; i < size; i++)
            w->vgprs[vgpr + i][lane] = values[i];
      }
      vgpr += size;
   }
}
