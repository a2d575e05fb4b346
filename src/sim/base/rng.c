/* SPDX-License-Identifier: MIT */

#include "base/rng.h"

uint64_t rng_state;
