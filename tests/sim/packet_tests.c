/* SPDX-License-Identifier: MIT */

/* Command buffers, whole and broken, and the shaders that they start. */

#include "common/sid.h"

#include "unit.h"

#include "base/stop.h"
#include "chip/regs.h"
#include "core/scheduler.h"
#include "cp/cp.h"

#define DATA (UNIT_MEMORY + 0x1000)
#define CODE (UNIT_MEMORY + 0x2000)

#define SET_SH(reg, value) PKT3(PKT3_SET_SH_REG, 1, 0), ((reg)-SI_SH_REG_OFFSET) / 4, value

#define RUN(...)                                                                                   \
   do {                                                                                            \
      const uint32_t words[] = {__VA_ARGS__};                                                      \
      vm_write(UNIT_MEMORY, words, sizeof(words));                                                 \
      cp_execute(REG_QUEUE_GRAPHICS, UNIT_MEMORY, ARRAY_SIZE(words));                              \
      cp_end_submission();                                                                         \
   } while (0)

#define DISPATCH                                                                                   \
   SET_SH(R_00B830_COMPUTE_PGM_LO, CODE >> 8), SET_SH(R_00B81C_COMPUTE_NUM_THREAD_X, 1),           \
      PKT3(PKT3_DISPATCH_DIRECT, 3, 0), 1, 1, 1, 1

static void
shadowing(void)
{
   const uint32_t offset = (R_02880C_DB_SHADER_CONTROL - SI_CONTEXT_REG_OFFSET) / 4;
#define LOAD                                                                                       \
   PKT3(PKT3_CONTEXT_CONTROL, 1, 0), 0x80000002, 0x80000002, PKT3(PKT3_LOAD_CONTEXT_REG, 3, 0),    \
      DATA, 0, offset, 1

   RUN(LOAD, PKT3(PKT3_SET_CONTEXT_REG, 1, 0), offset, 0x10000, PKT3(PKT3_CLEAR_STATE, 0, 0), 0);
   CHECK(!REG(DB_SHADER_CONTROL), "CLEAR_STATE kept a register");
   RUN(LOAD);
   CHECK(FIELD(DB_SHADER_CONTROL, PRIMITIVE_ORDERED_PIXEL_SHADER), "the shadow was not restored");
}

static void
predication(void)
{
#define WRITE(predicated, at) PKT3(PKT3_WRITE_DATA, 3, predicated), 5 << 8, DATA + (at), 0, 1
   RUN(PKT3(PKT3_SET_PREDICATION, 2, 0), PREDICATION_OP_BOOL64 << 16 | PREDICATION_DRAW_VISIBLE,
       DATA, 0, WRITE(1, 8), WRITE(0, 12));
   CHECK(vm_read64(DATA + 8) == 1ull << 32, "only the packet without the predicate runs");
}

static void
truncated(void)
{
   RUN(PKT3(PKT3_SET_SH_REG, 5, 0), 0);
}

static void
too_short(void)
{
   RUN(PKT3(PKT3_DISPATCH_DIRECT, 0, 0), 1);
}

static void
unknown_opcode(void)
{
   RUN(PKT3(0xfe, 0, 0), 0);
}

static void
endless_chain(void)
{
   RUN(PKT3(PKT3_INDIRECT_BUFFER, 2, 0), UNIT_MEMORY, 0, 4 | 1u << 20);
}

static void
endless_wait(void)
{
   RUN(PKT3(PKT3_WAIT_REG_MEM, 5, 0), WAIT_REG_MEM_EQUAL | WAIT_REG_MEM_MEM_SPACE(1), DATA, 0, 1, 1,
       4);
}

static void
endless_shader(void)
{
   const uint32_t branch_to_itself = 0xbf82ffff;
   sched_watchdog = 100000;
   vm_write(CODE, &branch_to_itself, 4);
   RUN(DISPATCH);
}

static void
huge_dispatch(void)
{
   RUN(PKT3(PKT3_DISPATCH_DIRECT, 3, 0), ~0u, ~0u, ~0u, 1);
}

const struct unit_test packet_tests[] = {
   {"packet/shadowing", "navi21", shadowing},
   {"packet/predication", "navi21", predication},
   {"packet/truncated", "navi21", truncated, SIM_EXIT_FAULT},
   {"packet/too-short", "navi21", too_short, SIM_EXIT_FAULT},
   {"packet/unknown-opcode", "navi21", unknown_opcode, SIM_EXIT_UNSUPPORTED},
   {"packet/endless-chain", "navi21", endless_chain, SIM_EXIT_FAULT},
   {"packet/endless-wait", "navi21", endless_wait, SIM_EXIT_FAULT},
   {"packet/endless-shader", "navi21", endless_shader, SIM_EXIT_FAULT},
   {"packet/huge-dispatch", "navi21", huge_dispatch, SIM_EXIT_UNSUPPORTED},
   {0},
};
