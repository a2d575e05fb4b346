/* SPDX-License-Identifier: MIT */

#include "cp/work.h"

#include "common/sid.h"

#include "base/budget.h"
#include "base/stop.h"
#include "chip/regs.h"
#include "cp/dispatch.h"
#include "cp/registers.h"
#include "geometry/assembly.h"
#include "memory/vm.h"
#include "race/shadow.h"

#define BASE_INDIRECT 1
#define INITIATOR_OPAQUE (1u << 6)
#define MULTI_COUNT_ENABLE (1u << 30)
#define MULTI_INDEX_ENABLE (1u << 31)

static uint64_t indirect_base, index_base;
static uint32_t index_buffer_size, instances = 1;

void
cp_set_base(const struct packet *p)
{
   if ((packet_word(p, 0) & 15) != BASE_INDIRECT)
      stop_unsupported("SET_BASE of base %u", packet_word(p, 0) & 15);
   indirect_base = packet_address(p, 1);
}

void
cp_index_base(const struct packet *p)
{
   index_base = packet_address(p, 0);
}

void
cp_index_buffer_size(const struct packet *p)
{
   index_buffer_size = packet_word(p, 0);
}

void
cp_index_type(const struct packet *p)
{
   *REG_ARRAY(VGT_INDEX_TYPE) = packet_word(p, 0);
}

void
cp_num_instances(const struct packet *p)
{
   instances = MAX2(packet_word(p, 0), 1);
}

static void
draw_indexed(uint64_t base, uint32_t available, uint32_t first, uint32_t count, uint32_t copies)
{
   const unsigned size = (unsigned[]){2, 4, 1, 1}[FIELD(VGT_INDEX_TYPE, INDEX_TYPE)];
   draw_issue(&(struct draw_call){count, copies, size, base + (uint64_t)first * size,
                                  MAX2(available, first) - first});
}

void
cp_draw_auto(const struct packet *p)
{
   uint32_t count = packet_word(p, 0);

   /* As many vertices as transform feedback has written. */
   if (packet_word(p, 1) & INITIATOR_OPAQUE) {
      const uint32_t stride = FIELD(VGT_STRMOUT_DRAW_OPAQUE_VERTEX_STRIDE, VERTEX_STRIDE);
      const uint32_t filled = REG(VGT_STRMOUT_DRAW_OPAQUE_BUFFER_FILLED_SIZE);

      count = stride ? (filled - MIN2(REG(VGT_STRMOUT_DRAW_OPAQUE_OFFSET), filled)) / stride : 0;
   }
   draw_issue(&(struct draw_call){count, instances});
}

void
cp_draw_index(const struct packet *p)
{
   draw_indexed(packet_address(p, 1), packet_word(p, 0), 0, packet_word(p, 3), instances);
}

void
cp_draw_index_offset(const struct packet *p)
{
   draw_indexed(index_base, packet_word(p, 0), packet_word(p, 1), packet_word(p, 2), instances);
}

/* Indirect draws pass their bases to the shader in user data registers; 0 names none. */
static void
set_user_data(uint32_t location, uint32_t value)
{
   if (location & 0xffff)
      cp_write_register(SI_SH_REG_OFFSET / 4 + (location & 0xffff), value);
}

static void
read_arguments(uint64_t address, uint32_t *arguments, size_t size)
{
   race_touch_by_packet(RACE_LOAD, address, size);
   vm_read(address, arguments, size);
}

void
cp_draw_indirect(const struct packet *p)
{
   const bool indexed =
      p->opcode == PKT3_DRAW_INDEX_INDIRECT || p->opcode == PKT3_DRAW_INDEX_INDIRECT_MULTI;
   const bool multi =
      p->opcode == PKT3_DRAW_INDIRECT_MULTI || p->opcode == PKT3_DRAW_INDEX_INDIRECT_MULTI;
   const uint32_t control = multi ? packet_word(p, 3) : 0, stride = multi ? packet_word(p, 7) : 0;
   uint32_t count = multi ? packet_word(p, 4) : 1;

   if (control & MULTI_COUNT_ENABLE)
      count = MIN2(count, vm_read32(packet_address(p, 5)));
   budget_spend(count);

   for (uint32_t i = 0; i < count; i++) {
      /* count, instances, first, [base vertex,] base instance */
      uint32_t args[5];
      read_arguments(indirect_base + packet_word(p, 0) + (uint64_t)i * stride, args,
                     indexed ? 20 : 16);

      set_user_data(packet_word(p, 1), args[2 + indexed]);
      set_user_data(packet_word(p, 2), args[3 + indexed]);
      set_user_data(control & MULTI_INDEX_ENABLE ? control : 0, i);
      if (indexed)
         draw_indexed(index_base, index_buffer_size, args[2], args[0], args[1]);
      else
         draw_issue(&(struct draw_call){args[0], args[1]});
   }
}

void
cp_dispatch(const struct packet *p)
{
   const uint32_t initiator = packet_word(p, 3);
   compute_dispatch(p->body, initiator);
}

/* The compute queue's form has an address where the graphics queue's has an offset. */
void
cp_dispatch_indirect(const struct packet *p)
{
   uint32_t end[3];
   read_arguments(p->count > 2 ? packet_address(p, 0) : indirect_base + packet_word(p, 0), end,
                  sizeof(end));
   compute_dispatch(end, p->body[p->count - 1]);
}
