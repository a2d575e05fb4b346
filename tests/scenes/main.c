/* SPDX-License-Identifier: MIT */

/* scenes [NAME...]: runs these scenes as piglit subtests, or lists all. */

#include <string.h>

#include "cases/framework/runner.h"
#include "scene.h"

static void
run(struct test *t, const void *example)
{
   new_target(GL_RGBA8, 1, 0);
   ((const struct example *)example)->run(t);
}

static bool
report(const struct example *example)
{
   const struct test_case test_case = {.run = run, .params = example, .api = API_COMPAT};
   const struct test_result result = test_run(&test_case, &(struct test_options){SIZE});
   const bool passed = result.verdict == TEST_PASS;

   if (!passed)
      printf("%s: %s\n", example->name, result.detail);
   printf("PIGLIT: {\"subtest\": {\"%s\" : \"%s\"}}\n", example->name, passed ? "pass" : "fail");
   return passed;
}

int
main(int argc, char **argv)
{
   const struct example *tables[] = {advanced_scenes, fetch_scenes, shader_scenes, state_scenes};
   int passed = 0;

   setvbuf(stdout, NULL, _IOLBF, 0);
   for (unsigned i = 0; i < ARRAY_SIZE(tables); i++) {
      for (const struct example *example = tables[i]; example->name; example++) {
         if (argc == 1)
            puts(example->name);
         for (int n = 1; n < argc; n++)
            passed += !strcmp(argv[n], example->name) && report(example);
      }
   }
   return passed != argc - 1;
}
