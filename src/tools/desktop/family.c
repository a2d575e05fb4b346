/* SPDX-License-Identifier: MIT */

#include "family.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define PATIENCE_SECONDS 3

void
family_adopt_orphans(void)
{
   prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static void
signal_children(int signal)
{
   glob_t processes;

   if (glob("/proc/[0-9]*/stat", GLOB_NOSORT, NULL, &processes))
      return;

   for (size_t i = 0; i < processes.gl_pathc; i++) {
      FILE *file = fopen(processes.gl_pathv[i], "re");
      char text[256] = "";

      if (!file)
         continue;

      /* "pid (name) state parent", where the name may hold anything. */
      const char *name_end = fread(text, 1, sizeof(text) - 1, file) ? strrchr(text, ')') : NULL;
      if (name_end && strtol(name_end + strlen(") S"), NULL, 10) == getpid())
         kill((pid_t)strtol(text, NULL, 10), signal);
      fclose(file);
   }
   globfree(&processes);
}

void
family_end(void)
{
   const time_t deadline = time(NULL) + PATIENCE_SECONDS;
   sigset_t child;

   sigemptyset(&child);
   sigaddset(&child, SIGCHLD);

   /* The children of each that ends become ours. */
   for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
      if (!ended) {
         signal_children(time(NULL) < deadline ? SIGTERM : SIGKILL);
         sigtimedwait(&child, NULL, &(struct timespec){.tv_nsec = 200000000});
      }
   }
}
