/* SPDX-License-Identifier: MIT */

/* The figures of a run. */

#ifndef SIM_CORE_COUNTERS_H
#define SIM_CORE_COUNTERS_H

#include "core/wave.h"

/* The ordered figures cover overlapped waves, from the end of their wait to their release. */
struct shader_stats {
   enum stage stage;
   uint64_t hash;
   bool paths_checked;
   uint64_t cycles; /* from launch to end, summed over waves */
   uint64_t waves, overlapped_waves;
   uint64_t ordered_cycles, section_instructions, section_memory_waits;
};

/* Shaders with the same code share their figures. */
struct shader_stats *counters_of_shader(enum stage stage, uint64_t entry, bool wave64);
const char *stage_name(enum stage stage);

/* Adds to the hash of all command buffers. */
void counters_hash_commands(const uint32_t *dwords, unsigned count);

uint64_t counters_stream_hash(void);

/* Those that have vertices, and POPS on. */
extern uint64_t counters_ordered_draws;

/* In the order of their first use; NULL after the last. */
const struct shader_stats *counters_shader_at(unsigned index);

/* From the end of the frame before to the end of the submission that ends this one. */
struct frame_counts {
   uint64_t cycles, ordered_draws;
};

void counters_end_frame(uint64_t now);
const struct frame_counts *counters_frame_at(unsigned index);

#endif
