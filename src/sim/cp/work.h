/* SPDX-License-Identifier: MIT */

/* Draw and dispatch packets. */

#ifndef SIM_CP_WORK_H
#define SIM_CP_WORK_H

#include "cp/packet.h"

packet_handler cp_set_base, cp_index_base, cp_index_buffer_size, cp_index_type, cp_num_instances,
   cp_draw_auto, cp_draw_index, cp_draw_index_offset, cp_draw_indirect, cp_dispatch,
   cp_dispatch_indirect;

#endif
