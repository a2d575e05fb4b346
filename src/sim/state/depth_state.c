/* SPDX-License-Identifier: MIT */

#include "state/depth_state.h"

#include "common/sid.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"

enum {
   Z_ORDER_EARLY_THEN_LATE = 1,
   Z_ORDER_EARLY_THEN_RE_Z = 3
};

#define FORCE_DISABLE 2

/* The texture unit can read a tile of at most so many planes, less one. */
#define SHADER_PLANE_LIMIT 5

static bool
has_htile(enum compression_kind kind)
{
   return chip.level < GFX12 && FIELD(DB_Z_INFO, TILE_SURFACE_ENABLE) &&
          (kind == COMPRESSION_DEPTH
              ? FIELD(DB_Z_INFO, FORMAT)
              : FIELD(DB_STENCIL_INFO, FORMAT) && !FIELD(DB_STENCIL_INFO, TILE_STENCIL_DISABLE));
}

static void
decode_htile(const struct depth_state *d, struct plane *p, enum compression_kind kind)
{
   const unsigned plane_limit = FIELD(DB_Z_INFO, DECOMPRESS_ON_N_ZPLANES);
   const bool stencil = kind == COMPRESSION_STENCIL;
   struct compression *c = &p->compression;

   if (!has_htile(kind))
      return;

   *c = (struct compression){
      .metadata = reg_address(REG(DB_HTILE_DATA_BASE), REG(DB_HTILE_DATA_BASE_HI)),
      .kind = kind,
      .format.bytes = surface_shape_of(&p->surface)->bytes,
      .clear = {stencil ? FIELD(DB_STENCIL_CLEAR, CLEAR) : depth_encode(d, d->clear_depth)},
   };
   compression_init(c, &p->surface,
                    (struct metadata_shape){
                       .pipe_aligned = FIELD(DB_HTILE_SURFACE, PIPE_ALIGNED),
                       .rb_aligned = FIELD(DB_HTILE_SURFACE, RB_ALIGNED),
                       .swizzle_mode = surface_shape_of(&p->surface)->swizzle_mode,
                       .bytes = d->bits == 16 ? 2 : 4,
                       .samples = d->samples,
                    });

   if (d->expands[stencil] || (!stencil && plane_limit == 1))
      c->compressed = c->plain;
   else if (!stencil && (!plane_limit || plane_limit > SHADER_PLANE_LIMIT))
      c->compressed = HTILE_MANY_PLANES;
}

static void
decode_ranges(struct depth_state *d, struct surface_shape shape, unsigned level)
{
   d->has_ranges = d->z.compression.map || FIELD(PA_SC_HIZ_INFO, SURFACE_ENABLE);
   if (!FIELD(PA_SC_HIZ_INFO, SURFACE_ENABLE))
      return;
   if (FIELD(PA_SC_HIZ_INFO, FORMAT))
      stop_unsupported("hierarchical depth in floating point");

   shape.width = 1 + FIELD(PA_SC_HIZ_SIZE_XY, X_MAX);
   shape.height = 1 + FIELD(PA_SC_HIZ_SIZE_XY, Y_MAX);
   shape.bytes = 4;
   shape.swizzle_mode = FIELD(PA_SC_HIZ_INFO, SW_MODE);
   shape.of_tiles = true;
   d->ranges.surface =
      surface_get(&shape, reg_address(REG(PA_SC_HIZ_BASE), REG(PA_SC_HIZ_BASE_EXT)), level);
}

