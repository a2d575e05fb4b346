/* SPDX-License-Identifier: MIT */

/* The command buffers that are being read, and whether predicated packets run. */

#ifndef SIM_CP_STREAM_H
#define SIM_CP_STREAM_H

#include <stdbool.h>

#include "cp/packet.h"

#define MAX_PACKET_DWORDS 0x4001

void stream_start(uint64_t address, uint32_t dwords);

/* Reads the next packet with its header, and returns its size; 0 at the end. */
unsigned stream_read(uint32_t packet[MAX_PACKET_DWORDS]);
void stream_skip(unsigned dwords);
packet_handler stream_indirect_buffer;

extern bool stream_predicate;

#endif
