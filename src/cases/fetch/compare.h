/* SPDX-License-Identifier: MIT */

/* Draws a setup with fetch and without, and compares. */

#ifndef COMPARE_H
#define COMPARE_H

#include "cases/serial/setup.h"

/* It is a test_case::run. */
void fetch_compare(struct test *t, const void *setup);

#endif
