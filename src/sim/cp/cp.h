/* SPDX-License-Identifier: MIT */

/* The command processor: executes PM4 command buffers. */

#ifndef SIM_CP_H
#define SIM_CP_H

#include "regs.h"

/* Runs one command buffer. Its draws and dispatches may still be in flight afterwards. */
void cp_execute(enum reg_queue queue, uint64_t address, uint32_t dwords);

/* What the kernel does between submissions: waits for the chip and invalidates its caches. */
void cp_end_submission(void);

/* A packet without its header. Reading past its end stops the run. */
struct packet {
   unsigned opcode, count;
   const uint32_t *body;
};

uint32_t packet_word(const struct packet *p, unsigned index);
uint64_t packet_address(const struct packet *p, unsigned index); /* two words */

void cp_wait_idle(void);
void cp_skip(unsigned dwords);
void cp_set_predicate(bool draw);
void cp_write_register(uint32_t dword, uint32_t value);
void cp_execute_packets(const uint32_t *dwords, unsigned count);

typedef void packet_handler(const struct packet *p);

/* cp_registers.c */
packet_handler cp_set_registers, cp_set_register_pairs, cp_set_register_pairs_packed,
   cp_load_registers, cp_load_registers_indexed, cp_modify_context_register, cp_context_control,
   cp_clear_state;

/* cp_work.c */
packet_handler cp_set_base, cp_index_base, cp_index_buffer_size, cp_index_type, cp_num_instances,
   cp_draw_auto, cp_draw_index, cp_draw_index_offset, cp_draw_indirect, cp_dispatch,
   cp_dispatch_indirect;

/* cp_memory.c */
packet_handler cp_write_data, cp_copy_data, cp_dma_data, cp_set_predication, cp_cond_exec;

/* cp_sync.c */
packet_handler cp_event_write, cp_event_write_zpass, cp_release_mem, cp_acquire_mem,
   cp_wait_reg_mem;

#endif
