/* SPDX-License-Identifier: MIT */

/* Packets that move data, or decide by it. All act on L2, at once. */

#ifndef SIM_CP_MEMORY_H
#define SIM_CP_MEMORY_H

#include "cp/packet.h"

packet_handler cp_write_data, cp_copy_data, cp_dma_data, cp_set_predication, cp_cond_exec;

#endif
