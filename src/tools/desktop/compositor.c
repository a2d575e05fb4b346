/* SPDX-License-Identifier: MIT */

#include "compositor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/common/fail.h"

#define X11_SOCKETS "/tmp/.X11-unix"

static const char *
find_program(const char *name, const char *package)
{
   char *rest = run_format("%s", getenv("PATH") ?: "/usr/bin");

   for (const char *folder; (folder = strsep(&rest, ":"));) {
      const char *path = run_format("%s/%s", *folder ? folder : ".", name);
      if (!access(path, X_OK))
         return path;
   }
   run_fail("--desktop needs the program %s: install the package %s", name, package);
}

static const char *weston, *xwayland;

void
compositor_check_installed(void)
{
   weston = find_program("weston", "weston, version 14 or later");
   xwayland = find_program("Xwayland", "xwayland");
}

/* Nothing on the screen but the program, and nothing that moves by itself. */
static void
write_settings(const char *path)
{
   FILE *file = fopen(path, "we");

   if (file) {
      fprintf(file,
              "[core]\nidle-time=0\n"
              "[shell]\nbackground-color=0xff%06x\npanel-position=none\nlocking=false\n"
              "startup-animation=none\nclose-animation=none\n"
              "[input-method]\npath=\n"
              "[xwayland]\npath=%s\n",
              DESKTOP_BACKGROUND, xwayland);
   }
   if (!file || fclose(file))
      run_fail("cannot write %s: %s", path, strerror(errno));
}

static _Noreturn void
become_weston(const char *folder, bool allow_capture, int output)
{
   const char *settings = run_format("%s/weston.ini", folder);
   const int log = open(run_format("%s/log", folder), O_WRONLY | O_CREAT | O_APPEND, 0600);
   sigset_t none;

   write_settings(settings);
   dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
   dup2(output, STDOUT_FILENO);
   dup2(log, STDERR_FILENO);
   closefrom(STDERR_FILENO + 1);

   sigemptyset(&none);
   sigprocmask(SIG_SETMASK, &none, NULL);
   signal(SIGTERM, SIG_DFL);
   prctl(PR_SET_PDEATHSIG, SIGTERM);

   setenv("XDG_RUNTIME_DIR", folder, 1);
   unsetenv("DISPLAY");

   /* These are about the program. */
   unsetenv("POPS_SIM_REPORT");
   unsetenv("MESA_EXTENSION_OVERRIDE");
   unsetenv("MESA_GL_VERSION_OVERRIDE");
   unsetenv("MESA_GLES_VERSION_OVERRIDE");
   unsetenv("WAYLAND_DEBUG");

   /* Weston runs the command once it is ready, and ends with it. */
   execl(weston, weston, "--backend=headless", "--renderer=gl", "--width=1024", "--height=768",
         "--xwayland", "--socket=wayland", run_format("--config=%s", settings),
         allow_capture ? "--debug" : "--idle-time=0", "--", "/bin/sh", "-c",
         "echo \"$DISPLAY\"; exec sleep infinity", NULL);
   run_fail("cannot run %s: %s", weston, strerror(errno));
}

struct compositor
compositor_start(const char *folder, bool allow_capture)
{
   int output[2];

   if (!mkdir(X11_SOCKETS, 0777))
      chmod(X11_SOCKETS, 01777);

   const pid_t pid = pipe2(output, O_CLOEXEC) ? -1 : fork();
   if (pid < 0)
      run_fail("cannot start the desktop: %s", strerror(errno));
   if (pid == 0)
      become_weston(folder, allow_capture, output[1]);

   close(output[1]);
   return (struct compositor){pid, folder, run_format("%s/wayland", folder), output[0]};
}

bool
compositor_learn_display(struct compositor *compositor)
{
   if (read(compositor->ready, compositor->display, sizeof(compositor->display) - 1) <= 0)
      return false;

   compositor->display[strcspn(compositor->display, "\n")] = '\0';
   return compositor->display[0] == ':';
}

void
compositor_print_log(const struct compositor *compositor, bool all)
{
   FILE *log = fopen(run_format("%s/log", compositor->folder), "re");
   char *line = NULL;
   size_t room = 0;

   while (log && getline(&line, &room, log) > 0) {
      if (all || strstr(line, "pops-sim:"))
         fprintf(stderr, "pops-run: the desktop: %s", line);
   }
   free(line);
   if (log)
      fclose(log);
}

void
compositor_remove_x11_socket(const struct compositor *compositor)
{
   const char *number = compositor->display + 1;
   const char *lock = run_format("/tmp/.X%s-lock", number);
   FILE *file = fopen(lock, "re");
   char owner[16];

   /* Another desktop may have taken the number already. */
   if (file && fgets(owner, sizeof(owner), file) && strtol(owner, NULL, 10) == compositor->pid) {
      unlink(run_format(X11_SOCKETS "/X%s", number));
      unlink(lock);
   }
   if (file)
      fclose(file);
}
