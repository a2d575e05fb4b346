/* SPDX-License-Identifier: MIT */

#include "surface/texel.h"

#include <string.h>

#include "memory/cache.h"
#include "memory/vm.h"

void
texel_load(const struct texel_port *port, uint64_t address, void *texel, unsigned bytes)
{
   if (port->unit == TEXEL_SHADER)
      cache_read(port->compute_unit, CACHE_VECTOR, port->bypass, address, texel, bytes);
   else
      memcpy(texel, vm_pointer(address), bytes);
}

void
texel_store(const struct texel_port *port, uint64_t address, const void *texel, unsigned bytes)
{
   if (port->unit == TEXEL_SHADER)
      cache_write(port->compute_unit, address, texel, bytes);
   else
      memcpy(vm_pointer(address), texel, bytes);
}
