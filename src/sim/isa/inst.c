/* SPDX-License-Identifier: MIT */

#include "isa/inst.h"

#include <stdlib.h>

void
isa_release(struct inst *inst)
{
   if (inst->second)
      free(inst->second->unsupported);
   free(inst->second);
   free(inst->text);
   free(inst->unsupported);
}
