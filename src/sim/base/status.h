/* SPDX-License-Identifier: MIT */

/* The exit statuses of a run that the simulator ends. */

#ifndef SIM_BASE_STATUS_H
#define SIM_BASE_STATUS_H

#define SIM_EXIT_FAULT 70
#define SIM_EXIT_UNSUPPORTED 71
#define SIM_EXIT_RACE 72 /* which pops-run gives in place of 0 */

#endif
