/* SPDX-License-Identifier: MIT */

#include "surface/addrlib.h"

#include <stdlib.h>

#include "common/amdgpu_devices.h"

#include "base/alloc.h"
#include "base/stop.h"
#include "chip/chip.h"

#define GB_ADDR_CONFIG_DWORD 0x263e
#define ENGINE_ARCTIC_ISLAND 0xd

void
addrlib_assertion(const char *text)
{
   stop_fault("BAD-SURFACE", "a descriptor or render target describes no valid surface (%s)", text);
}

NORETURN void addrlib_trap(void) __asm__("__wrap_raise");

void
addrlib_trap(void)
{
   addrlib_assertion("addrlib rejects its parameters");
}

static void *ADDR_API
addrlib_alloc(const ADDR_ALLOCSYSMEM_INPUT *input)
{
   return sim_alloc(input->sizeInBytes);
}

static ADDR_E_RETURNCODE ADDR_API
addrlib_free(const ADDR_FREESYSMEM_INPUT *input)
{
   free(input->pVirtAddr);
   return ADDR_OK;
}

ADDR_HANDLE
addrlib(void)
{
   static ADDR_CREATE_OUTPUT output = {.size = sizeof(output)};
   if (output.hLib)
      return output.hLib;

   ADDR_CREATE_INPUT input = {
      .size = sizeof(input),
      .chipEngine = ENGINE_ARCTIC_ISLAND,
      .chipFamily = chip.device->dev.family,
      .chipRevision = chip.device->dev.external_rev,
      .callbacks = {.allocSysMem = addrlib_alloc, .freeSysMem = addrlib_free},
   };
   for (size_t i = 0; i < chip.device->mmr_reg_count; i++) {
      if (chip.device->mmr_regs[3 * i] == GB_ADDR_CONFIG_DWORD)
         input.regValue.gbAddrConfig = chip.device->mmr_regs[3 * i + 2];
   }
   if (AddrCreate(&input, &output) != ADDR_OK)
      stop_unsupported("the tiling of %s", chip.name);
   return output.hLib;
}
