/* SPDX-License-Identifier: MIT */

#include "races.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "environment.h"
#include "sim/base/status.h"
#include "tools/common/fail.h"

/* The terminal's signals reach the program by themselves. */
static int
wait_and_pass_signals_on(pid_t child, const sigset_t *signals)
{
   int status;

   while (waitpid(child, &status, WNOHANG) != child) {
      siginfo_t info;
      const int number = sigwaitinfo(signals, &info);

      if (number > 0 && number != SIGCHLD && (info.si_code != SI_KERNEL || number == SIGHUP))
         kill(child, number);
   }
   return status;
}

void
run_watch_for_races(void)
{
   static const int passed_on[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGCHLD};
   const int tally = memfd_create("races", MFD_CLOEXEC);
   const pid_t parent = getpid();
   sigset_t signals, user_mask;

   /* Shrinking would move accesses across the begin and the end that the author wrote. */
   run_env_append("AMD_DEBUG", ',', "nopopsshrink");
   run_env_append("ST_DEBUG", ',', "names");
   run_env_set("POPS_SIM_RACES", run_format("/proc/%d/fd/%d", parent, tally));

   sigemptyset(&signals);
   for (unsigned i = 0; i < sizeof(passed_on) / sizeof(*passed_on); i++)
      sigaddset(&signals, passed_on[i]);
   sigprocmask(SIG_BLOCK, &signals, &user_mask);
   signal(SIGCHLD, SIG_DFL);

   const pid_t child = tally < 0 ? -1 : fork();
   if (child < 0)
      run_fail("cannot start a process to check for races: %s", strerror(errno));

   if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != parent)
         _exit(RUN_EXIT_FAILURE);
      sigprocmask(SIG_SETMASK, &user_mask, NULL);
      return;
   }

   const int status = wait_and_pass_signals_on(child, &signals);
   const long races = lseek(tally, 0, SEEK_END);

   if (races)
      fprintf(stderr, "pops-run: %ld race%s found\n", races, races == 1 ? "" : "s");
   if (races && !status)
      exit(SIM_EXIT_RACE);
   run_exit_like(status);
}
