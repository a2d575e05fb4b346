/* SPDX-License-Identifier: MIT */

/* What the program calls the memory that an access reaches. */

#ifndef SIM_RACE_RESOURCE_H
#define SIM_RACE_RESOURCE_H

#include "race/actor.h"

/* The resource that it most likely went through, and its program. Either may be NULL. */
const struct race_name *race_resource(const struct race_event *e, uint64_t address);
const struct race_name *race_program(const struct race_event *e, uint64_t address);

/* Whether it can have gone through one of this kind. */
bool race_may_use(const struct race_event *e, uint64_t address, const char *kind);

/* Such as "Nodes.node[517].depth", which the caller frees. NULL if no member holds the address. */
char *race_member(const struct race_event *e, uint64_t address);

#endif
