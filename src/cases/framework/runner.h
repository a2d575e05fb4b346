/* SPDX-License-Identifier: MIT */

/* Running a case. */

#ifndef RUNNER_H
#define RUNNER_H

#include "cases/framework/case.h"

/* For a --size option; exits with status 2 on a bad value. */
unsigned test_parse_size(const char *text);

/* Runs the case in a context of its own. */
struct test_result test_run(const struct test_case *test_case, const struct test_options *options);

#endif
