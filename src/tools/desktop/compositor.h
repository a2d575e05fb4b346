/* SPDX-License-Identifier: MIT */

/* A headless Weston, which starts Xwayland when a program asks for it. */

#ifndef POPS_DESKTOP_COMPOSITOR_H
#define POPS_DESKTOP_COMPOSITOR_H

#include <stdbool.h>
#include <sys/types.h>

#define DESKTOP_BACKGROUND 0x2b3a47

struct compositor {
   pid_t pid;
   const char *folder;
   const char *socket;
   int ready;        /* becomes readable once programs can connect */
   char display[16]; /* for X11 */
};

/* Exits, naming the package, if a part is not installed. */
void compositor_check_installed(void);

struct compositor compositor_start(const char *folder, bool allow_capture);

/* Reads `ready`. False if the compositor has ended instead. */
bool compositor_learn_display(struct compositor *compositor);

/* Everything, or only what the simulator said. */
void compositor_print_log(const struct compositor *compositor, bool all);

/* After it has ended: a Weston that was killed leaves these behind. */
void compositor_remove_x11_socket(const struct compositor *compositor);

#endif
