/* SPDX-License-Identifier: MIT */

/* The packets of transform feedback, and the events that write counters out. */

#ifndef SIM_CP_QUERIES_H
#define SIM_CP_QUERIES_H

#include "cp/packet.h"

packet_handler cp_update_feedback_buffer;

void cp_write_occlusion_counts(uint64_t address);
void cp_write_statistics(uint64_t address);
void cp_write_stream_counts(uint64_t address, unsigned stream);

#endif
