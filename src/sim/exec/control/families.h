/* SPDX-License-Identifier: MIT */

/* Each binds an instruction, and returns true, if the mnemonic is one of its own. */

#ifndef SIM_CONTROL_FAMILIES_H
#define SIM_CONTROL_FAMILIES_H

#include "isa/parse.h"

bool branch_bind(struct inst *inst, struct isa_text *text);
bool wait_bind(struct inst *inst, struct isa_text *text);
bool message_bind(struct inst *inst, struct isa_text *text);
bool hwreg_bind(struct inst *inst, struct isa_text *text);
bool export_bind(struct inst *inst, struct isa_text *text);

#endif
