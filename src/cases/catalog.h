/* SPDX-License-Identifier: MIT */

/* All the named cases. */

#ifndef CATALOG_H
#define CATALOG_H

#include "cases/framework/case.h"

/* Returns NULL after the last one. */
const struct test_case *test_case_at(unsigned index);

#endif
