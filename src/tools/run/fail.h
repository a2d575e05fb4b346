/* SPDX-License-Identifier: MIT */

/* pops-run's own failures. */

#ifndef POPS_RUN_FAIL_H
#define POPS_RUN_FAIL_H

/* As env(1) and timeout(1) use them. */
#define RUN_EXIT_FAILURE 125
#define RUN_EXIT_CANNOT_RUN 126
#define RUN_EXIT_NOT_FOUND 127

#define RUN_PRINTFLIKE __attribute__((format(printf, 1, 2)))

_Noreturn void run_fail(const char *format, ...) RUN_PRINTFLIKE;

/* Returns a new string. Nothing is freed: the process is about to be replaced. */
char *run_format(const char *format, ...) RUN_PRINTFLIKE;

#endif
