/* SPDX-License-Identifier: MIT */

/* The figures of a run, as JSON. Each process adds its own to the file after every submission,
 * since it may end without notice.
 */

#ifndef SIM_KERNEL_REPORT_H
#define SIM_KERNEL_REPORT_H

#include <stdint.h>

/* Either path may be NULL. The second file gets the status of a stop. */
void report_init(const char *path, const char *stops_path, uint64_t seed);

/* This process uses the GPU. Shells and others around the program do not. */
void report_join(void);
void report_update(void);
void report_finish(void);
void report_after_fork(void);

#endif
