/* SPDX-License-Identifier: MIT */

#include "session.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "camera.h"
#include "compositor.h"
#include "family.h"
#include "sim/base/status.h"
#include "tools/common/fail.h"

#define RUNNING (-1)

struct state {
   const struct session *session;
   struct compositor compositor;
   struct camera *camera;
   pid_t program;
   int status;
   bool desktop_failed;
};

static void
fail(struct state *state, int status, const char *what)
{
   fprintf(stderr, "pops-run: %s\n", what);
   state->status = W_EXITCODE(status, 0);
   state->desktop_failed = true;
}

static void
start_program(struct state *state)
{
   const struct session *session = state->session;

   state->program = fork();
   if (state->program < 0)
      fail(state, RUN_EXIT_FAILURE, "cannot start another process");
   if (state->program)
      return;

   /* The terminal, and whoever signals the user's whole group, must reach it. */
   setpgid(0, session->process_group);
   sigprocmask(SIG_SETMASK, &session->user_mask, NULL);
   prctl(PR_SET_PDEATHSIG, SIGKILL);

   setenv("WAYLAND_DISPLAY", state->compositor.socket, 1);
   setenv("DISPLAY", state->compositor.display, 1);
   setenv("XDG_RUNTIME_DIR", session->folder, 0);
   run_become(session->argv);
}

static void
reap(struct state *state)
{
   int status;

   for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
      const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;

      /* The program soon follows a compositor that has ended, and is then not the cause. */
      if (pid == state->compositor.pid) {
         fail(state,
              code == SIM_EXIT_FAULT || code == SIM_EXIT_UNSUPPORTED ? code : RUN_EXIT_FAILURE,
              "the desktop's compositor has ended");
      } else if (pid == state->program && !state->desktop_failed) {
         state->status = status;
      }
   }
}

static void
on_signal(struct state *state, int signals)
{
   struct signalfd_siginfo info;

   if (read(signals, &info, sizeof(info)) != sizeof(info))
      return;

   const int number = (int)info.ssi_signo;
   if (number == SIGCHLD)
      reap(state);
   else if (number == SESSION_ABANDONED)
      state->status = W_EXITCODE(0, SIGKILL);
   else if (!state->program && number != SIGWINCH)
      state->status = W_EXITCODE(0, number);
   else if (state->program && info.ssi_int != SESSION_FROM_TERMINAL)
      kill(state->program, number);
}

static void
on_ready(struct state *state)
{
   /* Otherwise it is ending, and its status says why. */
   if (!compositor_learn_display(&state->compositor))
      return;

   if (!state->session->screenshot)
      start_program(state);
   else if (!(state->camera = camera_connect(state->compositor.socket)))
      fail(state, RUN_EXIT_FAILURE, "the desktop's compositor takes no screenshots");
}

static void
on_camera(struct state *state, const struct pollfd *events)
{
   if (!camera_dispatch(state->camera, events))
      fail(state, RUN_EXIT_FAILURE, "cannot capture the desktop");
   else if (!state->program && camera_is_ready(state->camera))
      start_program(state);
}

static void
save_screenshot(struct state *state)
{
   const char *path = state->session->screenshot, *error = camera_save(state->camera, path);

   if (error) {
      fprintf(stderr, "pops-run: cannot write the screenshot '%s': %s\n", path, error);
      state->status = state->status ?: W_EXITCODE(RUN_EXIT_FAILURE, 0);
   } else if (!camera_saw_window(state->camera)) {
      fputs("pops-run: warning: no window appeared, so the screenshot is empty\n", stderr);
   }
}

int
session_run(const struct session *session)
{
   struct state state = {session, .status = RUNNING};

   family_adopt_orphans();
   state.compositor = compositor_start(session->folder, session->screenshot);

   struct pollfd events[2 + CAMERA_EVENTS] = {
      {signalfd(-1, &session->handled, SFD_CLOEXEC), POLLIN},
      {state.compositor.ready, POLLIN},
   };

   while (state.status == RUNNING) {
      if (poll(events, state.camera ? 2 + CAMERA_EVENTS : 2, -1) <= 0)
         continue;

      if (events[0].revents) {
         on_signal(&state, events[0].fd);
      } else if (events[1].revents) {
         on_ready(&state);
         events[1].fd = -1;
         if (state.camera)
            camera_get_events(state.camera, events + 2);
      } else {
         on_camera(&state, events + 2);
      }
   }

   family_end();
   compositor_remove_x11_socket(&state.compositor);
   compositor_print_log(&state.compositor, state.desktop_failed);
   if (state.camera && state.program)
      save_screenshot(&state);
   return state.status;
}
