/* SPDX-License-Identifier: MIT */

/* Cases with random shaders, and an interpreter of them for a twin. */

#ifndef RANDOM_CASE_H
#define RANDOM_CASE_H

#include "cases/framework/case.h"

/* The case that the random generator makes from *seed, which must outlive it. */
struct test_case test_case_random(const char *name, const unsigned *seed);

#endif
