/* SPDX-License-Identifier: MIT */

/* The figures of a run, as JSON. Each process adds its own to the file after every submission,
 * since it may end without notice and no parent is there to collect them.
 */

#ifndef SIM_KERNEL_REPORT_H
#define SIM_KERNEL_REPORT_H

#include <stdint.h>

/* Without a path, the rest does nothing. */
void report_init(const char *path, uint64_t seed);

/* This process uses the GPU. Shells and others around the program do not. */
void report_join(void);
void report_update(void);
void report_finish(void);
void report_after_fork(void);

#endif
