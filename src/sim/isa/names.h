/* SPDX-License-Identifier: MIT */

/* Taking an opcode's name apart. */

#ifndef SIM_ISA_NAMES_H
#define SIM_ISA_NAMES_H

#include "isa/inst.h"

/* Instructions that need only their function. The table ends with an empty row. */
struct isa_plain_op {
   const char *names;
   void (*execute)(struct wave *, const struct inst *);
   unsigned variant;
};
bool isa_bind_plain(const struct isa_plain_op *ops, struct inst *inst, const char *name);

/* Whether a list of names separated by spaces holds this one. */
bool isa_names_hold(const char *names, const char *name);
/* Advances the string if it starts with the prefix. */
bool isa_skip(const char **string, const char *prefix);

/* Reads a condition such as "nlt_" off the string. */
bool isa_skip_relations(const char **string, unsigned *relations);

#endif
