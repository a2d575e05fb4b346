/* SPDX-License-Identifier: MIT */

/* The shader registers that all stages have in common. */

#ifndef SIM_CORE_SHADER_SETUP_H
#define SIM_CORE_SHADER_SETUP_H

#include "core/wave.h"

/* What the registers say about a shader. */
struct shader_setup {
   enum stage stage;
   uint64_t entry;
   unsigned lanes, vgprs;
   unsigned shared_vgprs; /* GFX10's wave64: more registers, whose two halves are one */
   unsigned float_mode;
   unsigned user_count;
   uint32_t user_data[32];
   unsigned lds_size;
   bool scratch;
   uint64_t scratch_base; /* GFX11 and later */
   unsigned scratch_size, scratch_waves;
   uint64_t border_table;
   struct shader_stats *stats;
   struct race_work *work; /* NULL unless races are checked */
};

/* Completes a setup whose stage, entry, lanes, scratch, shared_vgprs and user_count are set, from
 * the registers that all stages have. It belongs to the latest work. */
void shader_setup_finish(struct shader_setup *setup, uint32_t rsrc1, const uint32_t *user_data);

#endif
