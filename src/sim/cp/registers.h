/* SPDX-License-Identifier: MIT */

/* Packets that write registers, and register shadowing. */

#ifndef SIM_CP_REGISTERS_H
#define SIM_CP_REGISTERS_H

#include "cp/packet.h"

packet_handler cp_set_registers, cp_set_register_pairs, cp_set_register_pairs_packed,
   cp_load_registers, cp_load_registers_indexed, cp_modify_context_register, cp_context_control,
   cp_clear_state;

/* Only of those that the hardware itself changes, as far as the model does. */
uint32_t cp_read_register(uint32_t dword);

void cp_write_register(uint32_t dword, uint32_t value);

#endif
