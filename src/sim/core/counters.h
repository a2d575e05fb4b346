/* SPDX-License-Identifier: MIT */

/* The figures of a run. */

#ifndef SIM_REPORT_H
#define SIM_REPORT_H

#include <stdio.h>

#include "wave.h"

/* The ordered figures cover overlapped waves, from the end of their wait to their release. */
struct shader_stats {
   enum stage stage;
   uint64_t hash;
   uint64_t cycles; /* from launch to end, summed over waves */
   uint64_t waves, overlapped_waves;
   uint64_t ordered_cycles, section_instructions, section_memory_waits;
};

/* Shaders with the same code share their figures. */
struct shader_stats *report_shader(enum stage stage, uint64_t entry, bool wave64);
const char *report_stage_name(enum stage stage);

/* Adds to the hash of all command buffers. */
void report_commands(const uint32_t *dwords, unsigned count);

void report_write(FILE *file, uint64_t seed);

#endif