static void
decode_surfaces(struct depth_state *d)
{
   struct surface_shape shape = {
      .width = 1 + (FIELD(DB_DEPTH_SIZE, X_MAX) | FIELD(DB_DEPTH_SIZE_XY, X_MAX)),
      .height = 1 + (FIELD(DB_DEPTH_SIZE, Y_MAX) | FIELD(DB_DEPTH_SIZE_XY, Y_MAX)),
      .levels = 1 + FIELD(DB_Z_INFO, MAXMIP),
      .samples = d->samples,
   };
   const unsigned level = FIELD(DB_DEPTH_VIEW, MIPID) | FIELD(DB_DEPTH_VIEW1, MIPID);

   d->first_slice = FIELD(DB_DEPTH_VIEW, SLICE_START) | FIELD(DB_DEPTH_VIEW, SLICE_START_HI) << 11;
   d->last_slice = FIELD(DB_DEPTH_VIEW, SLICE_MAX) | FIELD(DB_DEPTH_VIEW, SLICE_MAX_HI) << 11;
   shape.slices = d->last_slice + 1;

   if (d->test || d->bounds || d->expands[0]) {
      shape.bytes = d->bits == 16 ? 2 : 4;
      shape.swizzle_mode = FIELD(DB_Z_INFO, SW_MODE);
      d->z.surface =
         surface_get(&shape, reg_address(REG(DB_Z_READ_BASE), REG(DB_Z_READ_BASE_HI)), level);
      decode_htile(d, &d->z, COMPRESSION_DEPTH);
      decode_ranges(d, shape, level);
   }
   if (d->stencil || d->expands[1]) {
      shape.bytes = 1;
      shape.swizzle_mode = FIELD(DB_STENCIL_INFO, SW_MODE);
      d->s.surface = surface_get(
         &shape, reg_address(REG(DB_STENCIL_READ_BASE), REG(DB_STENCIL_READ_BASE_HI)), level);
      decode_htile(d, &d->s, COMPRESSION_STENCIL);
   }
}

static struct stencil_face
decode_stencil_face(unsigned back)
{
   const unsigned ops = REG(DB_STENCIL_CONTROL) >> 12 * back;
   const uint32_t values = back ? REG(DB_STENCILREFMASK_BF) : REG(DB_STENCILREFMASK);
   const bool read_only =
      FIELD(DB_DEPTH_VIEW, STENCIL_READ_ONLY) | FIELD(DB_DEPTH_VIEW1, STENCIL_READ_ONLY);

   /* GFX12 has a register per value where the others have one per face. */
   return (struct stencil_face){
      .function =
         back ? FIELD(DB_DEPTH_CONTROL, STENCILFUNC_BF) : FIELD(DB_DEPTH_CONTROL, STENCILFUNC),
      .fail = ops & 15,
      .pass = ops >> 4 & 15,
      .depth_fail = ops >> 8 & 15,
      .reference = values | REG(DB_STENCIL_REF) >> 8 * back,
      .read_mask = values >> 8 | REG(DB_STENCIL_READ_MASK) >> 8 * back,
      .write_mask = read_only ? 0 : values >> 16 | REG(DB_STENCIL_WRITE_MASK) >> 8 * back,
      .operand = values >> 24 | REG(DB_STENCIL_OPVAL) >> 8 * back,
   };
}

