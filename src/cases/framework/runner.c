/* SPDX-License-Identifier: MIT */

#include "cases/framework/runner.h"

#include <stdlib.h>

#include "cases/framework/draw.h"

unsigned
test_parse_size(const char *text)
{
   const unsigned size = cli_parse_number("--size", text, 16, 1024);

   if (size & (size - 1)) {
      cli_error("--size takes a power of two, not %u", size);
      exit(2);
   }
   return size;
}

static void
run_and_check(struct test *t, const struct test_case *test_case)
{
   if (setjmp(t->stop))
      return;

   draw_switch_context(t, 0);
   test_case->run(t, test_case->params);
   if (!test_finish(t))
      return;

   for (unsigned i = 0; i < t->num_grids; i++)
      grid_check(t, t->grids[i]);
}

struct test_result
test_run(const struct test_case *test_case, const struct test_options *options)
{
   struct test t = {
      .options = options,
      .api = test_case->api,
      .size = options->workload == WORKLOAD_LOW ? 4 * options->size : options->size,
      .random = {0x330e, 1, 2},
      .multisample = true,
   };

   run_and_check(&t, test_case);

   test_destroy_contexts(&t);
   test_free_all(&t);
   return t.result;
}
