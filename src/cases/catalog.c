/* SPDX-License-Identifier: MIT */

#include "cases/catalog.h"

#include "cases/fetch/fetch_cases.h"
#include "cases/groups/tables.h"
#include "cases/shapes/shapes.h"

const struct test_case *
test_case_at(unsigned index)
{
   static const struct test_case *const tables[] = {order_cases,      memory_cases, raster_cases,
                                                    compiler_cases,   intel_cases,  stage_cases,
                                                    compressed_cases, shape_cases,  fetch_cases};

   for (unsigned i = 0; i < ARRAY_SIZE(tables); i++) {
      for (const struct test_case *c = tables[i]; c->name; c++) {
         if (!index--)
            return c;
      }
   }
   return NULL;
}
