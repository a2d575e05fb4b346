/* SPDX-License-Identifier: MIT */

/* Program flow, waits, messages and hardware registers. */

#include "access.h"
#include "cache.h"
#include "chip.h"
#include "numeric.h"
#include "pops.h"
#include "scheduler.h"
#include "stop.h"
#include "timing.h"

enum {
   HWREG_MODE = 1,
   HWREG_FLAT_SCRATCH = 20,
   HWREG_POPS_PACKER = 25
};
enum {
   MESSAGE_DEALLOC_VGPRS = 3,
   MESSAGE_ORDERED_PS_DONE = 7,
   MESSAGE_GET_REALTIME = 131
};

#define MODE_POPS_SHIFT 24

static unsigned
immediate(const struct inst *inst)
{
   return inst->raw[0] & 0xffff;
}

static void
nothing(struct wave *w, const struct inst *inst)
{
}

static void
end_program(struct wave *w, const struct inst *inst)
{
   w->state = WAVE_ENDED;
}

static void
jump(struct wave *w, uint64_t target)
{
   w->pc = target;
   w->clock += CYCLES_BRANCH;
}

enum condition {
   ALWAYS,
   SCC0,
   SCC1,
   VCCZ,
   VCCNZ,
   EXECZ,
   EXECNZ
};

static void
branch(struct wave *w, const struct inst *inst)
{
   const bool vcc = wave_mask(w, SGPR_VCC), exec = wave_exec(w);
   const bool taken[] = {true, !w->scc, w->scc, !vcc, vcc, !exec, exec};

   if (taken[inst->variant])
      jump(w, inst->branch_target);
}

static void
get_pc(struct wave *w, const struct inst *inst)
{
   /* Before GFX12 the address is sign-extended. */
   operand_set_scalar(w, &inst->operands[0], 'q',
                      chip.level >= GFX12 ? w->pc : U64(util_sign_extend(w->pc, 48)));
}

static void
set_pc(struct wave *w, const struct inst *inst)
{
   const uint64_t target = operand_scalar(w, &inst->operands[inst->operand_count > 1], 'q');
   if (inst->operand_count > 1)
      get_pc(w, inst);
   jump(w, target & VM_ADDRESS_MASK & ~3ull);
}

enum {
   WAIT_COMBINED = COUNTER_COUNT,
   WAIT_LOAD_LDS,
   WAIT_STORE_LDS,
   WAIT_ALL
};

static bool
wait_for(struct wave *w, const struct inst *inst, unsigned which)
{
   const unsigned imm = immediate(inst);
   uint8_t limits[COUNTER_COUNT];

   memset(limits, which == WAIT_ALL ? 0 : WAIT_NONE, sizeof(limits));
   if (which < COUNTER_COUNT) {
      limits[which] = imm & 63;
   } else if (which == WAIT_LOAD_LDS || which == WAIT_STORE_LDS) {
      limits[which == WAIT_LOAD_LDS ? COUNTER_LOAD : COUNTER_STORE] = imm >> 8 & 63;
      limits[COUNTER_LDS] = imm & 63;
   } else if (which == WAIT_COMBINED && chip.level >= GFX11) {
      limits[COUNTER_LOAD] = imm >> 10;
      limits[COUNTER_LDS] = imm >> 4 & 63;
   } else if (which == WAIT_COMBINED) {
      const unsigned lds_max = chip.level >= GFX10 ? 63 : 15, lds = imm >> 8 & lds_max;
      limits[COUNTER_LOAD] = (imm & 15) | (imm >> 14) << 4;
      limits[COUNTER_LDS] = lds == lds_max ? WAIT_NONE : lds;
   }

   const bool done = access_wait(w, limits);
   if (!done)
      wave_retry(w, inst);
   return done;
}

static void
wait_counters(struct wave *w, const struct inst *inst)
{
   wait_for(w, inst, inst->variant);
}

static void
end_ordered(struct wave *w, const struct inst *inst)
{
   if (wait_for(w, inst, WAIT_ALL)) {
      pops_message_done(w);
      end_program(w, inst);
   }
}

static void
sleep_wave(struct wave *w, const struct inst *inst)
{
   if (!pops_sleep(w, (immediate(inst) & 127) * CYCLES_SLEEP_UNIT))
      w->clock += U64(immediate(inst) & 127) * CYCLES_SLEEP_UNIT;
   w->yield = true;
}

