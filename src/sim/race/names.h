/* SPDX-License-Identifier: MIT */

/* Debug information in the command stream: which programs a call uses, and what they call their
 * resources. docs/driver.md has the format. The checker finds the same races without it. */

#ifndef SIM_RACE_NAMES_H
#define SIM_RACE_NAMES_H

#include <stddef.h>
#include <stdint.h>

#include "util/u_dynarray.h"

/* A program has its number and its label, and a resource its binding and its variable. */
struct race_name {
   char kind[16], stage[16];
   uint64_t address, size;
   unsigned number;
   const char *text;
};

struct race_names {
   unsigned references;
   uint64_t call;                /* counts the program's draws and dispatches */
   struct util_dynarray entries; /* struct race_name */
   char records[];
};

/* Takes the body of a NOP packet, which may be anything. */
void race_names_read(const char *body, size_t size);

/* Those that apply now, with a reference, or NULL. */
struct race_names *race_names_get(void);
void race_names_unref(struct race_names *names);

#endif
