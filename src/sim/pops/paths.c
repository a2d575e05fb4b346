/* SPDX-License-Identifier: MIT */

#include "pops/paths.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "util/u_dynarray.h"

#include "base/alloc.h"
#include "base/stop.h"
#include "chip/chip.h"
#include "core/icache.h"
#include "core/in_flight.h"

#define PACKER_WAIT_STATES 2
#define M0_WAIT_STATES 1
#define LONG_AGO 64 /* more than any counter holds */
#define NO_FLAG UINT16_MAX

enum phase {
   BEFORE,
   INSIDE,
   AFTER,
   PHASE_COUNT
};

/* No wave skips both sides of a divergent branch. */
enum lanes {
   LANES_UNKNOWN,
   LANES_NONE,
   LANES_SOME,
   LANES_COUNT
};

/* For each counter, the accesses since the section's last write; then wait states. */
enum {
   SINCE_PACKER = COUNTER_COUNT,
   SINCE_M0,
   AGE_COUNT
};

struct path {
   uint64_t pc;
   enum phase phase;
   enum lanes lanes;
   bool exported;
   uint16_t flag; /* a lane mask that is known to be full, or VCC if that is known to be empty */
   uint8_t ages[AGE_COUNT];
};

/* The least of each age with which a path has come to an instruction. */
struct visit {
   bool seen;
   uint16_t flag;
   uint8_t ages[AGE_COUNT];
};

static struct {
   uint64_t entry, pc;
   bool wave64;
} walk;

static void
describe(void)
{
   fprintf(stderr, "  on a path through pixel shader 0x%" PRIx64 ", which no wave has run yet\n",
           walk.entry);
   icache_print_around(walk.entry, walk.pc, walk.wave64);
}

static void
release(struct path *p)
{
   for (unsigned i = 0; chip.strict && i < COUNTER_COUNT; i++) {
      if (p->ages[i] < LONG_AGO)
         stop_fault("MEM-2", "a path leaves the section with a store in flight");
   }
   p->phase = AFTER;
}

static void
check_poll(const struct path *p)
{
   if (p->phase == BEFORE)
      stop_fault(chip.level < GFX10 ? "ENTER-5" : "ENTER-6",
                 "a path polls before setting its packer");
   if (p->phase == AFTER)
      stop_fault("ENTER-13", "a path polls after leaving the section");
   if (p->ages[SINCE_PACKER] < PACKER_WAIT_STATES)
      stop_fault("ENTER-15", "a path polls too soon after setting its packer");
}

static void
send_message(struct path *p, unsigned message)
{
   if (chip.level < GFX10 && p->ages[SINCE_M0] < M0_WAIT_STATES)
      stop_fault("EXIT-6", "a path sends a message right after writing M0");
   if (message != MESSAGE_ORDERED_PS_DONE)
      return;

   if (chip.level >= GFX11)
      stop_fault("EXIT-4", "a path sends ORDERED_PS_DONE, which this chip lacks");
   if (p->phase == AFTER)
      stop_fault("EXIT-2", "a path sends ORDERED_PS_DONE twice");
   release(p);
}

static void
grow(uint8_t *age, unsigned by)
{
   *age = MIN2(*age + by, LONG_AGO);
}

static void
count_access(struct path *p, const struct inst *inst)
{
   uint8_t *age = &p->ages[access_real_counter(inst->counter)];

   grow(age, 1);
   if (inst->shares_write && p->phase == INSIDE)
      *age = 0;
}

static void
take_step(struct path *p, const struct inst *inst)
{
   switch (inst->step) {
   case STEP_ACCESS:
      count_access(p, inst);
      break;
   case STEP_WAIT:
      for (unsigned i = 0; i < COUNTER_COUNT; i++)
         grow(&p->ages[i], inst->limits[i] <= p->ages[i] ? LONG_AGO : 0);
      break;
   case STEP_WRITE_EXEC:
   case STEP_INVERT_EXEC:
      p->lanes =
         inst->step == STEP_INVERT_EXEC && p->lanes == LANES_NONE ? LANES_SOME : LANES_UNKNOWN;
      break;
   case STEP_SET_PACKER:
   case STEP_AWAIT_EVENT:
      if (p->phase == AFTER)
         stop_fault(chip.level < GFX11 ? "ENTER-13" : "EXIT-4",
                    "a path enters the section after leaving it");
      p->phase = INSIDE;
      break;
   case STEP_MESSAGE:
      send_message(p, inst->immediate);
      break;
   case STEP_LAST_EXPORT:
      if (p->exported)
         stop_fault("EXPORT-1", "a path has two final exports");
      p->exported = true;
      if (chip.level >= GFX11)
         release(p);
      break;
   case STEP_END:
      if (p->phase == INSIDE && chip.level < GFX11)
         stop_fault("EXIT-1", "a path ends without ORDERED_PS_DONE after setting its packer");
      if (!p->exported)
         stop_fault("EXPORT-1", "a path ends without a final export");
      break;
   default:
      break;
   }
}

