/* SPDX-License-Identifier: MIT */

/* Applies an ended wave's exports: kills, coverage, the late depth test, then colour. */

#ifndef SIM_BACKEND_MERGE_H
#define SIM_BACKEND_MERGE_H

#include "backend/fragments.h"

void merge_fragments(const struct fragments *p);

#endif
