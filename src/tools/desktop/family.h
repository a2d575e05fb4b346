/* SPDX-License-Identifier: MIT */

/* The processes below this one. */

#ifndef POPS_DESKTOP_FAMILY_H
#define POPS_DESKTOP_FAMILY_H

/* Makes orphaned descendants our children. SIGCHLD must be blocked. */
void family_adopt_orphans(void);

/* Asks them all to end, kills those that take too long, and returns when none is left. */
void family_end(void);

#endif
