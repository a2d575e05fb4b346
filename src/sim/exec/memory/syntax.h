/* SPDX-License-Identifier: MIT */

/* The parts of a memory instruction's text that its families share. */

#ifndef SIM_MEMORY_SYNTAX_H
#define SIM_MEMORY_SYNTAX_H

#include "isa/parse.h"

/* Takes the cache bits of any generation. */
struct cache_policy access_take_policy(struct isa_text *text);

/* Sizes such as "dwordx2", "u8" and "short_d16_hi", in any generation's spelling, into inst->mem.
 */
bool access_parse_size(struct inst *inst, const char *name);

/* From the end of a mnemonic, in any generation's spelling. */
bool atomic_parse(const char *name, uint8_t *op, uint8_t *bytes);

#endif
