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
   /* name                processor  set       level    DRM packers waves VGPRs the two bugs */
   {"vega10",            "gfx900",  ISA_900,  GFX9,    54, 2,      10,   512,  true, true},
   {"vega20",            "gfx906",  ISA_906,  GFX9,    54, 2,      10,   512},
   {"raven",             "gfx902",  ISA_900,  GFX9,    54, 2,      10,   512,  true, true},
   {"raven2",            "gfx909",  ISA_900,  GFX9,    54, 2,      10,   512},
   {"renoir",            "gfx90c",  ISA_900,  GFX9,    54, 2,      10,   512},
   {"navi10",            "gfx1010", ISA_1010, GFX10,   54, 4,      20,   1024},
   {"navi14",            "gfx1012", ISA_1012, GFX10,   54, 4,      20,   1024},
   {"navi21",            "gfx1030", ISA_1030, GFX10_3, 54, 4,      16,   1024},
   {"vangogh",           "gfx1033", ISA_1030, GFX10_3, 54, 4,      16,   1024},
   {"rembrandt",         "gfx1035", ISA_1030, GFX10_3, 54, 4,      16,   1024},
   {"raphael_mendocino", "gfx1036", ISA_1030, GFX10_3, 54, 4,      16,   1024},
   {"navi31",            "gfx1100", ISA_1100, GFX11,   54, 4,      16,   1536},
   {"navi33",            "gfx1102", ISA_1100, GFX11,   54, 4,      16,   1024},
   {"phoenix",           "gfx1103", ISA_1100, GFX11,   54, 4,      16,   1024},
   {"strix1",            "gfx1150", ISA_1150, GFX11_5, 56, 4,      16,   1024},
   {"gfx1201",           "gfx1201", ISA_1200, GFX12,   58, 4,      16,   1536},
};
/* clang-format on */

static const struct amdgpu_device *
find_device(const char *name)
{
   for (size_t i = 0; i < num_amdgpu_devices; i++) {
      if (!strcmp(amdgpu_devices[i].name, name))
         return &amdgpu_devices[i];
   }
   return NULL;
}

/* Mesa's table lacks it, so this is Navi 10 with the ids of a Radeon RX 5500. */
static const struct amdgpu_device *
navi14(void)
{
   static struct amdgpu_device device;

   device = *find_device("navi10");
   device.dev.device_id = 0x7340;
   device.dev.external_rev = 0x14;
   device.hw_ip_gfx.ip_discovery_version = device.hw_ip_compute.ip_discovery_version = 0xa0101;
   return &device;
}

bool
chip_init(const char *name, uint64_t seed)
{
   chip = (struct chip){0};
   for (unsigned i = 0; i < ARRAY_SIZE(chips); i++) {
      if (!strcmp(chips[i].name, name))
         chip = chips[i];
   }
   if (!chip.name)
      return false;

   chip.device = !strcmp(name, "navi14") ? navi14() : find_device(name);
   chip.pixel_owns_one_bit = seed & 1;
   chip.target_lines = CHIP_MAX_TARGET_LINES >> seed / 2 % 6;
   rng_state = seed;
   regs_init(chip.level);
   return true;
}
