/* SPDX-License-Identifier: MIT */

/* Walks command buffers and hands each packet to its handler. */

#include "cp.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/sid.h"

#include "budget.h"
#include "cache.h"
#include "code.h"
#include "compute.h"
#include "draw.h"
#include "report.h"
#include "stop.h"

#define MAX_PACKET_DWORDS 0x4001
#define MAX_PACKETS (1u << 24) /* in a submission; more means that its buffers form a loop */
#define IB_CHAIN (1u << 20)

struct buffer {
   uint64_t address;
   uint32_t left;
};

/* The kernel's buffer, and one that it has called. */
static struct buffer stack[2];
static unsigned depth;
static uint32_t packets_run;
static bool predicate = true;
static const struct packet *current;

static void
ignore(const struct packet *p)
{
}

static void
indirect_buffer(const struct packet *p)
{
   const struct buffer next = {packet_address(p, 0) & ~3ull, packet_word(p, 2) & 0xfffff};

   depth += !(packet_word(p, 2) & IB_CHAIN);
   if (depth > ARRAY_SIZE(stack))
      stop_fault("BAD-PACKET", "command buffers nest more than two deep");
   stack[depth - 1] = next;
}

#define PACKET(name, handler) [PKT3_##name] = {#name, handler}
static const struct {
   const char *name;
   packet_handler *handler;
} packets[256] = {
   PACKET(NOP, ignore),
   PACKET(PFP_SYNC_ME, ignore), /* the model has one engine */
   PACKET(PRIME_UTCL2, ignore),
   PACKET(UPDATE_DB_SUMMARIZER_TIMEOUT, ignore),
   PACKET(INDIRECT_BUFFER, indirect_buffer),

   PACKET(SET_CONFIG_REG, cp_set_registers),
   PACKET(SET_CONTEXT_REG, cp_set_registers),
   PACKET(SET_SH_REG, cp_set_registers),
   PACKET(SET_SH_REG_INDEX, cp_set_registers),
   PACKET(SET_UCONFIG_REG, cp_set_registers),
   PACKET(SET_UCONFIG_REG_INDEX, cp_set_registers),
   PACKET(SET_CONTEXT_REG_PAIRS, cp_set_register_pairs),
   PACKET(SET_SH_REG_PAIRS, cp_set_register_pairs),
   PACKET(SET_UCONFIG_REG_PAIRS, cp_set_register_pairs),
   PACKET(SET_CONTEXT_REG_PAIRS_PACKED, cp_set_register_pairs_packed),
   PACKET(SET_SH_REG_PAIRS_PACKED, cp_set_register_pairs_packed),
   PACKET(SET_SH_REG_PAIRS_PACKED_N, cp_set_register_pairs_packed),
   PACKET(LOAD_CONTEXT_REG, cp_load_registers),
   PACKET(LOAD_SH_REG, cp_load_registers),
   PACKET(LOAD_UCONFIG_REG, cp_load_registers),
   PACKET(LOAD_CONTEXT_REG_INDEX, cp_load_registers_indexed),
   PACKET(LOAD_SH_REG_INDEX, cp_load_registers_indexed),
   PACKET(CONTEXT_REG_RMW, cp_modify_context_register),
   PACKET(CONTEXT_CONTROL, cp_context_control),
   PACKET(CLEAR_STATE, cp_clear_state),

   PACKET(SET_BASE, cp_set_base),
   PACKET(INDEX_BASE, cp_index_base),
   PACKET(INDEX_BUFFER_SIZE, cp_index_buffer_size),
   PACKET(INDEX_TYPE, cp_index_type),
   PACKET(NUM_INSTANCES, cp_num_instances),
   PACKET(DRAW_INDEX_AUTO, cp_draw_auto),
   PACKET(DRAW_INDEX_2, cp_draw_index),
   PACKET(DRAW_INDEX_OFFSET_2, cp_draw_index_offset),
   PACKET(DRAW_INDIRECT, cp_draw_indirect),
   PACKET(DRAW_INDEX_INDIRECT, cp_draw_indirect),
   PACKET(DRAW_INDIRECT_MULTI, cp_draw_indirect),
   PACKET(DRAW_INDEX_INDIRECT_MULTI, cp_draw_indirect),
   PACKET(DISPATCH_DIRECT, cp_dispatch),
   PACKET(DISPATCH_DIRECT_INTERLEAVED, cp_dispatch),
   PACKET(DISPATCH_INDIRECT, cp_dispatch_indirect),
   PACKET(DISPATCH_INDIRECT_INTERLEAVED, cp_dispatch_indirect),

   PACKET(WRITE_DATA, cp_write_data),
   PACKET(COPY_DATA, cp_copy_data),
   PACKET(DMA_DATA, cp_dma_data),
   PACKET(SET_PREDICATION, cp_set_predication),
   PACKET(COND_EXEC, cp_cond_exec),

   PACKET(EVENT_WRITE, cp_event_write),
   PACKET(EVENT_WRITE_ZPASS, cp_event_write_zpass),
   PACKET(RELEASE_MEM, cp_release_mem),
   PACKET(ACQUIRE_MEM, cp_acquire_mem),
   PACKET(WAIT_REG_MEM, cp_wait_reg_mem),

   PACKET(ATOMIC_MEM, NULL),
   PACKET(STRMOUT_BUFFER_UPDATE, NULL),
   PACKET(DISPATCH_MESH_DIRECT, NULL),
   PACKET(DISPATCH_MESH_INDIRECT_MULTI, NULL),
};

