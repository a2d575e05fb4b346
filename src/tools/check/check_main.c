/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "check.h"

#include "cases/framework/runner.h"
#include "gl/cli.h"

#define STARTING "starting "
#define DEFAULT_LOG "pops-check.log"
#define DEFAULT_JSON "pops-check.json"

struct options {
   struct test_options test;
   unsigned timeout;
   bool list, info, may_hang;
   const char *json, *log;
};

static void
print_help(void)
{
   puts("Usage: pops-check [OPTION...] [PATTERN...]\n"
        "Check that the OpenGL driver orders fragments as the interlock extensions promise.\n"
        "Each case runs in a process of its own, from the safest to the riskiest. A faulty\n"
        "driver can hang the GPU, so save your work first. PATTERN, a shell pattern such as\n"
        "'discard/*', picks cases by name. To check our driver: pops-run pops-check\n"
        "\n"
        "  --json FILE     the file to attach to a report, with chip, driver, kernel and\n"
        "                  results (default pops-check.json)\n"
        "  --bench         time the benchmark's shaders on the GPU instead, best of five\n"
        "  --may-hang      end with what no driver has asked of the hardware: two probes and\n"
        "                  intrawave collisions. Naming only these asks for them too\n"
        "  --log FILE      where each case's name goes before it starts, so that a hang\n"
        "                  leaves evidence (default pops-check.log)\n"
        "  --timeout N     seconds allowed for each case (default 30, and 600 on the\n"
        "                  simulator); a timeout ends the run\n"
        "  --size N        the surface's side, a power of two from 16 to 1024 (default 256)\n"
        "  --no-interlock  take the interlock calls out, to see the cases fail\n"
        "  --list          print the cases in their order, without opening the GPU\n"
        "  --info          print the GPU, kernel, driver and extensions, and run nothing\n"
        "  -h, --help      show this text\n"
        "\n"
        "Exit status: 0 if cases passed and none failed, 2 for a bad option, else 1.");
}

