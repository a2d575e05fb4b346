/* SPDX-License-Identifier: MIT */

#include "base/alloc.h"

#include <stdlib.h>

#include "base/stop.h"

static void *
checked(void *memory, size_t size)
{
   if (!memory)
      stop_unsupported("work that needs %zu more bytes than the host has", size);
   return memory;
}

void *
sim_alloc(size_t size)
{
   return checked(calloc(1, MAX2(size, 1)), size);
}

void *
sim_realloc(void *memory, size_t size)
{
   return checked(realloc(memory, size), size);
}
