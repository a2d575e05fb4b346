/* SPDX-License-Identifier: MIT */

/* Debug information in the command stream: which programs a call uses, what they call their
 * resources, and where in their source each access is. docs/driver.md has the format.
 */

#ifndef SIM_RACE_NAMES_H
#define SIM_RACE_NAMES_H

#include <stddef.h>
#include <stdint.h>

#include "util/u_dynarray.h"

struct race_name {
   char kind[16], stage[16];
   uint64_t address, size;
   unsigned number;
   const char *text;
};

/* There is one for each text, and it lasts. */
struct race_place {
   bool after_section, incoherent, intel;
   const char *frames; /* a line each: source, number and text, with tabs between */
};

struct race_names {
   unsigned references;
   uint64_t call;                /* counts the program's draws and dispatches */
   uint64_t before_all_barriers; /* the last call that every kind of barrier has followed */
   struct util_dynarray entries; /* struct race_name */
   struct util_dynarray lines;
};

/* Takes the body of a NOP packet, which may be anything. */
void race_names_read(const char *body, size_t size);

/* Those that apply now, with a reference, or NULL. */
struct race_names *race_names_get(void);
void race_names_unref(struct race_names *names);

static inline bool
race_name_is(const struct race_name *name, const char *kind)
{
   return name && !strcmp(name->kind, kind);
}

/* Of the instruction at this address, or NULL. */
const struct race_place *race_place_at(const struct race_names *names, uint64_t address);

#endif
