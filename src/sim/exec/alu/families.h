/* SPDX-License-Identifier: MIT */

/* Each binds an instruction, and returns true, if the mnemonic is one of its own. */

#ifndef SIM_ALU_FAMILIES_H
#define SIM_ALU_FAMILIES_H

#include "isa/names.h"
#include "isa/operands.h"

bool salu_bind(struct inst *inst, struct isa_fields *f);
bool lanes_bind(struct inst *inst, struct isa_fields *f);
bool interp_bind(struct inst *inst, struct isa_fields *f);
bool valu_bind(struct inst *inst, struct isa_fields *f);

#endif
