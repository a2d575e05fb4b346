/* SPDX-License-Identifier: MIT */

#include "memory/ordered_id.h"

struct ordered_ids ordered_ids;
