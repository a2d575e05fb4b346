/* SPDX-License-Identifier: MIT */

/* The own failures of pops-run, and of the desktop that it starts. */

#ifndef POPS_RUN_FAIL_H
#define POPS_RUN_FAIL_H

/* As env(1) and timeout(1) use them. */
#define RUN_EXIT_FAILURE 125
#define RUN_EXIT_CANNOT_RUN 126
#define RUN_EXIT_NOT_FOUND 127

#define RUN_PRINTFLIKE __attribute__((format(printf, 1, 2)))

_Noreturn void run_fail(const char *format, ...) RUN_PRINTFLIKE;

/* Returns a new string. Nothing is freed: these processes make only a few. */
char *run_format(const char *format, ...) RUN_PRINTFLIKE;

/* Replaces this process by the program, or exits with the status that says why not. */
_Noreturn void run_become(char **argv);

/* Ends this process as the one did whose wait status this is. */
_Noreturn void run_exit_like(int status);

#endif
