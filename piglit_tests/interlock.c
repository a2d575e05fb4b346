/* SPDX-License-Identifier: MIT */

/* Runs cases in one process and reports them as piglit does. */

#include <fnmatch.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cases/catalog.h"
#include "cases/fetch/fetch_cases.h"
#include "cases/framework/runner.h"
#include "cases/random/random_case.h"
#include "gl/cli.h"

static const char *const tag_names[] = {"no-order", "extra", "peer", "bench",
                                        "slow",     "risky", "fetch"};
static const char *const workload_names[] = {"mixed", "low", "heavy", "dense"};

struct run {
   struct test_options options;
   bool list;
   unsigned tags;
   unsigned counts[TEST_ERROR + 1];
};

static void
print_help(void)
{
   puts("Usage: interlock [OPTION...] [CASE...]\n"
        "Run the fragment shader interlock cases. CASE is a name, a shell pattern, random/SEED\n"
        "or random/FIRST-LAST; the default is '*'. The cases of framebuffer fetch run only if\n"
        "CASE starts with fetch/, as in fetch/random/SEED, or with --tag fetch.\n"
        "\n"
        "  --list           print the cases and their tags instead\n"
        "  --tag TAG        keep only cases with no-order, extra, peer, bench, slow, risky\n"
        "                   or fetch\n"
        "  --no-interlock   take the begin and end calls out, so that ordering cases fail\n"
        "  --portable       ask for no more than other drivers give: add coherent and the mode\n"
        "                   qualifier, and use ARB calls if the driver has no INTEL ones\n"
        "  --buffers        use coherent storage buffers for ordered images, and name the mode\n"
        "  --size N         the surface's side, a power of two from 16 to 1024 (default 16)\n"
        "  --workload NAME  mixed (default), low, heavy or dense\n"
        "  --narrow         use the shapes' hand-narrowed shaders\n"
        "  --time           print the GPU time of each case's draws\n"
        "  --dump-shaders   print each fragment shader\n"
        "\n"
        "Exit status: 0 if no case failed, 1 if one did, 2 for a bad option or name.");
}

static unsigned
parse_name(const char *option, const char *text, const char *const *names, unsigned count)
{
   for (unsigned i = 0; i < count; i++) {
      if (!strcmp(text, names[i]))
         return i;
   }
   cli_error("%s does not take '%s'; --help lists its values", option, text);
   exit(2);
}

static void
parse_options(struct run *run, int argc, char **argv)
{
   static const struct option known[] = {
      {"list", no_argument, NULL, 'l'},
      {"tag", required_argument, NULL, 'g'},
      {"no-interlock", no_argument, NULL, 'n'},
      {"portable", no_argument, NULL, 'p'},
      {"buffers", no_argument, NULL, 'b'},
      {"size", required_argument, NULL, 's'},
      {"workload", required_argument, NULL, 'w'},
      {"narrow", no_argument, NULL, 'r'},
      {"time", no_argument, NULL, 't'},
      {"dump-shaders", no_argument, NULL, 'd'},
      {"help", no_argument, NULL, 'h'},
      /* piglit's runner passes these to every test. */
      {"auto", no_argument, NULL, 0},
      {"fbo", no_argument, NULL, 0},
      {0},
   };
   struct test_options *options = &run->options;

   for (int c; (c = getopt_long_only(argc, argv, "", known, NULL)) != -1;) {
      run->list |= c == 'l';
      options->no_interlock |= c == 'n';
      options->portable |= c == 'p';
      options->buffers |= c == 'b';
      options->narrow |= c == 'r';
      options->timed |= c == 't';
      options->dump_shaders |= c == 'd';

      if (c == 'g') {
         run->tags |= 1u << parse_name("--tag", optarg, tag_names, ARRAY_SIZE(tag_names));
      } else if (c == 's') {
         options->size = test_parse_size(optarg);
      } else if (c == 'w') {
         options->workload =
            parse_name("--workload", optarg, workload_names, ARRAY_SIZE(workload_names));
      } else if (c == 'h') {
         print_help();
         exit(0);
      } else if (c == '?') {
         cli_error("--help lists the options");
         exit(2);
      }
   }
}

