/* SPDX-License-Identifier: MIT */

#include "core/statistics.h"

struct statistics statistics = {.running = true};
