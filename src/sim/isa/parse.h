/* SPDX-License-Identifier: MIT */

/* An instruction's text, split into operands and modifiers. A modifier that nothing takes makes the
 * instruction unsupported, so nothing is ever ignored by accident. */

#ifndef SIM_ISA_PARSE_H
#define SIM_ISA_PARSE_H

#include "isa/inst.h"

#define ISA_MAX_MODIFIERS 12

/* An instruction's text while it is being bound. */
struct isa_text {
   char buffer[256];
   char name[64]; /* without the encoding's suffix */
   unsigned modifier_count;
   struct isa_modifier {
      const char *key, *value;
      bool taken;
   } modifiers[ISA_MAX_MODIFIERS];
};

/* Returns false if the text is too long or has too many parts. */
bool isa_parse(const char *source, struct isa_text *text, struct inst *inst);

/* These take a modifier. */
const char *isa_take(struct isa_text *text, const char *key); /* NULL if absent */
int isa_take_int(struct isa_text *text, const char *key, int absent);
unsigned isa_take_list(struct isa_text *text, const char *key, unsigned bits, unsigned absent);
const char *isa_take_prefix(struct isa_text *text, const char *prefix); /* the rest of the key */
void isa_take_all(struct isa_text *text);
/* Gives one back, when its value turns out to be one that is not modelled. */
void isa_leave(struct isa_text *text, const char *key);

static inline bool
isa_take_flag(struct isa_text *text, const char *key)
{
   return isa_take(text, key) != 0;
}

/* Instructions whose modifiers only spell out their immediate. The table ends with an empty row. */
struct isa_plain_op {
   const char *names;
   void (*execute)(struct wave *, const struct inst *);
   unsigned variant;
};
bool isa_bind_plain(const struct isa_plain_op *ops, struct inst *inst, struct isa_text *text);

/* Whether a list of names separated by spaces holds this one. */
bool isa_names_hold(const char *names, const char *name);
/* Advances the string if it starts with the prefix. */
bool isa_skip(const char **string, const char *prefix);

/* Reads a condition such as "nlt_" off the string. */
bool isa_skip_relations(const char **string, unsigned *relations);

#endif
