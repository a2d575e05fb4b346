/* SPDX-License-Identifier: MIT */

#include "base/budget.h"

#include <inttypes.h>

#include "base/stop.h"

uint64_t budget_limit = 1u << 31;
static uint64_t spent;

void
budget_spend(uint64_t units)
{
   spent += MIN2(units, budget_limit + 1);
   if (spent > budget_limit)
      stop_unsupported("a submission of more than %" PRIu64 " steps", budget_limit);
}

void
budget_renew(void)
{
   spent = 0;
}
