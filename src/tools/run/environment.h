/* SPDX-License-Identifier: MIT */

#ifndef POPS_RUN_SUPPORT_H
#define POPS_RUN_SUPPORT_H

/* As env(1) and timeout(1) use them. */
#define RUN_EXIT_FAILURE 125
#define RUN_EXIT_CANNOT_RUN 126
#define RUN_EXIT_NOT_FOUND 127

#define RUN_PRINTFLIKE __attribute__((format(printf, 1, 2)))

_Noreturn void run_fail(const char *format, ...) RUN_PRINTFLIKE;

/* Returns a new string. Nothing is freed: the process is about to be replaced. */
char *run_format(const char *format, ...) RUN_PRINTFLIKE;

void run_env_set(const char *name, const char *value);

/* Leaves a variable that the user has set as it is. */
void run_env_default(const char *name, const char *value);

/* For variables that hold a list. They keep what the user has put there. */
void run_env_prepend(const char *name, char separator, const char *items);
void run_env_append(const char *name, char separator, const char *items);

/* Takes a word out of a list of Mesa debug flags. */
void run_env_remove_flag(const char *name, const char *flag);

#endif
