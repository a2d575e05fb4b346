/* SPDX-License-Identifier: MIT */

#include "memory/vm.h"

#include <inttypes.h>
#include <string.h>

#include "base/alloc.h"
#include "base/stop.h"

#define TLB_ENTRIES 4096

struct vm_mapping {
   uint64_t start, end;
   uint8_t *host;
   const uint64_t *listed_until;
   bool compressed;
};

static struct vm_space empty, *selected = &empty;

static struct {
   uint64_t page;
   uint8_t *host;
} tlb[TLB_ENTRIES];
static bool tlb_used;
static uint64_t current_submission;

static void
add(struct vm_space *space, struct vm_mapping mapping)
{
   space->mappings = sim_realloc(space->mappings, (space->count + 1) * sizeof(*space->mappings));
   space->mappings[space->count++] = mapping;
}

static void
flush_tlb(void)
{
   if (tlb_used)
      memset(tlb, 0, sizeof(tlb));
   tlb_used = false;
}

void
vm_unmap(struct vm_space *space, uint64_t va, uint64_t size)
{
   const uint64_t start = va & VM_ADDRESS_MASK, end = start + size;

   for (unsigned i = space->count; i-- > 0;) {
      const struct vm_mapping old = space->mappings[i];
      if (old.end <= start || old.start >= end)
         continue;

      space->mappings[i] = space->mappings[--space->count];
      if (old.start < start)
         add(space,
             (struct vm_mapping){old.start, start, old.host, old.listed_until, old.compressed});
      if (old.end > end)
         add(space, (struct vm_mapping){end, old.end, old.host + (end - old.start),
                                        old.listed_until, old.compressed});
      flush_tlb();
   }
}

void
vm_unmap_host(struct vm_space *space, const void *host, uint64_t size)
{
   for (unsigned i = space->count; i-- > 0;) {
      if ((uintptr_t)space->mappings[i].host - (uintptr_t)host < size) {
         space->mappings[i] = space->mappings[--space->count];
         flush_tlb();
      }
   }
}

void
vm_map(struct vm_space *space, uint64_t va, uint64_t size, void *host, const uint64_t *listed_until,
       bool compressed)
{
   va &= VM_ADDRESS_MASK;
   vm_unmap(space, va, size);
   add(space, (struct vm_mapping){va, va + size, host, listed_until, compressed});
}

void
vm_move_host(struct vm_space *space, const void *host, uint64_t size, void *new_host)
{
   for (unsigned i = 0; i < space->count; i++) {
      const uintptr_t offset = (uintptr_t)space->mappings[i].host - (uintptr_t)host;
      if (offset < size)
         space->mappings[i].host = (uint8_t *)new_host + offset;
   }
   flush_tlb();
}

void
vm_select(struct vm_space *space, uint64_t submission)
{
   flush_tlb();
   current_submission = submission;
   selected = space;
}

struct vm_space *
vm_selected(void)
{
   return selected;
}

static const struct vm_mapping *
find_mapping(uint64_t va)
{
   for (unsigned i = 0; i < selected->count; i++) {
      if (va >= selected->mappings[i].start && va < selected->mappings[i].end)
         return &selected->mappings[i];
   }
   return NULL;
}

bool
vm_is_compressed(uint64_t va)
{
   const struct vm_mapping *m = find_mapping(va & VM_ADDRESS_MASK);

   return m && m->compressed;
}

static uint8_t *
walk(uint64_t va)
{
   const struct vm_mapping *m = find_mapping(va);
   const bool resident = m && (!m->listed_until || *m->listed_until >= current_submission);

   return resident ? m->host + (va - m->start) : NULL;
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
   if (!host && find_mapping(va & VM_ADDRESS_MASK))
      stop_fault("PAGE-FAULT", "the buffer at 0x%" PRIx64 " is not in the submission's list", va);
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

void
vm_extent(uint64_t va, uint64_t *start, uint64_t *end)
{
   va &= VM_ADDRESS_MASK;
   for (unsigned i = 0; i < selected->count; i++) {
      if (va >= selected->mappings[i].start && va < selected->mappings[i].end) {
         *start = selected->mappings[i].start;
         *end = selected->mappings[i].end;
      }
   }
}
