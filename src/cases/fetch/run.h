/* SPDX-License-Identifier: MIT */

/* Draws a setup both ways, and compares. */

#ifndef RUN_H
#define RUN_H

#include "cases/fetch/setup.h"

/* It is a test_case::run. */
void fetch_run(struct test *t, const void *setup);

#endif