static void
wait_event(struct wave *w, const struct inst *inst)
{
   /* GFX11's bit 0 means "do not wait", and GFX12's bit 1 means "wait". */
   const bool waits = chip.level >= GFX12 ? immediate(inst) & 2 : !(immediate(inst) & 1);
   if (waits && !pops_await_export_ready(w))
      wave_retry(w, inst);
}

static void
send_message(struct wave *w, const struct inst *inst)
{
   const unsigned message = immediate(inst);

   if (message == MESSAGE_ORDERED_PS_DONE)
      pops_message_done(w);
   else if (message == MESSAGE_GET_REALTIME && inst->operand_count)
      operand_set_scalar(w, &inst->operands[0], inst->operands[0].count == 2 ? 'q' : 'u', w->clock);
   else if (message == MESSAGE_DEALLOC_VGPRS && chip.level >= GFX11)
      w->vgpr_count = 0;
   else if (!w->message || !w->message(w, message))
      stop_unsupported("message %u", message);
}

static void
read_clock(struct wave *w, const struct inst *inst)
{
   operand_set_scalar(w, &inst->operands[0], 'q', w->clock);
}

enum {
   BARRIER_SIGNAL = 1,
   BARRIER_WAIT = 2
};

static void
barrier(struct wave *w, const struct inst *inst)
{
   access_publish(w);
   if (inst->variant & BARRIER_SIGNAL)
      sched_barrier_signal(w);
   if (inst->variant & BARRIER_WAIT)
      sched_barrier_wait(w);
}

static void
write_bits(uint32_t *reg, unsigned offset, unsigned size, uint32_t value)
{
   const uint32_t mask = U32(low_bits(size) << offset);
   *reg = (*reg & ~mask) | (value << offset & mask);
}

static void
set_register(struct wave *w, const struct inst *inst)
{
   const unsigned imm = immediate(inst), id = imm & 63, offset = imm >> 6 & 31,
                  size = (imm >> 11) + 1;
   const uint32_t value = operand_scalar(w, &inst->operands[MAX2(inst->operand_count, 1) - 1], 'u');

   if (id == HWREG_MODE) {
      const uint32_t before = w->mode;
      write_bits(&w->mode, offset, size, value);

      /* GFX9 has a bit per packer. */
      const unsigned packers = w->mode >> MODE_POPS_SHIFT & 3;
      if (chip.level < GFX10 && packers != (before >> MODE_POPS_SHIFT & 3))
         pops_set_packer(w, packers != 0, packers - 1);
   } else if (id == HWREG_POPS_PACKER && chip.level >= GFX10 && chip.level < GFX11) {
      write_bits(&w->pops_packer, offset, size, value);
      pops_set_packer(w, w->pops_packer & 1, w->pops_packer >> 1 & 3);
   } else if ((id & ~1u) == HWREG_FLAT_SCRATCH && chip.level >= GFX10) {
      write_bits(&w->sgprs[SGPR_FLAT_SCRATCH + (id & 1)], offset, size, value);
   } else {
      stop_unsupported("writing hardware register %u", id);
   }
}

static void
get_register(struct wave *w, const struct inst *inst)
{
   const unsigned imm = immediate(inst), id = imm & 63, cycles = 29;
   const bool is_clock = id == cycles || (id == cycles + 1 && chip.level >= GFX12);

   if (id != HWREG_MODE && !is_clock)
      stop_unsupported("reading hardware register %u", id);
   const uint32_t value = is_clock ? U32(w->clock >> 32 * (id - cycles)) : w->mode;
   operand_set_scalar(w, &inst->operands[0], 'u',
                      extract_unsigned(value, imm >> 6 & 31, (imm >> 11) + 1));
}

static void
set_float_mode(struct wave *w, const struct inst *inst)
{
   write_bits(&w->mode, inst->variant, 4, immediate(inst));
}

static void
index_registers(struct wave *w, const struct inst *inst)
{
   w->gpr_index_mode = inst->variant ? inst->raw[0] >> 8 & 15 : 0;
   if (inst->variant)
      w->sgprs[SGPR_M0] = (operand_scalar(w, &inst->operands[0], 'u') & 0xff) | w->gpr_index_mode
                                                                                   << 12;
}

static void
maintain_caches(struct wave *w, const struct inst *inst)
{
   access_publish(w);
   cache_invalidate_unit(w->unit, inst->variant);
}

