/* SPDX-License-Identifier: MIT */

#include "cp/cp.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/sid.h"

#include "base/budget.h"
#include "base/stop.h"
#include "core/counters.h"
#include "core/icache.h"
#include "core/scheduler.h"
#include "cp/memory.h"
#include "cp/packet.h"
#include "cp/queries.h"
#include "cp/registers.h"
#include "cp/stream.h"
#include "cp/sync.h"
#include "cp/work.h"
#include "exec/decode.h"
#include "memory/cache.h"
#include "memory/target_cache.h"
#include "race/shadow.h"
#include "surface/texture_table.h"

#define MAX_PACKETS (1u << 24) /* in a submission; more means that its buffers form a loop */

static uint32_t packets_run;
static const struct packet *current;
static bool frame_ends;

static void
ignore(const struct packet *p)
{
}

static void
read_comment(const struct packet *p)
{
   static const char frame[] = "names frame";
   const size_t size = p->count * sizeof(uint32_t);

   frame_ends |= size == sizeof(frame) && !memcmp(p->body, frame, size);
   if (race_checking)
      race_names_read((const char *)p->body, size);
}

#define PACKET(name, handler) [PKT3_##name] = {#name, handler}
static const struct {
   const char *name;
   packet_handler *handler;
} packets[256] = {
   PACKET(NOP, read_comment),
   PACKET(PFP_SYNC_ME, ignore), /* the model has one engine */
   PACKET(PRIME_UTCL2, ignore),
   PACKET(UPDATE_DB_SUMMARIZER_TIMEOUT, ignore),
   PACKET(INDIRECT_BUFFER, stream_indirect_buffer),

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
   PACKET(STRMOUT_BUFFER_UPDATE, cp_update_feedback_buffer),
   PACKET(RELEASE_MEM, cp_release_mem),
   PACKET(ACQUIRE_MEM, cp_acquire_mem),
   PACKET(WAIT_REG_MEM, cp_wait_reg_mem),

   PACKET(ATOMIC_MEM, NULL),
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

static void
execute_packet(const uint32_t *dwords, unsigned size)
{
   const struct packet p = {PKT3_IT_OPCODE_G(dwords[0]), size - 1, &dwords[1]};

   if (!p.count || (dwords[0] & PKT3_PREDICATE(1) && !stream_predicate))
      return;

   current = &p;
   stop_describe = describe_packet;
   if (!packets[p.opcode].handler)
      stop_unsupported("packet 0x%02x (%s)", p.opcode, name_of(&p));
   packets[p.opcode].handler(&p);
   stop_describe = NULL;
   current = NULL;
}

void
cp_execute(enum reg_queue queue, uint64_t address, uint32_t dwords)
{
   static uint32_t packet[MAX_PACKET_DWORDS];

   icache_decode = isa_decode;
   regs_select_queue(queue);
   stream_start(address, dwords);

   for (unsigned size; (size = stream_read(packet));) {
      if (++packets_run > MAX_PACKETS)
         stop_fault("HANG", "the command buffers of a submission never end");

      /* Padding has no defined contents. */
      counters_hash_commands(packet, PKT3_IT_OPCODE_G(packet[0]) == PKT3_NOP ? 1 : size);
      execute_packet(packet, size);
   }
}

void
cp_end_submission(void)
{
   cp_wait_idle();
   target_cache_flush(BITFIELD_MASK(TARGET_CACHE_COUNT));
   cache_invalidate(CACHE_ALL);
   race_forget_all();
   if (frame_ends)
      counters_end_frame(sched_now());
   frame_ends = false;
   texture_table_clear();
   icache_invalidate();
   packets_run = 0;
   budget_renew();
   stream_predicate = true;
}
