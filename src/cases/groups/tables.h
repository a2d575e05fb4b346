/* SPDX-License-Identifier: MIT */

/* The cases by subject. Each table ends with an empty entry. */

#ifndef TABLES_H
#define TABLES_H

#include "cases/framework/case.h"

extern const struct test_case order_cases[], memory_cases[], raster_cases[], compiler_cases[],
   intel_cases[], stage_cases[], compressed_cases[];

/* Not in the catalogue, since no extension promises it. */
extern const struct test_case helper_load_case;

#endif
