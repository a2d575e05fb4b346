/* SPDX-License-Identifier: MIT */

#include "surface/cmask.h"

#include "base/budget.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "memory/vm.h"
#include "surface/texel.h"

/* Two tiles to a byte. */
enum {
   CLEARED = 0x00,
   EXPANDED = 0xff
};

void
cmask_expand(const struct surface *s, const struct surface_shape *shape, uint64_t cmask,
             const uint32_t color[4])
{
   if (chip.level != GFX9 || shape->samples > 1 || shape->levels > 1 || shape->is_3d ||
       !shape->swizzle_mode)
      stop_unsupported("CMASK beyond GFX9's tiled 2D targets with one sample and one level");
   if (*vm_pointer(cmask) == EXPANDED)
      return;

   for (uint64_t i = 0, size = surface_cmask_size(shape); i < size; i++) {
      uint8_t *tiles = vm_pointer(cmask + i);
      if (*tiles != CLEARED)
         stop_unsupported("a CMASK that is only partly cleared");
      *tiles = EXPANDED;
   }

   for (uint32_t row = 0; row < s->height * s->slices; row++) {
      budget_spend(s->width / 16);
      for (uint32_t x = 0; x < s->width; x++)
         texel_store(&(struct texel_port){TEXEL_COLOR},
                     surface_address(s, x, row % s->height, row / s->height, 0), color,
                     shape->bytes);
   }
}
