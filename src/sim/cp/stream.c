/* SPDX-License-Identifier: MIT */

#include "cp/stream.h"

#include "base/budget.h"
#include "base/stop.h"
#include "memory/vm.h"

#define IB_CHAIN (1u << 20)

struct buffer {
   uint64_t address;
   uint32_t left;
};

/* The kernel's buffer, and one that it has called. */
static struct buffer stack[2];
static unsigned depth;

bool stream_predicate = true;

void
stream_start(uint64_t address, uint32_t dwords)
{
   stack[0] = (struct buffer){address, dwords};
   depth = 1;
}

void
stream_skip(unsigned dwords)
{
   struct buffer *b = &stack[depth - 1];

   if (dwords > b->left)
      stop_fault("BAD-PACKET", "a packet runs %u words past the end of its command buffer",
                 dwords - b->left);
   b->address += 4ull * dwords;
   b->left -= dwords;
}

unsigned
stream_read(uint32_t packet[MAX_PACKET_DWORDS])
{
   while (depth && !stack[depth - 1].left)
      depth--;
   if (!depth)
      return 0;

   const uint64_t address = stack[depth - 1].address;
   const unsigned size = 1 + packet_body_size(vm_read32(address));

   budget_spend(size);
   stream_skip(size);
   vm_read(address, packet, 4ull * size);
   return size;
}

void
stream_indirect_buffer(const struct packet *p)
{
   const struct buffer next = {packet_address(p, 0) & ~3ull, packet_word(p, 2) & 0xfffff};

   depth += !(packet_word(p, 2) & IB_CHAIN);
   if (depth > ARRAY_SIZE(stack))
      stop_fault("BAD-PACKET", "command buffers nest more than two deep");
   stack[depth - 1] = next;
}
