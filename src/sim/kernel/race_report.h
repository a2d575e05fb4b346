/* SPDX-License-Identifier: MIT */

/* The races that have been found, as text on standard error and as JSON for the report. */

#ifndef SIM_KERNEL_RACE_REPORT_H
#define SIM_KERNEL_RACE_REPORT_H

#include <json.h>

/* Turns the checker on if there is a path. That file gets a byte for each race. */
void race_report_init(const char *tally_path);

/* Prints those that are new. */
void race_report_print(void);

/* Adds what is new since the last call to the report's `races`. */
void race_report_add(json_object *report);

#endif
