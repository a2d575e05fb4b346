/* SPDX-License-Identifier: MIT */

#include "chip/chip.h"

#include <string.h>

#include "common/amdgpu_devices.h"
#include "util/macros.h"

#include "base/rng.h"
#include "chip/regs.h"

struct chip chip;

/* clang-format off */
static const struct chip chips[] = {
   /* name     LLVM       level    packers waves VGPRs missed overlap */
   {"vega10",  "gfx900",  GFX9,    2,      10,   512,  true, true},
   {"raven",   "gfx902",  GFX9,    2,      10,   512,  true, true},
   {"raven2",  "gfx909",  GFX9,    2,      10,   512},
   {"renoir",  "gfx90c",  GFX9,    2,      10,   512},
   {"navi10",  "gfx1010", GFX10,   4,      20,   1024},
   {"navi21",  "gfx1030", GFX10_3, 4,      16,   1024},
   {"vangogh", "gfx1033", GFX10_3, 4,      16,   1024},
   {"navi31",  "gfx1100", GFX11,   4,      16,   1536},
   {"phoenix", "gfx1103", GFX11,   4,      16,   1024},
   {"strix1",  "gfx1150", GFX11_5, 4,      16,   1024},
   {"gfx1201", "gfx1201", GFX12,   4,      16,   1536},
};
/* clang-format on */

bool
chip_init(const char *name, uint64_t seed)
{
   chip = (struct chip){0};
   for (unsigned i = 0; i < ARRAY_SIZE(chips); i++) {
      if (!strcmp(chips[i].name, name))
         chip = chips[i];
   }
   for (size_t i = 0; chip.name && i < num_amdgpu_devices; i++) {
      if (!strcmp(amdgpu_devices[i].name, name))
         chip.device = &amdgpu_devices[i];
   }
   if (!chip.device)
      return false;

   chip.pixel_owns_one_bit = seed & 1;
   chip.target_lines = CHIP_MAX_TARGET_LINES >> seed / 2 % 6;
   rng_state = seed;
   regs_init(chip.level);
   return true;
}
