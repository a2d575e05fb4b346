/* SPDX-License-Identifier: MIT */

#include "base/stop.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void (*stop_describe)(void);
void (*stop_clean_up)(int status);

static NORETURN void
finish(int status)
{
   /* Describing may itself fault, on unmapped code for instance. */
   void (*describe)(void) = stop_describe;
   void (*clean_up)(int) = stop_clean_up;
   stop_describe = NULL;

   fputc('\n', stderr);
   if (describe)
      describe();
   stop_clean_up = NULL;
   if (clean_up)
      clean_up(status);

   /* Exit handlers would wait for the driver thread that is stopped in here. */
   fflush(stdout);
   _exit(status);
}

void
stop_fault(const char *rule, const char *format, ...)
{
   va_list args;
   va_start(args, format);
   fprintf(stderr, "pops-sim: %s: ", rule);
   vfprintf(stderr, format, args);
   va_end(args);
   finish(SIM_EXIT_FAULT);
}

void
stop_unsupported(const char *format, ...)
{
   va_list args;
   va_start(args, format);
   fputs("pops-sim: not simulated: ", stderr);
   vfprintf(stderr, format, args);
   va_end(args);
   finish(SIM_EXIT_UNSUPPORTED);
}
