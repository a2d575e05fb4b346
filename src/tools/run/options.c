/* SPDX-License-Identifier: MIT */

#include "options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/chip/gpus.h"
#include "sim/chip/readings.h"
#include "tools/common/fail.h"

#define NAME(name) #name,
static const char *const gpus[] = {SIM_GPUS(NAME) NULL};
#undef NAME

static const char *const backends[] = {
   [RUN_BACKEND_ACO] = "aco",
   [RUN_BACKEND_LLVM] = "llvm",
   NULL,
};

static const char *const drivers[] = {
   [RUN_DRIVER_POPS] = "pops",
   [RUN_DRIVER_STOCK] = "stock",
   [RUN_DRIVER_ZINK] = "zink",
   NULL,
};

static const struct option long_options[] = {
   {"gpu", required_argument, NULL, 'g'},
   {"backend", required_argument, NULL, 'b'},
   {"seed", required_argument, NULL, 's'},
   {"report", required_argument, NULL, 'r'},
   {"driver", required_argument, NULL, 'd'},
   {"help", no_argument, NULL, 'h'},
   {"version", no_argument, NULL, 'V'},
   {"fetch", no_argument, NULL, 'F'},
   {"info", no_argument, NULL, 'I'},
   {"races", no_argument, NULL, 'R'},
   {"strict", no_argument, NULL, 'S'},
   {"timing", required_argument, NULL, 'T'},
   {"other-reading", required_argument, NULL, 'O'},
   {"desktop", no_argument, NULL, 'D'},
   {"screenshot", required_argument, NULL, 'P'},
   {"trace", required_argument, NULL, 'W'},
   {0},
};

static void
print_names(FILE *out, const char *const *names)
{
   for (unsigned i = 0; names[i]; i++)
      fprintf(out, "%s%s", i ? ", " : "", names[i]);
   fputc('\n', out);
}

static void
print_help(void)
{
   fputs(
      "Usage: pops-run [OPTION...] PROGRAM [ARG...]\n"
      "Run an OpenGL program on radeonsi with fragment shader interlock.\n"
      "\n"
      "  --fetch          add coherent framebuffer fetch and advanced blending\n"
      "  --info           instead of running a program, say what it would get\n"
      "  --gpu NAME       use a simulated GPU instead of the machine's own\n"
      "  --backend NAME   the shader compiler: aco (default) or llvm\n"
      "  --seed N         the simulator's schedule (default 1); a seed repeats its run\n"
      "  --report FILE    write the simulator's cycle and wave counts to FILE, as JSON\n"
      "  --races          report accesses to the same memory that nothing orders\n"
      "  --strict         stop when a wave leaves its ordered section with a store in flight\n"
      "  --timing CYCLES  for measuring: no random delays, and this latency of memory\n"
      "  --trace WAVE     print the instructions of the wave of that number, with their results\n"
      "  --other-reading RULE\n"
      "                   simulate the other thing that an unconfirmed rule may mean\n"
      "  --desktop        run PROGRAM on a private desktop of the simulated GPU\n"
      "  --screenshot PNG save that desktop as it last was with a window on it\n"
      "  --driver NAME    pops (default); or, after scripts/build-reference, stock\n"
      "                   (unpatched radeonsi) or zink (unpatched Zink on RADV)\n"
      "  -h, --help       print this text\n"
      "  --version        print the version\n"
      "\n"
      "The exit status is the program's, or:\n"
      "   70  a hardware rule was broken, or the simulated GPU would hang\n"
      "   71  the program needs something that the simulator lacks\n"
      "   72  it ended with 0, but --races found one\n"
      "  125  pops-run itself failed\n"
      "  126  PROGRAM cannot be run\n"
      "  127  PROGRAM was not found\n"
      "\n"
      "Simulated GPUs:\n  ",
      stdout);
   print_names(stdout, gpus);
}

static unsigned
parse_name(const char *what, const char *value, const char *const *names)
{
   for (unsigned i = 0; names[i]; i++) {
      if (!strcmp(names[i], value))
         return i;
   }
   fprintf(stderr, "pops-run: unknown %s '%s'; choose from: ", what, value);
   print_names(stderr, names);
   exit(RUN_EXIT_FAILURE);
}

static uint64_t
parse_number(const char *option, const char *value, uint64_t max, const char *max_text)
{
   char *end;
   errno = 0;
   uint64_t number = strtoull(value, &end, 10);

   /* strtoull also takes spaces and a minus sign. */
   if (!isdigit((unsigned char)value[0]) || *end || errno || number > max)
      run_fail("%s takes a decimal number from 0 to %s, not '%s'", option, max_text, value);
   return number;
}

static _Noreturn void
reject_option(const char *word)
{
   fprintf(stderr, "pops-run: unknown option '%s'; choose from:", word);
   for (const struct option *option = long_options; option->name; option++)
      fprintf(stderr, " --%s", option->name);
   fputc('\n', stderr);
   exit(RUN_EXIT_FAILURE);
}

struct run_options
run_parse_options(int argc, char **argv)
{
   struct run_options options = {.backend = RUN_BACKEND_DEFAULT, .seed = 1};
   const char *needs_gpu = NULL;

   while (true) {
      const char *word = argv[optind];

      /* '+' stops at PROGRAM, whose options are not ours. */
      int option = getopt_long(argc, argv, "+:h", long_options, NULL);
      if (option == -1)
         break;

      switch (option) {
      case 'g':
         options.gpu = gpus[parse_name("GPU", optarg, gpus)];
         break;
      case 'b':
         options.backend = parse_name("back end", optarg, backends);
         break;
      case 'd':
         options.driver = parse_name("driver", optarg, drivers);
         break;
      case 's':
         options.seed = parse_number("--seed", optarg, UINT64_MAX, "2^64 - 1");
         needs_gpu = "--seed";
         break;
      case 'r':
         options.report = optarg;
         needs_gpu = "--report";
         break;
      case 'F':
         options.fetch = true;
         break;
      case 'I':
         options.info = true;
         break;
      case 'R':
         options.races = true;
         needs_gpu = "--races";
         break;
      case 'S':
         options.strict = true;
         needs_gpu = "--strict";
         break;
      case 'T':
         parse_number("--timing", optarg, 10000, "10000");
         options.timing = optarg;
         needs_gpu = "--timing";
         break;
      case 'W':
         parse_number("--trace", optarg, UINT32_MAX, "2^32 - 1");
         options.trace = optarg;
         needs_gpu = "--trace";
         break;
      case 'O':
         options.other_reading = reading_rules[parse_name("rule", optarg, reading_rules)];
         needs_gpu = "--other-reading";
         break;
      case 'D':
         options.desktop = true;
         needs_gpu = "--desktop";
         break;
      case 'P':
         options.screenshot = optarg;
         break;
      case 'h':
         print_help();
         exit(EXIT_SUCCESS);
      case 'V':
         puts("pops-run " POPS_VERSION);
         exit(EXIT_SUCCESS);
      case ':':
         run_fail("%s needs a value", word);
      default:
         reject_option(word);
      }
   }

   if (options.info && optind < argc)
      run_fail("--info takes no program");
   if (!options.info && optind >= argc)
      run_fail("no program to run; see pops-run --help");
   if (!options.gpu && needs_gpu)
      run_fail("%s is for a simulated GPU: add --gpu", needs_gpu);

   if (options.screenshot && !options.desktop)
      run_fail("--screenshot is of the simulated desktop: add --desktop");

   options.argv = argv + optind;
   return options;
}
