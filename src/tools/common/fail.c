/* SPDX-License-Identifier: MIT */

#include "fail.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void
run_fail(const char *format, ...)
{
   va_list args;
   va_start(args, format);
   fputs("pops-run: ", stderr);
   vfprintf(stderr, format, args);
   fputc('\n', stderr);
   va_end(args);
   exit(RUN_EXIT_FAILURE);
}

char *
run_format(const char *format, ...)
{
   char *text;
   va_list args;
   va_start(args, format);
   int length = vasprintf(&text, format, args);
   va_end(args);

   if (length < 0)
      run_fail("out of memory");
   return text;
}

void
run_become(char **argv)
{
   execvp(argv[0], argv);

   const int error = errno;
   fprintf(stderr, "pops-run: cannot run '%s': %s\n", argv[0], strerror(error));
   _exit(error == ENOENT ? RUN_EXIT_NOT_FOUND : RUN_EXIT_CANNOT_RUN);
}

void
run_exit_like(int status)
{
   if (WIFSIGNALED(status)) {
      sigset_t set;

      /* A core dump of this process would only overwrite the program's. */
      prctl(PR_SET_DUMPABLE, 0);
      signal(WTERMSIG(status), SIG_DFL);
      sigemptyset(&set);
      sigaddset(&set, WTERMSIG(status));
      sigprocmask(SIG_UNBLOCK, &set, NULL);
      raise(WTERMSIG(status));
   }
   exit(WEXITSTATUS(status));
}
