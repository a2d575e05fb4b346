/* SPDX-License-Identifier: MIT */

/* Cache policies, sizes and atomic operations, which the memory families share. */

#ifndef SIM_MEMORY_ACCESS_KINDS_H
#define SIM_MEMORY_ACCESS_KINDS_H

#include "core/access.h"
#include "isa/names.h"
#include "isa/operands.h"

/* Takes the cache bits of any generation. */
struct cache_policy access_take_policy(struct isa_fields *f);

/* Marks a vector access, and chooses its counter. */
void access_set_step(struct inst *inst, enum access_kind kind, struct cache_policy policy);

/* Sizes such as "dwordx2", "u8" and "short_d16_hi", into inst->mem. */
bool access_parse_size(struct inst *inst, const char *name);

/* From the end of a mnemonic. */
bool atomic_parse(const char *name, uint8_t *op, uint8_t *bytes);

#endif
