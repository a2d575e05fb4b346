/* SPDX-License-Identifier: MIT */

/* Editing the environment that the program will get. */

#ifndef POPS_RUN_ENVIRONMENT_H
#define POPS_RUN_ENVIRONMENT_H

/* NULL for an empty value too, which in a search path would mean the current folder. */
const char *run_env_get(const char *name);

/* NULL removes the variable. */
void run_env_set(const char *name, const char *value);

/* Leaves a variable that the user has set as it is. */
void run_env_default(const char *name, const char *value);

/* For variables that hold a list. They keep what the user has put there. */
void run_env_prepend(const char *name, char separator, const char *items);
void run_env_append(const char *name, char separator, const char *items);

/* Takes a word out of a list of Mesa debug flags. */
void run_env_remove_flag(const char *name, const char *flag);

#endif
