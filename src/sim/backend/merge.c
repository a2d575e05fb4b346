/* SPDX-License-Identifier: MIT */

#include "backend/merge.h"

#include "backend/color.h"
#include "backend/depth.h"
#include "base/numeric.h"
#include "chip/chip.h"
#include "core/export_targets.h"

enum {
   Z_FORMAT_32_AR = 3,
   Z_FORMAT_UINT16_ABGR = 7
};

static const uint32_t *
coverage_alphas(const struct fragments *p, format_rows rgba)
{
   const struct depth_state *d = &p->draw->depth;

   if (d->exports_alpha) {
      const bool second = d->export_format == Z_FORMAT_32_AR && chip.level >= GFX10;
      return p->exports[EXPORT_MRTZ][second ? 1 : 3];
   }
   color_unpack_export(p->draw->color.export_formats & 15, p->exports[0], 4 * p->quad_count, rgba);
   return rgba[3];
}

void
merge_fragments(const struct fragments *p)
{
   const struct draw *draw = p->draw;
   const struct depth_state *d = &draw->depth;
   const uint32_t(*depth)[MAX_LANES] = p->exports[EXPORT_MRTZ];
   const bool packed = d->export_format == Z_FORMAT_UINT16_ABGR;
   uint8_t written[MAX_LANES] = {0};
   struct depth_ports ports = DEPTH_PORTS;
   format_rows rgba;
   const uint32_t *alphas = d->alpha_to_mask ? coverage_alphas(p, rgba) : NULL;

   if (d->early && !draw->color.count)
      return;

   const uint64_t lanes = BITFIELD64_MASK(4 * p->quad_count);

   for (size_t n = 0; n < p->quad_count; n++)
      memcpy(&written[4 * n], p->quads[n].alive, 4);
   u_foreach_bit64 (lane, lanes & ~p->valid)
      written[lane] = 0;
   u_foreach_bit64 (lane, d->exports_mask ? lanes : 0)
      written[lane] &= depth[packed ? 1 : 2][lane];
   u_foreach_bit64 (lane, alphas ? lanes : 0) {
      const unsigned count = draw->raster.samples;
      written[lane] &= BITFIELD_MASK(to_integer(uif(alphas[lane]) * (float)count + 0.5f, 0, count));
   }

   for (size_t n = 0; !d->early && depth_has_work(d) && n < p->quad_count; n++) {
      const struct quad *q = &p->quads[n];
      struct depth_override exported[4];

      for (size_t i = 0, lane = 4 * n; i < 4; i++, lane++) {
         exported[i].z = uif(depth[0][lane]);
         exported[i].stencil = packed ? depth[0][lane] >> 16 : depth[1][lane];
      }
      depth_test(&ports, draw, &p->gradients[q->primitive], q, &written[4 * n], exported);
   }
   color_write(p, written);
}
