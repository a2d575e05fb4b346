/* SPDX-License-Identifier: MIT */

#ifndef SIM_KERNEL_RACE_TEXT_H
#define SIM_KERNEL_RACE_TEXT_H

#include <json.h>
#include <stdio.h>

/* Prints an array of the report's races or warnings for a person, each under this title. */
void race_print_all(FILE *file, const char *title, json_object *races);

#endif
