/* SPDX-License-Identifier: MIT */

/* The races of all processes of a run, in a file that they share with pops-run. Its first line has
 * the numbers of races and of warnings, its second both as JSON, and the rest both as text.
 */

#ifndef SIM_KERNEL_RACE_REPORT_H
#define SIM_KERNEL_RACE_REPORT_H

#include <json.h>

/* Turns the checker on if there is a path. */
void race_report_init(const char *path);

/* Adds what this process has found since the last call. A report, if given, gets all. */
void race_report_update(json_object *report);

#endif