/* Compilers join the sides of a uniform branch, and part them again by a constant lane mask. */
static void
follow_flag(struct path *p, const struct inst *inst)
{
   const struct operand *op = inst->operands;

   if (inst->step == STEP_MOVE && op[0].kind == OPERAND_SGPR && op[0].reg < SGPR_VCC &&
       op[1].kind == OPERAND_INTEGER && op[1].integer == -1) {
      p->flag = op[0].reg;
   } else if (inst->step == STEP_AND_NOT && op[0].kind == OPERAND_SGPR && op[0].reg == SGPR_VCC &&
              op[2].kind == OPERAND_SGPR && op[2].reg == p->flag && p->flag != SGPR_VCC) {
      p->flag = SGPR_VCC;
   } else {
      for (unsigned i = 0; i < inst->register_count; i++) {
         if (inst->registers[i] == p->flag || inst->registers[i] == p->flag + inst->wave64)
            p->flag = NO_FLAG;
      }
   }
}

static bool
may_branch(const struct path *p, const struct inst *inst)
{
   return inst->is_branch && !(inst->step == STEP_SKIP && p->lanes == LANES_SOME) &&
          !(inst->step == STEP_BRANCH_IF && p->flag == SGPR_VCC);
}

static void
advance(struct path *p, const struct inst *inst)
{
   const unsigned wait_states = inst->step == STEP_NOP ? (inst->immediate & 7) + 1 : 1;
   const struct operand *result = &inst->operands[0];

   for (unsigned i = 0; i < inst->operand_count; i++) {
      if (inst->operands[i].kind == OPERAND_POPS_EXITING)
         check_poll(p);
   }
   take_step(p, inst);
   follow_flag(p, inst);

   grow(&p->ages[SINCE_PACKER], wait_states);
   p->ages[SINCE_PACKER] =
      inst->step == STEP_SET_PACKER ? 0 : MIN2(p->ages[SINCE_PACKER], PACKER_WAIT_STATES);
   p->ages[SINCE_M0] = inst->result_count && !inst->uses_simd && result->kind == OPERAND_SGPR &&
                             result->reg == SGPR_M0
                          ? 0
                          : M0_WAIT_STATES;
   p->pc += inst->size;
}

/* Returns false if the path can show nothing that earlier ones could not. */
static bool
merge(struct visit visits[2], struct path *p)
{
   /* Each place remembers the paths with one flag, and those without. */
   if (visits[true].seen && visits[true].flag != p->flag)
      p->flag = NO_FLAG;

   struct visit *visit = &visits[p->flag != NO_FLAG];
   bool is_new = !visit->seen;

   for (unsigned i = 0; i < AGE_COUNT; i++) {
      if (!visit->seen || p->ages[i] < visit->ages[i]) {
         visit->ages[i] = p->ages[i];
         is_new = true;
      }
   }
   visit->seen = true;
   visit->flag = p->flag;
   return is_new;
}

void
pops_check_paths(uint64_t entry, bool wave64)
{
   const unsigned size = icache_program_size(entry, wave64);
   struct visit(*visits)[PHASE_COUNT][LANES_COUNT][2][2] =
      sim_alloc((size / 4 + 1) * sizeof(*visits));
   void (*const outer)(void) = stop_describe;
   struct util_dynarray open = {0};
   struct path p = {.pc = entry, .flag = NO_FLAG};

   walk.entry = entry;
   walk.wave64 = wave64;
   stop_describe = describe;
   memset(p.ages, LONG_AGO, sizeof(p.ages));
   util_dynarray_append(&open, p);

   while (open.size) {
      p = util_dynarray_pop(&open, struct path);

      while (p.pc - entry < size &&
             merge(visits[(p.pc - entry) / 4][p.phase][p.lanes][p.exported], &p)) {
         const struct inst *inst = icache_fetch(walk.pc = p.pc, wave64);
         if (inst->unsupported)
            stop_unsupported("instruction %s", inst->unsupported);

         advance(&p, inst);
         if (may_branch(&p, inst)) {
            struct path taken = p;
            taken.lanes = inst->step == STEP_SKIP ? LANES_NONE : p.lanes;
            taken.pc = inst->branch_target;
            util_dynarray_append(&open, taken);
         }
         if (inst->is_last)
            break;
      }
   }

   stop_describe = outer;
   util_dynarray_fini(&open);
   free(visits);
}
