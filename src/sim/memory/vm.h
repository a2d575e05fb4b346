/* SPDX-License-Identifier: MIT */

/* The GPU's virtual address space. What it holds is what the L2 cache holds. */

#ifndef SIM_MEMORY_VM_H
#define SIM_MEMORY_VM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VM_PAGE_SIZE 4096u
#define VM_ADDRESS_MASK ((1ull << 48) - 1)

struct vm_space {
   struct vm_mapping *mappings;
   unsigned count;
};

/* Addresses and sizes are multiples of the page size. Mapping replaces what was there.
 * `listed_until` holds the last submission that may use it; NULL lets all do so.
 * `compressed` is the D bit of GFX12's page tables. */
void vm_map(struct vm_space *space, uint64_t va, uint64_t size, void *host,
            const uint64_t *listed_until, bool compressed);
void vm_unmap(struct vm_space *space, uint64_t va, uint64_t size);
void vm_unmap_host(struct vm_space *space, const void *host, uint64_t size);
void vm_move_host(struct vm_space *space, const void *host, uint64_t size, void *new_host);

/* The space that the GPU works in, and the number of the submission that it works on. */
void vm_select(struct vm_space *space, uint64_t submission);
struct vm_space *vm_selected(void);

/* The host address of one byte, valid to the end of its page; NULL if unmapped. */
uint8_t *vm_lookup(uint64_t va);

/* The mapping that holds an address, if one does. */
void vm_extent(uint64_t va, uint64_t *start, uint64_t *end);

bool vm_is_compressed(uint64_t va);

/* These stop the run on an unmapped address. */
uint8_t *vm_pointer(uint64_t va);
void vm_read(uint64_t va, void *data, size_t size);
void vm_write(uint64_t va, const void *data, size_t size);

static inline uint32_t
vm_read32(uint64_t va)
{
   uint32_t value;
   vm_read(va, &value, sizeof(value));
   return value;
}

static inline uint64_t
vm_read64(uint64_t va)
{
   uint64_t value;
   vm_read(va, &value, sizeof(value));
   return value;
}

static inline uint64_t
make_u64(uint32_t low, uint32_t high)
{
   return (uint64_t)high << 32 | low;
}

#endif
