/* SPDX-License-Identifier: MIT */

#include "core/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "util/hash_table.h"

#include "base/alloc.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "isa/operands.h"

uint64_t trace_wave = UINT64_MAX;

static FILE *code_file;

void
trace_init(const char *wave_number, const char *code_log)
{
   if (wave_number)
      trace_wave = strtoull(wave_number, NULL, 10);
   if (!code_log)
      return;

   code_file = fopen(code_log, "ae");
   if (!code_file)
      stop_unsupported("a log of code in %s: %s", code_log, strerror(errno));
   setvbuf(code_file, NULL, _IOLBF, 0); /* other processes append too */
}

/* A run of equal lanes is printed once, with its length. */
static void
print_lanes(const uint32_t *values, unsigned count)
{
   for (unsigned i = 0, run; i < count; i += run) {
      for (run = 1; i + run < count && values[i + run] == values[i];)
         run++;
      fprintf(stderr, " %x", values[i]);
      if (run > 1)
         fprintf(stderr, "*%u", run);
   }
}

static void
print_change(enum operand_kind kind, unsigned reg, const uint32_t *before, const uint32_t *after,
             unsigned count)
{
   char name[32];

   if (memcmp(before, after, count * sizeof(*after)) != 0) {
      isa_name_register(&(struct operand){kind, 1, reg}, name, sizeof(name));
      fprintf(stderr, " | %s =", name);
      print_lanes(after, count);
   }
}

void
trace_execute(struct wave *w, const struct inst *inst)
{
   static struct wave *before;

   if (!before) {
      before = sim_alloc_lasting(sizeof(*before));
      fprintf(stderr, "pops-sim: trace of wave %" PRIu64 ", EXEC 0x%" PRIx64 "\n", w->number,
              wave_exec(w));
   }
   *before = *w;
   inst->execute(w, inst);
   if (w->instructions != before->instructions)
      return; /* it will run again */

   fprintf(stderr, "  %5" PRIx64 "  %s", inst->pc - w->entry, inst->text);
   for (unsigned i = 0; i < SGPR_COUNT; i++)
      print_change(OPERAND_SGPR, i, &before->sgprs[i], &w->sgprs[i], 1);
   for (unsigned i = 0; i < MAX_VGPRS; i++)
      print_change(OPERAND_VGPR, i, before->vgprs[i], w->vgprs[i], w->lanes);
   fputs(w->scc == before->scc ? "\n" : w->scc ? " | scc = 1\n" : " | scc = 0\n", stderr);
}

void
trace_code(const struct inst *inst)
{
   static struct hash_table_u64 *logged;
   if (!code_file || inst->unsupported || inst->is_illegal)
      return;

   if (!logged)
      logged = _mesa_hash_table_u64_create(NULL);
   uint64_t key = inst->wave64;
   for (unsigned i = 0; i < inst->size / 4; i++)
      key = (key + inst->raw[i]) * 0x9e3779b97f4a7c15ull;
   if (_mesa_hash_table_u64_search(logged, key))
      return;
   _mesa_hash_table_u64_insert(logged, key, logged);

   fprintf(code_file, "%s %u", chip.name, 32u << inst->wave64);
   for (unsigned i = 0; i < inst->size / 4; i++)
      fprintf(code_file, " %x", inst->raw[i]);
   fputc('\n', code_file);
}
