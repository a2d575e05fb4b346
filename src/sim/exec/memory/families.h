/* SPDX-License-Identifier: MIT */

/* Each binds an instruction, and returns true, if the mnemonic is one of its own. */

#ifndef SIM_MEMORY_FAMILIES_H
#define SIM_MEMORY_FAMILIES_H

#include "isa/names.h"
#include "isa/operands.h"

bool smem_bind(struct inst *inst, struct isa_fields *f);
bool vmem_bind(struct inst *inst, struct isa_fields *f);
bool image_bind(struct inst *inst, struct isa_fields *f);
bool gds_bind(struct inst *inst, struct isa_fields *f);
bool lds_bind(struct inst *inst, struct isa_fields *f);
bool cache_control_bind(struct inst *inst, struct isa_fields *f);

#endif
