/* SPDX-License-Identifier: MIT */

/* Runs the compositor, the program and the camera, and ends them all. */

#ifndef POPS_DESKTOP_SESSION_H
#define POPS_DESKTOP_SESSION_H

#include <signal.h>

/* Tells the session that the process that the user started is gone. */
#define SESSION_ABANDONED SIGRTMIN

/* With this value, a signal that the program has already got from the terminal. */
#define SESSION_FROM_TERMINAL 1

struct session {
   char **argv;
   const char *screenshot; /* or NULL */
   const char *folder;     /* private, for the compositor's socket */
   pid_t process_group;    /* the user's */
   sigset_t user_mask, handled;
};

/* Returns a wait status. The handled signals must be blocked. */
int session_run(const struct session *session);

#endif