static struct options
parse_options(int argc, char **argv)
{
   static const struct option known[] = {
      {"json", required_argument, NULL, 'j'},
      {"bench", no_argument, NULL, 'b'},
      {"log", required_argument, NULL, 'g'},
      {"timeout", required_argument, NULL, 't'},
      {"size", required_argument, NULL, 's'},
      {"no-interlock", no_argument, NULL, 'n'},
      {"may-hang", no_argument, NULL, 'm'},
      {"list", no_argument, NULL, 'l'},
      {"info", no_argument, NULL, 'i'},
      {"help", no_argument, NULL, 'h'},
      {0},
   };
   struct options options = {
      .test.size = 256, /* smaller textures get no DCC */
      .timeout = getenv("POPS_SIM_GPU") ? 600 : 30,
   };

   for (int c; (c = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
      switch (c) {
      case 'j':
         options.json = optarg;
         break;
      case 'b':
         options.test.timed = true;
         break;
      case 'g':
         options.log = optarg;
         break;
      case 't':
         options.timeout = cli_parse_number("--timeout", optarg, 1, 86400);
         break;
      case 's':
         options.test.size = test_parse_size(optarg);
         break;
      case 'n':
         options.test.no_interlock = true;
         break;
      case 'm':
         options.may_hang = true;
         break;
      case 'l':
         options.list = true;
         break;
      case 'i':
         options.info = true;
         break;
      case 'h':
         print_help();
         exit(0);
      default:
         cli_error("--help lists the options");
         exit(2);
      }
   }
   return options;
}

static _Noreturn void
fail_to_write(const char *path)
{
   cli_error("cannot write '%s': %s", path, strerror(errno));
   exit(1);
}

/* Appends, to keep the evidence of an earlier run, and points that evidence out. */
static FILE *
open_log(const char *path)
{
   FILE *log = fopen(path, "a+");
   char line[512] = "";

   if (!log)
      fail_to_write(path);

   /* A device has no size, and may have no end. */
   if (!fseek(log, 0, SEEK_END) && ftell(log) > 0) {
      rewind(log);
      while (fgets(line, sizeof(line), log))
         continue;
   }
   if (!strncmp(line, STARTING, strlen(STARTING)))
      printf("The last run in %s stopped during %s", path, line + strlen(STARTING));
   return log;
}

static void
write_log(FILE *log, const char *path, const char *what, const char *name)
{
   fprintf(log, "%s%s\n", what, name);
   if (fflush(log))
      fail_to_write(path);
   fsync(fileno(log));
}

static const char *
default_log(void)
{
   if (!access(".", W_OK))
      return DEFAULT_LOG;

   puts("This folder is read-only, so a hang will leave no log; --log FILE keeps one.");
   return "/dev/null";
}

static void
write_json(FILE *file, const char *path, const struct driver *driver, const struct plan *plan,
           const struct job *running)
{
   report_json(file, driver, plan, running);
   if (fflush(file))
      fail_to_write(path);
   fsync(fileno(file));
}

static bool
run_plan(const struct options *options, const struct driver *driver, struct plan *plan)
{
   /* That one is whole before each job, since a hang may end all. The user's may be a pipe. */
   const bool is_own_file = !options->json && !access(".", W_OK);
   const char *json_path = is_own_file ? DEFAULT_JSON : options->json ?: "/dev/null";
   FILE *json = fopen(json_path, "w");
   if (!json)
      fail_to_write(json_path);

   const char *path = options->log ?: default_log();
   FILE *log = open_log(path);
   unsigned passed = 0, failed = 0;

   write_log(log, path, "driver ", driver->renderer);
   for (struct job *job = plan->jobs; job < plan->jobs + plan->count; job++) {
      write_log(log, path, STARTING, job->name);
      if (is_own_file)
         write_json(json, json_path, driver, plan, job);
      process_run_job(job, options->timeout);
      if (is_own_file && !ftruncate(fileno(json), 0))
         rewind(json);
      write_log(log, path, "   ", outcome_name(job->outcome));
      report_job(plan, job);

      passed += job->outcome == OUTCOME_PASS;
      failed += job->outcome != OUTCOME_PASS && job->outcome != OUTCOME_SKIP;
      if (job->outcome == OUTCOME_TIMEOUT) {
         puts("Stopping: the GPU may be hung.");
         break;
      }
   }

   fclose(log);
   report_summary(plan);
   report_for_pasting(driver, plan);
   report_verdicts(plan);

   write_json(json, json_path, driver, plan, NULL);
   fclose(json);
   if (is_own_file)
      printf("Please attach %s to a report, whether all passed or not.\n", json_path);
   return passed && !failed;
}

static bool
check_driver(struct options *options, char *const *patterns)
{
   struct driver driver;

   if (!process_identify_driver(&driver))
      return false;

   if (options->info) {
      report_driver(&driver);
      return true;
   }

   printf("%s, OpenGL %s\n", driver.renderer, driver.version);
   if (!driver.arb) {
      cli_error("this driver lacks GL_ARB_fragment_shader_interlock; try: pops-run pops-check");
      return false;
   }

   const bool radeonsi = strstr(driver.renderer, "radeonsi");
   options->test.portable = !radeonsi;
   if (!radeonsi)
      puts("This is not radeonsi, so the cases leave out the guarantees that it adds.");

   struct plan plan =
      plan_create(&options->test, (struct request){patterns, radeonsi, options->may_hang});
   const bool passed = run_plan(options, &driver, &plan);

   free(plan.jobs);
   return passed;
}

int
main(int argc, char **argv)
{
   struct options options = parse_options(argc, argv);

   setvbuf(stdout, NULL, _IOLBF, 0);
   if (!options.list)
      return !check_driver(&options, argv + optind);

   const struct plan plan =
      plan_create(&options.test, (struct request){argv + optind, true, options.may_hang});
   for (unsigned i = 0; i < plan.count; i++)
      puts(plan.jobs[i].name);
   free(plan.jobs);
   return 0;
}
