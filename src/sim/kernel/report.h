/* SPDX-License-Identifier: MIT */

/* The figures of a run, as JSON. */

#ifndef SIM_KERNEL_REPORT_H
#define SIM_KERNEL_REPORT_H

#include <stdbool.h>
#include <stdint.h>

/* Returns false, with errno set, if the file cannot be written. */
bool report_write(const char *path, uint64_t seed);

#endif
