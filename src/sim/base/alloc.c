/* SPDX-License-Identifier: MIT */

#include "base/alloc.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "util/u_math.h"

#include "base/stop.h"

#define HUGE_PAGE ((size_t)2 << 20)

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

void *
sim_alloc_lasting(size_t size)
{
   static uint8_t *next;
   static size_t left;

   size = align64(size, 64);
   if (size > left) {
      left = align64(size, HUGE_PAGE);
      next = sim_alloc(left + HUGE_PAGE);
      next += -(uintptr_t)next % HUGE_PAGE;
      madvise(next, left, MADV_HUGEPAGE);
   }
   next += size;
   left -= size;
   return next - size;
}
