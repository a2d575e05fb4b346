/* SPDX-License-Identifier: MIT */

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

#include "cases/framework/runner.h"
#include "gl/cli.h"

#define OPEN_TIMEOUT 60
#define TIMED_RUNS 5

/* Fills *answer in a child process. Returns OUTCOME_PASS if it did, else says why in detail. */
static enum outcome
ask_child(void (*fill)(void *answer), void *answer, size_t size, unsigned timeout, char detail[256])
{
   int ends[2], status = 0;

   fflush(NULL);
   const pid_t parent = getpid(), child = pipe(ends) ? -1 : fork();
   if (child < 0) {
      cli_error("cannot start a process: %s", strerror(errno));
      exit(1);
   }

   if (!child) {
      /* However the run ends, the case does too. */
      if (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != parent)
         _exit(1);

      close(ends[0]);
      fill(answer);
      /* Answers are smaller than PIPE_BUF, so they arrive whole. */
      exit(write(ends[1], answer, size) != size);
   }

   close(ends[1]);
   const bool in_time = poll(&(struct pollfd){ends[0], POLLIN}, 1, timeout * 1000) > 0;
   const bool answered = in_time && read(ends[0], answer, size) == size;
   close(ends[0]);

   if (!in_time) {
      /* Not waited for: a process stuck on a hung GPU may never end. */
      kill(child, SIGKILL);
      snprintf(detail, 256, "no result within %u s", timeout);
      return OUTCOME_TIMEOUT;
   }

   waitpid(child, &status, 0);
   if (WIFSIGNALED(status))
      snprintf(detail, 256, "the process died: %s", strsignal(WTERMSIG(status)));
   else if (status || !answered)
      snprintf(detail, 256, "the process ended with status %d", WEXITSTATUS(status));
   return status || !answered ? OUTCOME_CRASH : OUTCOME_PASS;
}

static void
identify(void *answer)
{
   struct driver *driver = answer;
   EGLContext context = egl_context_create(API_CORE, EGL_NO_CONTEXT);

   if (context == EGL_NO_CONTEXT)
      exit(1);

   snprintf(driver->vendor, sizeof(driver->vendor), "%s", glGetString(GL_VENDOR));
   snprintf(driver->renderer, sizeof(driver->renderer), "%s", glGetString(GL_RENDERER));
   snprintf(driver->version, sizeof(driver->version), "%s", glGetString(GL_VERSION));
   driver->arb = egl_context_has_extension("GL_ARB_fragment_shader_interlock");
   driver->nv = egl_context_has_extension("GL_NV_fragment_shader_interlock");
   driver->intel = egl_context_has_extension("GL_INTEL_fragment_shader_ordering");
   driver->fetch = egl_context_has_extension("GL_EXT_shader_framebuffer_fetch");
   driver->depth_fetch = egl_context_has_extension("GL_ARM_shader_framebuffer_fetch_depth_stencil");
   driver->advanced = egl_context_has_extension("GL_KHR_blend_equation_advanced_coherent");
   egl_context_destroy(context);
}

bool
process_identify_driver(struct driver *driver)
{
   char detail[256];

   *driver = (struct driver){0};
   if (ask_child(identify, driver, sizeof(*driver), OPEN_TIMEOUT, detail) == OUTCOME_PASS)
      return true;

   cli_error("cannot open the driver: %s", detail);
   return false;
}

static void
run(void *answer)
{
   struct job *job = answer;
   struct test_options options = job->options;

   setenv("radeonsi_pops_intrawave", job->intrawave ? "true" : "false", 1);
   if (job->test_case->tags & TAG_FETCH)
      setenv("radeonsi_pops_fbfetch", "true", 1);
   if (job->probe && job->probe->option)
      setenv(job->probe->option, "true", 1);
   job->result = test_run(job->test_case, &options);

   /* The checked run gives no time: the CPU's replay stalls the GPU between its draws. */
   options.unchecked = true;
   uint64_t best = UINT64_MAX;
   for (unsigned i = 0; options.timed && i < TIMED_RUNS && job->result.verdict == TEST_PASS; i++) {
      job->result = test_run(job->test_case, &options);
      best = job->result.gpu_ns < best ? job->result.gpu_ns : best;
   }
   job->result.gpu_ns = options.timed && job->result.verdict == TEST_PASS ? best : 0;
}

void
process_run_job(struct job *job, unsigned timeout)
{
   job->outcome = ask_child(run, job, sizeof(*job), timeout, job->result.detail);
   job->came_out_right = job->outcome == OUTCOME_PASS && job->result.verdict == TEST_PASS;

   const bool answered = job->probe && job->result.verdict == TEST_WRONG;
   if (job->outcome == OUTCOME_PASS && job->result.verdict != TEST_PASS && !answered)
      job->outcome = job->result.verdict == TEST_SKIP ? OUTCOME_SKIP : OUTCOME_FAIL;
}
