/* SPDX-License-Identifier: MIT */

/* Each binds an instruction, and returns true, if the mnemonic is one of its own. */

#ifndef SIM_CONTROL_FAMILIES_H
#define SIM_CONTROL_FAMILIES_H

#include "isa/names.h"
#include "isa/operands.h"

bool branch_bind(struct inst *inst, struct isa_fields *f);
bool wait_bind(struct inst *inst, struct isa_fields *f);
bool message_bind(struct inst *inst, struct isa_fields *f);
bool hwreg_bind(struct inst *inst, struct isa_fields *f);
bool export_bind(struct inst *inst, struct isa_fields *f);

#endif
