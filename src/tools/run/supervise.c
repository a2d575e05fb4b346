/* SPDX-License-Identifier: MIT */

#include "supervise.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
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

/* A file that every process can open, whatever descriptors it has closed. */
static int
share_file(const char *variable)
{
   const int fd = memfd_create(variable, MFD_CLOEXEC);

   if (fd < 0)
      run_fail("cannot make a file in memory: %s", strerror(errno));
   run_env_set(variable, run_format("/proc/%d/fd/%d", getpid(), fd));
   return fd;
}

static int
prepare_for_races(void)
{
   /* Shrinking would move accesses across the begin and the end that the author wrote, and ACO's
    * schedulers away from their lines. A program from the cache has no lines.
    */
   run_env_append("AMD_DEBUG", ',', "nopopsshrink");
   run_env_append("ACO_DEBUG", ',', "nosched");
   run_env_append("ST_DEBUG", ',', "names");
   run_env_set("MESA_GLSL_LINES", "true");
   run_env_set("MESA_SHADER_CACHE_DISABLE", "true");
   return share_file("POPS_SIM_RACES");
}

/* sim/kernel/race_report.h has the format. Returns whether there is a race. */
static bool
print_races(int fd)
{
   FILE *file = flock(fd, LOCK_EX) ? NULL : fdopen(fd, "r");
   unsigned long races = 0, warnings = 0;
   char *line = NULL, *rest;
   size_t room = 0;

   if (!file)
      run_fail("cannot read the races: %s", strerror(errno));

   for (unsigned i = 0; getline(&line, &room, file) > 0; i++) {
      if (i == 0) {
         races = strtoul(line, &rest, 10);
         warnings = strtoul(rest, NULL, 10);
      } else if (i > 1) {
         fputs(line, stderr);
      }
   }

   fprintf(stderr, "pops-run: %s race%s found", races ? run_format("%lu", races) : "no",
           races > 1 ? "s" : "");
   if (warnings)
      fprintf(stderr, ", and %lu warning%s", warnings, warnings > 1 ? "s" : "");
   fputc('\n', stderr);
   return races;
}

void
run_supervise(bool check_races)
{
   static const int passed_on[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                   SIGUSR1, SIGUSR2, SIGALRM, SIGCHLD};
   const int stops = share_file("POPS_SIM_STOPS"), races = check_races ? prepare_for_races() : -1;
   const pid_t parent = getpid();
   sigset_t signals, user_mask;

   sigemptyset(&signals);
   for (unsigned i = 0; i < sizeof(passed_on) / sizeof(*passed_on); i++)
      sigaddset(&signals, passed_on[i]);
   sigprocmask(SIG_BLOCK, &signals, &user_mask);
   void (*const user_handler)(int) = signal(SIGCHLD, SIG_DFL);

   const pid_t child = fork();
   if (child < 0)
      run_fail("cannot start a process: %s", strerror(errno));

   if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != parent)
         _exit(RUN_EXIT_FAILURE);
      signal(SIGCHLD, user_handler);
      sigprocmask(SIG_SETMASK, &user_mask, NULL);
      return;
   }

   const int status = wait_and_pass_signals_on(child, &signals);
   const bool found = check_races && print_races(races);
   unsigned char stop;

   if (read(stops, &stop, 1) == 1)
      exit(stop);
   if (found && !status)
      exit(SIM_EXIT_RACE);
   run_exit_like(status);
}
