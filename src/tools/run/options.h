/* SPDX-License-Identifier: MIT */

#ifndef POPS_RUN_OPTIONS_H
#define POPS_RUN_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum run_backend {
   RUN_BACKEND_ACO,
   RUN_BACKEND_LLVM,
   RUN_BACKEND_DEFAULT, /* whatever the user's AMD_DEBUG selects */
};

enum run_driver {
   RUN_DRIVER_POPS,
   RUN_DRIVER_STOCK,
   RUN_DRIVER_ZINK,
};

struct run_options {
   const char *gpu; /* NULL for the real one */
   enum run_backend backend;
   enum run_driver driver;
   uint64_t seed;
   const char *report;
   bool fetch, info;
   bool strict;
   bool races;
   const char *timing; /* the latency of memory, as a number */
   const char *trace;  /* a wave's number */
   const char *other_reading;
   bool desktop;
   const char *screenshot;
   char **argv; /* the program and its arguments */
};

/* Exits after --help and --version, and on a bad command line. */
struct run_options run_parse_options(int argc, char **argv);

#endif
