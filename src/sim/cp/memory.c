/* SPDX-License-Identifier: MIT */

#include "cp/memory.h"

#include "common/amdgpu_devices.h"
#include "common/sid.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "core/scheduler.h"
#include "cp/registers.h"
#include "cp/stream.h"
#include "race/shadow.h"

enum {
   DMA_MEMORY = 0,
   DMA_DATA = 2,
   DMA_NOWHERE = 2,
   DMA_L2 = 3
};

static void
write_selected(unsigned select, uint64_t address, const uint32_t *data, unsigned count)
{
   if (select == COPY_DATA_REG) {
      for (unsigned i = 0; i < count; i++)
         cp_write_register((uint32_t)address + i, data[i]);
   } else if (select == COPY_DATA_DST_MEM_GRBM || select == COPY_DATA_TC_L2 ||
              select == COPY_DATA_DST_MEM) {
      vm_write(address, data, 4ull * count);
   } else {
      stop_unsupported("writes to GDS or performance counters (destination %u)", select);
   }
}

void
cp_write_data(const struct packet *p)
{
   const uint64_t address = packet_address(p, 1);

   if (p->body[0] & (1u << 16))
      stop_unsupported("WRITE_DATA to a single address");
   write_selected(p->body[0] >> 8 & 15, address, p->body + 3, p->count - 3);
}

void
cp_copy_data(const struct packet *p)
{
   const uint32_t control = packet_word(p, 0), source = control & 15;
   const unsigned count = control & COPY_DATA_COUNT_SEL ? 2 : 1;
   uint32_t data[2] = {packet_word(p, 1), packet_word(p, 2)};

   if (source == COPY_DATA_SRC_MEM || source == COPY_DATA_TC_L2)
      vm_read(packet_address(p, 1), data, 4ull * count);
   else if (source == COPY_DATA_TIMESTAMP)
      memcpy(data, &(uint64_t){sched_now()}, sizeof(data));
   else if (source == COPY_DATA_REG && count == 1)
      data[0] = cp_read_register(data[0]);
   else if (source != COPY_DATA_IMM)
      stop_unsupported("COPY_DATA from GDS or performance counters (source %u)", source);
   write_selected(control >> 8 & 15, packet_address(p, 3), data, count);
}

void
cp_dma_data(const struct packet *p)
{
   const unsigned source = packet_word(p, 0) >> 29 & 3, destination = p->body[0] >> 20 & 3;
   const uint32_t size = packet_word(p, 5) & 0x3ffffff, modes = p->body[5] >> 26 & 15;
   uint32_t chunk[1024];

   if (destination == DMA_NOWHERE)
      return; /* a prefetch */
   if ((destination != DMA_MEMORY && destination != DMA_L2) || source == 1 || modes)
      stop_unsupported("DMA with GDS or registers");

   if (source != DMA_DATA)
      race_touch_by_packet(RACE_LOAD, packet_address(p, 1), size);
   race_touch_by_packet(RACE_STORE, packet_address(p, 3), size);

   for (unsigned i = 0; i < ARRAY_SIZE(chunk); i++)
      chunk[i] = p->body[1];
   for (uint32_t done = 0; done < size; done += sizeof(chunk)) {
      const size_t part = MIN2(size - done, sizeof(chunk));
      if (source != DMA_DATA)
         vm_read(packet_address(p, 1) + done, chunk, part);
      vm_write(packet_address(p, 3) + done, chunk, part);
   }
}

static bool
any_sample_passed(uint64_t address)
{
   bool any = false;
   u_foreach_bit (backend, chip.device->dev.enabled_rb_pipes_mask)
      any |= vm_read64(address + 16ull * backend) != vm_read64(address + 16ull * backend + 8);
   return any;
}

/* From two samples of the primitives needed and written. */
static bool
feedback_overflowed(uint64_t address)
{
   uint64_t counts[4];

   vm_read(address, counts, sizeof(counts));
   return counts[2] - counts[0] != counts[3] - counts[1];
}

void
cp_set_predication(const struct packet *p)
{
   static bool visible, overflowed;
   const uint32_t control = packet_word(p, 0), operation = control >> 16 & 7;
   const uint64_t address = packet_address(p, 1);

   if (!(control & PREDICATION_CONTINUE))
      visible = overflowed = false;

   if (operation == PREDICATION_OP_ZPASS)
      visible |= any_sample_passed(address);
   else if (operation == PREDICATION_OP_BOOL64 || operation == PREDICATION_OP_BOOL32)
      visible |=
         vm_read32(address) || (operation == PREDICATION_OP_BOOL64 && vm_read32(address + 4));
   else if (operation == PREDICATION_OP_PRIMCOUNT)
      overflowed |= feedback_overflowed(address);
   else if (operation != PREDICATION_OP_CLEAR)
      stop_unsupported("predication by operation %u", operation);

   if (operation == PREDICATION_OP_PRIMCOUNT)
      visible = !overflowed;

   stream_predicate =
      operation == PREDICATION_OP_CLEAR || visible == !!(control & PREDICATION_DRAW_VISIBLE);
}

void
cp_cond_exec(const struct packet *p)
{
   if (!vm_read32(packet_address(p, 0)))
      stream_skip(packet_word(p, 3) & 0x3fff);
}