static void
run_case(struct run *run, const struct test_case *test_case)
{
   static const char *const words[] = {"pass", "skip", "wrong", "error"};
   static const char *const piglit_words[] = {"pass", "skip", "fail", "fail"};

   if (run->list) {
      printf("%s", test_case->name);
      for (unsigned i = 0; i < ARRAY_SIZE(tag_names); i++) {
         if (test_case->tags & (1u << i))
            printf(" %s", tag_names[i]);
      }
      putchar('\n');
      return;
   }

   /* Names the case even if the process does not survive it. */
   printf("%s: running\n", test_case->name);
   const struct test_result result = test_run(test_case, &run->options);

   if (result.verdict != TEST_PASS)
      printf("%s: %s: %s\n", test_case->name, words[result.verdict], result.detail);

   /* Without the calls a wrong value is expected, and the time is that of the other work. */
   const bool as_expected =
      result.verdict == TEST_PASS || (result.verdict == TEST_WRONG && run->options.no_interlock);
   if (run->options.timed && as_expected)
      printf("%s: time: %" PRIu64 " ns\n", test_case->name, result.gpu_ns);
   printf("PIGLIT: {\"subtest\": {\"%s\" : \"%s\"}}\n", test_case->name,
          piglit_words[result.verdict]);
   run->counts[result.verdict]++;
}

static void
run_random(struct run *run, char *seeds, bool fetch)
{
   char *dash = strchr(seeds, '-');

   if (dash)
      *dash = '\0';

   const unsigned first = cli_parse_number("random/", seeds, 0, INT32_MAX);
   const unsigned last = dash ? cli_parse_number("random/", dash + 1, first, INT32_MAX) : first;

   for (unsigned seed = first; seed <= last; seed++) {
      char name[32];

      snprintf(name, sizeof(name), "%srandom/%u", fetch ? "fetch/" : "", seed);
      const struct test_case test_case =
         (fetch ? fetch_case_random : test_case_random)(name, &seed);
      run_case(run, &test_case);
   }
}

static void
run_matching(struct run *run, const char *pattern)
{
   const unsigned asked =
      run->tags | (strncmp(pattern, "fetch/", strlen("fetch/")) ? 0 : TAG_FETCH);
   const struct test_case *c;
   bool found = false;

   for (unsigned i = 0; (c = test_case_at(i)); i++) {
      const bool wanted = !(c->tags & (TAG_SLOW | TAG_FETCH) & ~asked) || !strcmp(pattern, c->name);

      if (wanted && !fnmatch(pattern, c->name, 0) && (c->tags & run->tags) == run->tags) {
         run_case(run, c);
         found = true;
      }
   }

   if (!found) {
      cli_error("no case matches '%s'; --list names them", pattern);
      exit(2);
   }
}

int
main(int argc, char **argv)
{
   struct run run = {.options.size = 16};

   setvbuf(stdout, NULL, _IOLBF, 0);
   parse_options(&run, argc, argv);

   if (optind == argc)
      run_matching(&run, "*");
   for (int i = optind; i < argc; i++) {
      if (!strncmp(argv[i], "random/", strlen("random/")))
         run_random(&run, argv[i] + strlen("random/"), false);
      else if (!strncmp(argv[i], "fetch/random/", strlen("fetch/random/")))
         run_random(&run, argv[i] + strlen("fetch/random/"), true);
      else
         run_matching(&run, argv[i]);
   }
   if (run.list)
      return 0;

   const bool failed = run.counts[TEST_WRONG] || run.counts[TEST_ERROR];
   printf("PIGLIT: {\"result\": \"%s\" }\n", failed                  ? "fail"
                                             : run.counts[TEST_PASS] ? "pass"
                                                                     : "skip");
   return failed;
}
