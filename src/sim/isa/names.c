/* SPDX-License-Identifier: MIT */

#include "isa/names.h"

#include <string.h>

#include "util/macros.h"

bool
isa_skip(const char **string, const char *prefix)
{
   const size_t length = strlen(prefix);
   if (strncmp(*string, prefix, length) != 0)
      return false;
   *string += length;
   return true;
}

bool
isa_names_hold(const char *names, const char *name)
{
   const size_t length = strlen(name);
   for (const char *p = names; length && (p = strstr(p, name)); p++) {
      if ((p == names || p[-1] == ' ') && (p[length] == ' ' || !p[length]))
         return true;
   }
   return false;
}

bool
isa_skip_relations(const char **string, unsigned *relations)
{
   /* In the order of their bit patterns. */
   static const char *const conditions[] = {
      "f_", "lt_",  "eq_",  "le_",  "gt_",  "lg_",  "ge_",  "o_",
      "u_", "nge_", "nlg_", "ngt_", "nle_", "neq_", "nlt_", "tru_",
   };
   for (*relations = 0; *relations < ARRAY_SIZE(conditions); ++*relations) {
      if (isa_skip(string, conditions[*relations]))
         return true;
   }
   return false;
}

bool
isa_bind_plain(const struct isa_plain_op *ops, struct inst *inst, const char *name)
{
   while (ops->names && !isa_names_hold(ops->names, name))
      ops++;
   if (!ops->names)
      return false;

   inst->execute = ops->execute;
   inst->variant = ops->variant;
   return true;
}
