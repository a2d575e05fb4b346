/* SPDX-License-Identifier: MIT */

#include "cp/registers.h"

#include "common/ac_gpu_info.h"
#include "common/ac_pm4.h"
#include "common/ac_shadowed_regs.h"
#include "common/sid.h"

#include "base/stop.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "memory/vm.h"

/* The bits of CONTEXT_CONTROL's two words. */
enum {
   CONTROL_CONTEXT = 1u << 1,
   CONTROL_UCONFIG = 1u << 15,
   CONTROL_SH = 1u << 16 | 1u << 24,
};
#define CONTROL_UPDATE (1u << 31)

static struct space {
   uint32_t first, end; /* dwords */
   uint32_t control;
   uint64_t shadow;
} config = {SI_CONFIG_REG_OFFSET / 4, SI_CONFIG_REG_END / 4},
  sh = {SI_SH_REG_OFFSET / 4, SI_SH_REG_END / 4, CONTROL_SH},
  context = {SI_CONTEXT_REG_OFFSET / 4, SI_CONTEXT_REG_END / 4, CONTROL_CONTEXT},
  uconfig = {CIK_UCONFIG_REG_OFFSET / 4, CIK_UCONFIG_REG_END / 4, CONTROL_UCONFIG};

static uint32_t load_enables, shadow_enables;

static struct space *
space_of(const struct packet *p)
{
   switch (p->opcode) {
   case PKT3_SET_CONFIG_REG:
      return &config;
   case PKT3_SET_UCONFIG_REG:
   case PKT3_SET_UCONFIG_REG_INDEX:
   case PKT3_SET_UCONFIG_REG_PAIRS:
   case PKT3_LOAD_UCONFIG_REG:
      return &uconfig;
   case PKT3_SET_CONTEXT_REG:
   case PKT3_SET_CONTEXT_REG_PAIRS:
   case PKT3_SET_CONTEXT_REG_PAIRS_PACKED:
   case PKT3_LOAD_CONTEXT_REG:
   case PKT3_LOAD_CONTEXT_REG_INDEX:
   case PKT3_CONTEXT_REG_RMW:
      return &context;
   default:
      return &sh;
   }
}

static uint32_t *
register_in(const struct space *space, uint32_t offset)
{
   if (offset >= space->end - space->first)
      stop_fault("BAD-PACKET", "register 0x%x is outside the packet's range",
                 (space->first + offset) * 4);
   return &reg_file[space->first + offset];
}

static void
set(const struct space *space, uint32_t offset, uint32_t value)
{
   *register_in(space, offset) = value;

   /* GFX9 has user data registers that write to every stage's. */
   const uint32_t common = space->first + offset - R_00B530_SPI_SHADER_USER_DATA_COMMON_0 / 4;
   if (chip.level == GFX9 && common < 32) {
      uint32_t *const stages[] = {
         REG_ARRAY(SPI_SHADER_USER_DATA_PS_0), REG_ARRAY(SPI_SHADER_USER_DATA_VS_0),
         REG_ARRAY(SPI_SHADER_USER_DATA_ES_0), REG_ARRAY(SPI_SHADER_USER_DATA_LS_0)};

      for (unsigned i = 0; i < ARRAY_SIZE(stages); i++)
         stages[i][common] = value;
   }

   if (reg_queue == REG_QUEUE_GRAPHICS && shadow_enables & space->control && space->shadow)
      vm_write(space->shadow + 4ull * offset, &value, sizeof(value));
}

uint32_t
cp_read_register(uint32_t dword)
{
   if (dword != R_0300FC_CP_STRMOUT_CNTL / 4 &&
       dword - R_031088_GDS_STRMOUT_DWORDS_WRITTEN_0 / 4 >= 4)
      stop_unsupported("reading register 0x%x", dword * 4);
   return reg_file[dword];
}

void
cp_write_register(uint32_t dword, uint32_t value)
{
   if (dword >= REG_FILE_DWORDS)
      stop_fault("BAD-PACKET", "there is no register 0x%x", dword * 4);
   reg_file[dword] = value;
}

void
cp_set_registers(const struct packet *p)
{
   for (unsigned i = 1; i < p->count; i++)
      set(space_of(p), (p->body[0] & 0xffff) + i - 1, p->body[i]);
}

void
cp_set_register_pairs(const struct packet *p)
{
   for (unsigned i = 0; i < p->count; i += 2)
      set(space_of(p), p->body[i] & 0xffff, packet_word(p, i + 1));
}

void
cp_set_register_pairs_packed(const struct packet *p)
{
   for (unsigned i = 1; i < p->count; i += 3) {
      set(space_of(p), p->body[i] & 0xffff, packet_word(p, i + 1));
      set(space_of(p), p->body[i] >> 16, packet_word(p, i + 2));
   }
}

void
cp_modify_context_register(const struct packet *p)
{
   const uint32_t offset = packet_word(p, 0) & 0xffff, mask = packet_word(p, 1);
   set(&context, offset, (*register_in(&context, offset) & ~mask) | (packet_word(p, 2) & mask));
}

/* This also says where the registers are shadowed from now on. */
void
cp_load_registers(const struct packet *p)
{
   struct space *space = space_of(p);

   space->shadow = packet_address(p, 0) & ~3ull;
   for (unsigned i = 2; load_enables & space->control && i < p->count; i += 2) {
      for (uint32_t n = 0, first = p->body[i] & 0xffff; n < (packet_word(p, i + 1) & 0x3fff); n++)
         *register_in(space, first + n) = vm_read32(space->shadow + 4ull * (first + n));
   }
}

void
cp_load_registers_indexed(const struct packet *p)
{
   if (packet_word(p, 0) & 3 || packet_word(p, 2) >> 31)
      stop_unsupported("register loads by offset or from pairs");
   for (uint32_t n = 0; n < (packet_word(p, 3) & 0x3fff); n++)
      set(space_of(p), (packet_word(p, 2) & 0xffff) + n,
          vm_read32(packet_address(p, 0) + 4ull * n));
}

void
cp_context_control(const struct packet *p)
{
   if (packet_word(p, 0) & CONTROL_UPDATE)
      load_enables = packet_word(p, 0);
   if (packet_word(p, 1) & CONTROL_UPDATE) {
      shadow_enables = packet_word(p, 1);
      sh.shadow = context.shadow = uconfig.shadow = 0;
   }
}

/* Mesa has the kernel's table of defaults up to GFX10.3. GFX11's is taken to be the same for the
 * registers that it still has. */
void
cp_clear_state(const struct packet *p)
{
   static struct radeon_info info;
   static struct ac_pm4_state *defaults;

   if (chip.level >= GFX12)
      stop_fault("BAD-PACKET", "GFX12 has no CLEAR_STATE");
   if (!defaults) {
      info.gfx_level = MIN2(chip.level, GFX10_3);
      defaults = ac_emulate_clear_state(&info);
      ac_pm4_finalize(defaults);
   }

   const uint32_t shadowing = shadow_enables;
   shadow_enables = 0;
   memset(&reg_file[context.first], 0, sizeof(uint32_t) * (context.end - context.first));
   for (const uint32_t *at = defaults->pm4; at < defaults->pm4 + defaults->ndw;) {
      const struct packet set = {PKT3_IT_OPCODE_G(at[0]), packet_body_size(at[0]), at + 1};

      cp_set_registers(&set);
      at += 1 + set.count;
   }
   shadow_enables = shadowing;
}
