/* SPDX-License-Identifier: MIT */

/* The tarball has the driver once for each architecture. The dynamic linker passes over a library
 * of the wrong one, so a single search path serves every program and its children.
 */

#include "portable.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/common/fail.h"

/* Folders, each after a colon. There are none if the system cannot run such programs at all. */
static const char *
needed_fallbacks(const char *part)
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

void
run_extend_portable(struct run_layout *layout, const char *root)
{
   const char *wide = run_format("%s/x86_64", root), *narrow = run_format("%s/i386", root);

   layout->root = root;
   layout->library_path = run_format("%s/lib:%s/lib%s%s", wide, narrow, needed_fallbacks(wide),
                                     needed_fallbacks(narrow));
   layout->gbm_backends = run_format("%s/lib/gbm:%s/lib/gbm", wide, narrow);
   layout->egl_vendor = run_format("%s/share/glvnd/egl_vendor.d/50_mesa.json", wide);
   layout->drirc_dir = run_format("%s/share/drirc.d", wide);
   layout->two_architectures = true;
}
