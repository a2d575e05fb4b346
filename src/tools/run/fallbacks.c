/* SPDX-License-Identifier: MIT */

#include "fallbacks.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/common/fail.h"

const char *
run_needed_fallbacks(const char *part)
{
   char *argv[] = {run_format("%s/lib/pops-fallback", part), run_format("%s/fallback", part), NULL};
   posix_spawn_file_actions_t actions;
   char *folders = NULL;
   size_t size = 0;
   int ends[2];
   pid_t child;

   if (pipe2(ends, O_CLOEXEC))
      run_fail("cannot make a pipe: %s", strerror(errno));

   posix_spawn_file_actions_init(&actions);
   posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
   const bool started = !posix_spawn(&child, argv[0], &actions, NULL, argv, environ);
   posix_spawn_file_actions_destroy(&actions);
   close(ends[1]);

   FILE *output = fdopen(ends[0], "r");
   const char *result =
      getdelim(&folders, &size, '\0', output) > 0 ? run_format("%s", folders) : "";

   fclose(output);
   free(folders);
   if (started)
      waitpid(child, NULL, 0);
   return result;
}
