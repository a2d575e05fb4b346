/* SPDX-License-Identifier: MIT */

#include "base/timing.h"

struct timing timing = {.memory_cycles = CYCLES_VMEM};
