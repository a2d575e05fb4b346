/* SPDX-License-Identifier: MIT */

#include "core/icache.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "util/hash_table.h"

#include "base/alloc.h"
#include "core/trace.h"
#include "memory/vm.h"

#define MAX_PROGRAM_SIZE (4u << 20)

uint32_t icache_epoch = 1;
icache_decoder *icache_decode;

/* Reads as much as is mapped, since an instruction may be the last of its page. */
static unsigned
read_code(uint64_t pc, uint32_t *words, unsigned count)
{
   unsigned size = 0;
   do {
      words[size / 4] = vm_read32(pc + size);
      size += 4;
   } while (size < 4 * count && vm_lookup(pc + size + 3));
   return size;
}

struct inst *
icache_fetch(uint64_t pc, bool wave64)
{
   static struct hash_table_u64 *decoded;
   if (!decoded)
      decoded = _mesa_hash_table_u64_create(NULL);

   const uint64_t key = pc << 1 | wave64;
   struct inst *inst = _mesa_hash_table_u64_search(decoded, key);
   if (inst && inst->epoch == icache_epoch)
      return inst;

   uint32_t words[ARRAY_SIZE(inst->raw)] = {0};
   const unsigned size = read_code(pc, words, ARRAY_SIZE(words));

   if (!inst) {
      inst = sim_alloc(sizeof(*inst));
      _mesa_hash_table_u64_insert(decoded, key, inst);
   }
   if (!inst->size || memcmp(inst->raw, words, sizeof(words)) != 0) {
      isa_release(inst);
      icache_decode(inst, words, size, pc, wave64);
      trace_code(inst);
   }
   inst->epoch = icache_epoch;
   return inst;
}

unsigned
icache_program_size(uint64_t entry, bool wave64)
{
   uint64_t pc = entry, reach = entry;

   while (pc <= reach && pc - entry < MAX_PROGRAM_SIZE && vm_lookup(pc)) {
      const struct inst *inst = icache_fetch(pc, wave64);
      pc += inst->size;
      if (!inst->is_last)
         reach = MAX2(reach, pc);
      if (inst->is_branch)
         reach = MAX2(reach, inst->branch_target);
   }
   return (unsigned)(pc - entry);
}

void
icache_print_around(uint64_t entry, uint64_t pc, bool wave64)
{
   const uint64_t before = 64, after = 24;

   /* Only a walk from the entry finds where the earlier instructions start. */
   uint64_t at = pc - entry < MAX_PROGRAM_SIZE ? entry : pc;
   while (at <= pc + after && vm_lookup(at)) {
      const struct inst *inst = icache_fetch(at, wave64);
      if (at + before >= pc)
         fprintf(stderr, "  %s %5" PRIx64 "  %s\n", at == pc ? "=>" : "  ", at - entry, inst->text);
      at += inst->size;
   }
}
