/* SPDX-License-Identifier: MIT */

#include "cp/packet.h"

#include "common/sid.h"

#include "base/stop.h"
#include "memory/vm.h"

uint32_t
packet_word(const struct packet *p, unsigned index)
{
   if (index >= p->count)
      stop_fault("BAD-PACKET", "the packet has %u words, but needs at least %u", p->count,
                 index + 1);
   return p->body[index];
}

uint64_t
packet_address(const struct packet *p, unsigned index)
{
   return make_u64(packet_word(p, index), packet_word(p, index + 1)) & VM_ADDRESS_MASK;
}

unsigned
packet_body_size(uint32_t header)
{
   if (header == PKT3_NOP_PAD || PKT_TYPE_G(header) == 2)
      return 0;
   if (PKT_TYPE_G(header) != 3)
      stop_fault("BAD-PACKET", "0x%08x is no packet header", header);
   return PKT_COUNT_G(header) + 1;
}
