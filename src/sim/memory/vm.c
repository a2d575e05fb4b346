/* SPDX-License-Identifier: MIT */

#include "memory/vm.h"

#include <inttypes.h>
#include <string.h>

#include "base/alloc.h"
#include "base/stop.h"

#define TLB_ENTRIES 4096

struct mapping {
   uint64_t start, end;
   uint8_t *host;
};

static struct mapping *mappings;
static unsigned mapping_count;

static struct {
   uint64_t page;
   uint8_t *host;
} tlb[TLB_ENTRIES];
static bool tlb_used;

static void
add(struct mapping mapping)
{
   mappings = sim_realloc(mappings, (mapping_count + 1) * sizeof(*mappings));
   mappings[mapping_count++] = mapping;
}

static void
flush_tlb(void)
{
   if (tlb_used)
      memset(tlb, 0, sizeof(tlb));
   tlb_used = false;
}

void
vm_unmap(uint64_t va, uint64_t size)
{
   const uint64_t start = va & VM_ADDRESS_MASK, end = start + size;

   for (unsigned i = mapping_count; i-- > 0;) {
      const struct mapping old = mappings[i];
      if (old.end <= start || old.start >= end)
         continue;

      mappings[i] = mappings[--mapping_count];
      if (old.start < start)
         add((struct mapping){old.start, start, old.host});
      if (old.end > end)
         add((struct mapping){end, old.end, old.host + (end - old.start)});
      flush_tlb();
   }
}

void
vm_unmap_host(const void *host, uint64_t size)
{
   for (unsigned i = mapping_count; i-- > 0;) {
      if ((uintptr_t)mappings[i].host - (uintptr_t)host < size) {
         mappings[i] = mappings[--mapping_count];
         flush_tlb();
      }
   }
}

void
vm_map(uint64_t va, uint64_t size, void *host)
{
   va &= VM_ADDRESS_MASK;
   vm_unmap(va, size);
   add((struct mapping){va, va + size, host});
}

static uint8_t *
walk(uint64_t va)
{
   for (unsigned i = 0; i < mapping_count; i++) {
      if (va >= mappings[i].start && va < mappings[i].end)
         return mappings[i].host + (va - mappings[i].start);
   }
   return NULL;
}

uint8_t *
vm_lookup(uint64_t va)
{
   const uint64_t page = (va & VM_ADDRESS_MASK) / VM_PAGE_SIZE;
   const unsigned slot = (page ^ (page >> 12)) % TLB_ENTRIES;

   if (tlb[slot].page != page || !tlb[slot].host) {
      tlb[slot].page = page;
      tlb[slot].host = walk(page * VM_PAGE_SIZE);
      tlb_used = true;
   }
   return tlb[slot].host ? tlb[slot].host + va % VM_PAGE_SIZE : NULL;
}

uint8_t *
vm_pointer(uint64_t va)
{
   uint8_t *host = vm_lookup(va);
   if (!host)
      stop_fault("PAGE-FAULT", "nothing is mapped at address 0x%" PRIx64, va);
   return host;
}

void
vm_read(uint64_t va, void *data, size_t size)
{
   for (size_t done = 0, part; done < size; done += part) {
      part = MIN2(size - done, VM_PAGE_SIZE - (va + done) % VM_PAGE_SIZE);
      memcpy((uint8_t *)data + done, vm_pointer(va + done), part);
   }
}

void
vm_write(uint64_t va, const void *data, size_t size)
{
   for (size_t done = 0, part; done < size; done += part) {
      part = MIN2(size - done, VM_PAGE_SIZE - (va + done) % VM_PAGE_SIZE);
      memcpy(vm_pointer(va + done), (const uint8_t *)data + done, part);
   }
}