static const char *
name_of(const struct packet *p)
{
   return packets[p->opcode].name ? packets[p->opcode].name : "unknown";
}

static void
describe_packet(void)
{
   fprintf(stderr, "  in packet 0x%02x (%s):", current->opcode, name_of(current));
   for (unsigned i = 0; i < MIN2(current->count, 8); i++)
      fprintf(stderr, " %08x", current->body[i]);
   fputs(current->count > 8 ? " ...\n" : "\n", stderr);
}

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

static unsigned
body_size(uint32_t header)
{
   if (header == PKT3_NOP_PAD || PKT_TYPE_G(header) == 2)
      return 0;
   if (PKT_TYPE_G(header) != 3)
      stop_fault("BAD-PACKET", "0x%08x is no packet header", header);
   return PKT_COUNT_G(header) + 1;
}

void
cp_execute_packets(const uint32_t *dwords, unsigned count)
{
   for (unsigned at = 0; at < count; at += 1 + body_size(dwords[at])) {
      const struct packet p = {PKT3_IT_OPCODE_G(dwords[at]), body_size(dwords[at]),
                               &dwords[at + 1]};
      const struct packet *const outer = current;

      if (!p.count || (dwords[at] & PKT3_PREDICATE(1) && !predicate))
         continue;

      current = &p;
      stop_describe = describe_packet;
      if (!packets[p.opcode].handler)
         stop_unsupported("packet 0x%02x (%s)", p.opcode, name_of(&p));
      packets[p.opcode].handler(&p);
      current = outer;
      stop_describe = outer ? describe_packet : NULL;
   }
}

void
cp_skip(unsigned dwords)
{
   struct buffer *b = &stack[depth - 1];

   if (dwords > b->left)
      stop_fault("BAD-PACKET", "a packet runs %u words past the end of its command buffer",
                 dwords - b->left);
   b->address += 4ull * dwords;
   b->left -= dwords;
}

void
cp_set_predicate(bool draw)
{
   predicate = draw;
}

void
cp_execute(enum reg_queue queue, uint64_t address, uint32_t dwords)
{
   static uint32_t packet[MAX_PACKET_DWORDS];

   regs_select_queue(queue);
   stack[0] = (struct buffer){address, dwords};

   for (depth = 1; depth;) {
      const struct buffer b = stack[depth - 1];
      if (!b.left) {
         depth--;
         continue;
      }
      if (++packets_run > MAX_PACKETS)
         stop_fault("HANG", "the command buffers of a submission never end");

      const unsigned size = 1 + body_size(vm_read32(b.address));
      budget_spend(size);
      cp_skip(size);
      vm_read(b.address, packet, 4ull * size);

      /* Padding has no defined contents. */
      report_commands(packet, PKT3_IT_OPCODE_G(packet[0]) == PKT3_NOP ? 1 : size);
      cp_execute_packets(packet, size);
   }
}

void
cp_wait_idle(void)
{
   draw_finish_all();
   compute_finish_all();
}

void
cp_end_submission(void)
{
   cp_wait_idle();
   cache_invalidate(CACHE_ALL);
   code_invalidate();
   packets_run = 0;
   budget_renew();
   predicate = true;
}