void
depth_decode(struct depth_state *d)
{
   const unsigned format = FIELD(DB_Z_INFO, FORMAT), order = FIELD(DB_SHADER_CONTROL, Z_ORDER);

   if (FIELD(DB_RENDER_CONTROL, DEPTH_COPY) || FIELD(DB_RENDER_CONTROL, STENCIL_COPY))
      stop_unsupported("depth-to-colour copies");
   if (FIELD(PA_SC_HIS_INFO, SURFACE_ENABLE) || FIELD(DB_SRESULTS_COMPARE_STATE0, ENABLE0) ||
       FIELD(DB_SRESULTS_COMPARE_STATE1, ENABLE1))
      stop_unsupported("hierarchical stencil");

   d->bits = 8 + 8 * format;
   d->test = format && FIELD(DB_DEPTH_CONTROL, Z_ENABLE);
   d->write = d->test && FIELD(DB_DEPTH_CONTROL, Z_WRITE_ENABLE) &&
              !(FIELD(DB_DEPTH_VIEW, Z_READ_ONLY) | FIELD(DB_DEPTH_VIEW1, Z_READ_ONLY));
   d->function = FIELD(DB_DEPTH_CONTROL, ZFUNC);
   d->clamp = !(FIELD(DB_RENDER_OVERRIDE, DISABLE_VIEWPORT_CLAMP) |
                FIELD(DB_VIEWPORT_CONTROL, DISABLE_VIEWPORT_CLAMP));
   d->bounds = format && FIELD(DB_DEPTH_CONTROL, DEPTH_BOUNDS_ENABLE);
   d->bounds_range[0] = REG_FLOAT(DB_DEPTH_BOUNDS_MIN);
   d->bounds_range[1] = REG_FLOAT(DB_DEPTH_BOUNDS_MAX);
   d->stencil = FIELD(DB_STENCIL_INFO, FORMAT) && FIELD(DB_DEPTH_CONTROL, STENCIL_ENABLE);
   d->faces[0] = decode_stencil_face(0);
   d->faces[1] = decode_stencil_face(FIELD(DB_DEPTH_CONTROL, BACKFACE_ENABLE));
   d->counts =
      FIELD(DB_COUNT_CONTROL, ZPASS_ENABLE) && !FIELD(DB_COUNT_CONTROL, ZPASS_INCREMENT_DISABLE);
   d->samples = 1u << FIELD(DB_Z_INFO, NUM_SAMPLES);
   d->expands[0] = has_htile(COMPRESSION_DEPTH) && FIELD(DB_RENDER_CONTROL, DEPTH_COMPRESS_DISABLE);
   d->expands[1] =
      has_htile(COMPRESSION_STENCIL) && FIELD(DB_RENDER_CONTROL, STENCIL_COMPRESS_DISABLE);
   d->clears[0] = d->write && FIELD(DB_RENDER_CONTROL, DEPTH_CLEAR_ENABLE);
   d->clears[1] = d->stencil && FIELD(DB_RENDER_CONTROL, STENCIL_CLEAR_ENABLE);
   d->clear_depth = REG_FLOAT(DB_DEPTH_CLEAR);
   if (d->test || d->bounds || d->stencil || d->expands[0] || d->expands[1])
      decode_surfaces(d);

   d->export_format = FIELD(SPI_SHADER_Z_FORMAT, Z_EXPORT_FORMAT);
   d->exports_z = FIELD(DB_SHADER_CONTROL, Z_EXPORT_ENABLE);
   d->tiles_have_stencil = !FIELD(DB_STENCIL_INFO, TILE_STENCIL_DISABLE);
   d->tests_ranges = !d->exports_z && FIELD(DB_RENDER_OVERRIDE, FORCE_HIZ_ENABLE) != FORCE_DISABLE;
   d->exports_stencil = FIELD(DB_SHADER_CONTROL, STENCIL_TEST_VAL_EXPORT_ENABLE);
   d->exports_mask = FIELD(DB_SHADER_CONTROL, MASK_EXPORT_ENABLE);
   d->exports_alpha = FIELD(DB_SHADER_CONTROL, COVERAGE_TO_MASK_ENABLE) ||
                      (chip.level >= GFX11 && d->export_format);
   d->alpha_to_mask = FIELD(DB_ALPHA_TO_MASK, ALPHA_TO_MASK_ENABLE) &&
                      !FIELD(DB_SHADER_CONTROL, ALPHA_TO_MASK_DISABLE);

   const bool shader_decides = d->exports_z || d->exports_stencil || d->exports_mask ||
                               d->alpha_to_mask || FIELD(DB_SHADER_CONTROL, KILL_ENABLE);
   d->early =
      FIELD(DB_SHADER_CONTROL, DEPTH_BEFORE_SHADER) ||
      (!shader_decides && (order == Z_ORDER_EARLY_THEN_LATE || order == Z_ORDER_EARLY_THEN_RE_Z));
   d->replaces_ranges =
      d->ranges.surface.layout && d->early && d->write && d->function == V_028070_FRAG_ALWAYS &&
      !d->bounds &&
      (!d->stencil || (d->faces[0].function & d->faces[1].function) == V_028070_FRAG_ALWAYS);
}
