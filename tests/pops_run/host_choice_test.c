/* SPDX-License-Identifier: MIT */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/run/host_gpus.h"

#define INTEL(display) RUN_GPU_NOT_AMD, display, 0x8086, 0x46a6, "pci-0000_00_02_0"
#define POLARIS(display) RUN_GPU_TOO_OLD, display, 0x1002, 0x67df, "pci-0000_01_00_0"
#define NAVI(display) RUN_GPU_HAS_POPS, display, 0x1002, 0x73bf, "pci-0000_03_00_0"

static const struct {
   const char *name;
   unsigned count;
   struct run_gpu gpus[3];
   const char *dri_prime;
   const char *warning; /* how it ends */
} cases[] = {
   {"one Radeon", 1, {{NAVI(true)}}, NULL, NULL},
   {"one Radeon, headless", 1, {{NAVI(false)}}, NULL, NULL},
   {"one Radeon, no second GPU to pick", 1, {{NAVI(true)}}, "1", NULL},
   {"one old Radeon", 1, {{POLARIS(true)}}, NULL, "GFX9 (Vega) or newer"},
   {"Radeon drives the display", 2, {{INTEL(false)}, {NAVI(true)}}, NULL, NULL},
   {"offloaded from the Radeon",
    2,
    {{INTEL(false)}, {NAVI(true)}},
    "1",
    "DRI_PRIME=pci-0000_03_00_0"},
   {"laptop", 2, {{INTEL(true)}, {NAVI(false)}}, NULL, "DRI_PRIME=pci-0000_03_00_0"},
   {"laptop, 0", 2, {{INTEL(true)}, {NAVI(false)}}, "0", "DRI_PRIME=pci-0000_03_00_0"},
   {"laptop, by number", 2, {{INTEL(true)}, {NAVI(false)}}, "1", NULL},
   {"laptop, by tag", 2, {{INTEL(true)}, {NAVI(false)}}, "pci-0000_03_00_0", NULL},
   {"laptop, by ids", 2, {{INTEL(true)}, {NAVI(false)}}, "1002:73BF!", NULL},
   {"three, the old one",
    3,
    {{INTEL(true)}, {POLARIS(false)}, {NAVI(false)}},
    "1",
    "pci-0000_03_00_0"},
   {"three, the new one", 3, {{INTEL(true)}, {POLARIS(false)}, {NAVI(false)}}, "2", NULL},
};

static bool
ends_with(const char *text, const char *end)
{
   return strlen(text) >= strlen(end) && !strcmp(text + strlen(text) - strlen(end), end);
}

int
main(void)
{
   int status = EXIT_SUCCESS;

   for (unsigned i = 0; i < sizeof(cases) / sizeof(cases[0]); i++) {
      char *warning = run_gpu_warning(cases[i].gpus, cases[i].count, cases[i].dri_prime);

      if (cases[i].warning ? !warning || !ends_with(warning, cases[i].warning) : warning != NULL) {
         printf("%s: got %s\n", cases[i].name, warning ? warning : "no warning");
         status = EXIT_FAILURE;
      }
      free(warning);
   }
   return status;
}
