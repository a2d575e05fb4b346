/* SPDX-License-Identifier: MIT */

/* The two ways in which a simulation ends early. Neither returns. */

#ifndef SIM_BASE_STOP_H
#define SIM_BASE_STOP_H

#include "util/macros.h"

#include "base/status.h"

/* A hardware rule was broken, or the GPU would fault or hang. `rule` is the rule's id. */
NORETURN void stop_fault(const char *rule, const char *format, ...) PRINTFLIKE(2, 3);

/* The program needs something that is not modelled. */
NORETURN void stop_unsupported(const char *format, ...) PRINTFLIKE(1, 2);

/* While set, `describe` prints what the GPU was working on below the message. */
extern void (*stop_describe)(void);

/* If set, the last thing that the process does. */
extern void (*stop_clean_up)(int status);

#endif
