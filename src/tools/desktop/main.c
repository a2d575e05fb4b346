/* SPDX-License-Identifier: MIT */

/* What pops-run --desktop becomes: pops-desktop SCREENSHOT PROGRAM [ARG...], where an empty
 * SCREENSHOT means none.
 *
 * It is two processes, so that either can be killed and the other still cleans up. This one stays
 * where the user started it and passes signals on. The session runs in a group of its own.
 */

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compositor.h"
#include "family.h"
#include "session.h"
#include "tools/common/fail.h"

static int
remove_entry(const char *path, const struct stat *st, int type, struct FTW *walk)
{
   remove(path);
   return 0;
}

static void
remove_folder(const char *folder)
{
   nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static void
block_signals(struct session *session)
{
   static const int passed_on[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                   SIGUSR1, SIGUSR2, SIGALRM, SIGWINCH};

   sigemptyset(&session->handled);
   for (unsigned i = 0; i < sizeof(passed_on) / sizeof(*passed_on); i++) {
      struct sigaction action;

      if (!sigaction(passed_on[i], NULL, &action) && action.sa_handler != SIG_IGN)
         sigaddset(&session->handled, passed_on[i]);
   }
   sigaddset(&session->handled, SIGCHLD);
   sigaddset(&session->handled, SESSION_ABANDONED);
   signal(SIGCHLD, SIG_DFL);

   /* Neither a closed pipe nor the terminal may stop the cleaning up. */
   sigset_t blocked = session->handled;
   sigaddset(&blocked, SIGPIPE);
   sigaddset(&blocked, SIGTTOU);
   sigprocmask(SIG_BLOCK, &blocked, &session->user_mask);
}

static int
pass_signals_on(const struct session *session, pid_t child)
{
   int status;

   while (waitpid(child, &status, WNOHANG) != child) {
      siginfo_t info;
      const int number = sigwaitinfo(&session->handled, &info);
      const bool typed = info.si_code == SI_KERNEL && number != SIGHUP && number != SIGALRM;

      if (number > 0 && number != SIGCHLD)
         sigqueue(child, number, (union sigval){typed ? SESSION_FROM_TERMINAL : 0});
   }
   return status;
}

int
main(int argc, char **argv)
{
   /* Not in TMPDIR, since a socket's path must be short. */
   char folder[] = "/tmp/pops-desktop-XXXXXX";

   if (argc < 3)
      run_fail("this program is started by pops-run --desktop");

   struct session session = {argv + 2, *argv[1] ? argv[1] : NULL, folder, getpgrp()};
   const pid_t parent = getpid();

   compositor_check_installed();
   unsetenv("WAYLAND_SOCKET");
   block_signals(&session);
   family_adopt_orphans();

   const pid_t child = mkdtemp(folder) ? fork() : -1;
   if (child < 0)
      run_fail("cannot prepare the desktop in /tmp: %s", strerror(errno));

   int status = 0;
   if (child == 0) {
      setpgid(0, 0);
      prctl(PR_SET_PDEATHSIG, SESSION_ABANDONED);
      if (getppid() == parent)
         status = session_run(&session);
   } else {
      status = pass_signals_on(&session, child);
      family_end();
   }

   remove_folder(folder);
   run_exit_like(status);
}
