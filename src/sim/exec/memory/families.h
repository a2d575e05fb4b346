/* SPDX-License-Identifier: MIT */

/* Each binds an instruction, and returns true, if the mnemonic is one of its own. */

#ifndef SIM_MEMORY_FAMILIES_H
#define SIM_MEMORY_FAMILIES_H

#include "isa/parse.h"

bool smem_bind(struct inst *inst, struct isa_text *text);
bool vmem_bind(struct inst *inst, struct isa_text *text);
bool image_bind(struct inst *inst, struct isa_text *text);
bool gds_bind(struct inst *inst, struct isa_text *text);
bool lds_bind(struct inst *inst, struct isa_text *text);
bool cache_control_bind(struct inst *inst, struct isa_text *text);

#endif