/* GFX12's two count as a load and a store. */
static void
maintain_caches_counted(struct wave *w, const struct inst *inst)
{
   maintain_caches(w, inst);
   access_count(w, inst->variant ? COUNTER_LOAD : COUNTER_STORE, CYCLES_LDS);
}

static const struct {
   const char *names;
   void (*execute)(struct wave *, const struct inst *);
   unsigned variant;
} ops[] = {
   /* Hints, and waits for hazards that an in-order model does not have. */
   {"s_nop v_nop s_clause s_delay_alu s_setprio s_inst_prefetch s_set_inst_prefetch_distance "
    "s_waitcnt_depctr s_wait_alu s_waitcnt_expcnt s_wait_expcnt s_wait_bvhcnt",
    nothing},
   {"s_endpgm", end_program},
   {"s_endpgm_ordered_ps_done", end_ordered},
   {"s_branch", branch, ALWAYS},
   {"s_cbranch_scc0", branch, SCC0},
   {"s_cbranch_scc1", branch, SCC1},
   {"s_cbranch_vccz", branch, VCCZ},
   {"s_cbranch_vccnz", branch, VCCNZ},
   {"s_cbranch_execz", branch, EXECZ},
   {"s_cbranch_execnz", branch, EXECNZ},
   {"s_getpc_b64", get_pc},
   {"s_setpc_b64 s_swappc_b64", set_pc},
   {"s_waitcnt", wait_counters, WAIT_COMBINED},
   {"s_waitcnt_vmcnt s_wait_loadcnt", wait_counters, COUNTER_LOAD},
   {"s_waitcnt_vscnt s_wait_storecnt", wait_counters, COUNTER_STORE},
   {"s_waitcnt_lgkmcnt s_wait_dscnt", wait_counters, COUNTER_LDS},
   {"s_wait_samplecnt", wait_counters, COUNTER_SAMPLE},
   {"s_wait_kmcnt", wait_counters, COUNTER_SCALAR},
   {"s_wait_loadcnt_dscnt", wait_counters, WAIT_LOAD_LDS},
   {"s_wait_storecnt_dscnt", wait_counters, WAIT_STORE_LDS},
   {"s_wait_idle", wait_counters, WAIT_ALL},
   {"s_sleep", sleep_wave},
   {"s_wait_event", wait_event},
   {"s_sendmsg s_sendmsg_rtn_b32 s_sendmsg_rtn_b64", send_message},
   {"s_memtime s_memrealtime", read_clock},
   {"s_barrier", barrier, BARRIER_SIGNAL | BARRIER_WAIT},
   {"s_barrier_signal", barrier, BARRIER_SIGNAL},
   {"s_barrier_wait", barrier, BARRIER_WAIT},
   {"s_setreg_b32 s_setreg_imm32_b32", set_register},
   {"s_getreg_b32", get_register},
   {"s_round_mode", set_float_mode, 0},
   {"s_denorm_mode", set_float_mode, 4},
   {"s_set_gpr_idx_on", index_registers, true},
   {"s_set_gpr_idx_off", index_registers, false},
   {"buffer_wbinvl1 buffer_wbinvl1_vol buffer_gl0_inv", maintain_caches, CACHE_VECTOR},
   {"buffer_gl1_inv s_gl1_inv", maintain_caches, CACHE_ARRAY},
   {"s_dcache_inv", maintain_caches, CACHE_SCALAR},
   {"global_inv", maintain_caches_counted, CACHE_VECTOR},
   {"global_wb", maintain_caches_counted, 0},
};

bool
flow_bind(struct inst *inst, struct isa_text *text)
{
   for (unsigned i = 0; i < ARRAY_SIZE(ops); i++) {
      if (!isa_names_hold(ops[i].names, text->name))
         continue;

      /* A wait would add this register to its count. */
      if (ops[i].execute == wait_counters && inst->operands[0].kind == OPERAND_SGPR)
         return false;

      /* The modifiers only spell out the immediate. */
      isa_take_all(text);
      inst->execute = ops[i].execute;
      inst->variant = ops[i].variant;
      inst->is_branch = inst->execute == branch;
      inst->branch_target = inst->pc + 4 + 4 * extract_signed(immediate(inst), 0, 16);
      inst->is_last =
         isa_names_hold("s_endpgm s_endpgm_ordered_ps_done s_branch s_setpc_b64", text->name);
      return true;
   }
   return false;
}
