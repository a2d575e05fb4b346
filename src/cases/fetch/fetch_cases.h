/* SPDX-License-Identifier: MIT */

/* The cases of framebuffer fetch and advanced blending. */

#ifndef FETCH_CASES_H
#define FETCH_CASES_H

#include "cases/framework/case.h"

/* It ends with an empty entry. */
extern const struct test_case fetch_cases[];

/* A setup whose targets and state follow from the seed, which must outlive the case. */
struct test_case fetch_case_random(const char *name, const unsigned *seed);

#endif
