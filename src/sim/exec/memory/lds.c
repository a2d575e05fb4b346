/* SPDX-License-Identifier: MIT */

/* Local data share instructions. They take effect at once, and in order. */

#include <stdio.h>

#include "base/numeric.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "core/in_flight.h"
#include "exec/memory/access_kinds.h"
#include "exec/memory/families.h"
#include "memory/atomic.h"

/* Outside the group's allocation, reads give 0 and writes are dropped. */
static void
transfer(struct wave *w, uint32_t address, void *data, unsigned size, bool write)
{
   if (U64(address) + size > w->group->lds_size)
      return;
   if (write)
      memcpy(w->group->lds + address, data, size);
   else
      memcpy(data, w->group->lds + address, size);
}

static uint32_t
address_of(const struct wave *w, const struct inst *inst, unsigned operand, unsigned lane,
           unsigned part)
{
   const struct operand *op = &inst->operands[operand];

   /* Without an address, each lane has the next dword after M0. */
   return (op->kind == OPERAND_VGPR ? w->vgprs[op->reg][lane]
                                    : (w->sgprs[SGPR_M0] & 0xffff) + 4 * lane) +
          (part ? inst->mem.offset1 : inst->mem.offset);
}

static void
execute_load(struct wave *w, const struct inst *inst)
{
   struct access *a = access_create(ACCESS_LOAD, COUNTER_LDS, wave_exec(w));

   u_foreach_bit64 (lane, a->lanes) {
      memset(a->data[lane], 0, sizeof(a->data[lane]));
      for (unsigned part = 0; part <= inst->mem.paired; part++) {
         transfer(w, address_of(w, inst, 1, lane, part),
                  &a->data[lane][(size_t)part * inst->mem.components], inst->mem.bytes, false);
      }
   }
   a->performed = true;
   a->destination = inst->operands[0].reg;
   a->dmask = BITFIELD_MASK(inst->mem.components << inst->mem.paired);
   a->signed_bits = inst->mem.is_signed ? inst->mem.bytes * 8 : 0;
   a->half = inst->mem.half;
   access_issue(w, a, CYCLES_LDS);
}

static void
execute_store(struct wave *w, const struct inst *inst)
{
   u_foreach_bit64 (lane, wave_exec(w)) {
      for (unsigned part = 0; part <= inst->mem.paired; part++) {
         uint32_t data[4] = {0};
         for (unsigned i = 0; i < inst->mem.components; i++)
            data[i] = w->vgprs[inst->operands[1 + part].reg + i][lane];
         data[0] >>= inst->mem.half == HALF_HIGH ? 16 : 0;
         transfer(w, address_of(w, inst, 0, lane, part), data, inst->mem.bytes, true);
      }
   }
   access_count(w, COUNTER_LDS, CYCLES_LDS);
}

static uint64_t
atomic_operand(const struct wave *w, const struct inst *inst, unsigned operand, unsigned lane)
{
   const unsigned reg = inst->operands[operand].reg;
   return make_u64(w->vgprs[reg][lane], inst->mem.bytes == 8 ? w->vgprs[reg + 1][lane] : 0);
}

static void
execute_atomic(struct wave *w, const struct inst *inst)
{
   const unsigned first = inst->mem.policy.returns;

   u_foreach_bit64 (lane, wave_exec(w)) {
      const uint32_t address = address_of(w, inst, first, lane, 0);
      uint64_t old = 0;
      transfer(w, address, &old, inst->mem.bytes, false);

      uint64_t value = atomic_apply(inst->mem.atomic, inst->mem.bytes, old,
                                    atomic_operand(w, inst, first + 1, lane),
                                    atomic_operand(w, inst, first + 2, lane));
      transfer(w, address, &value, inst->mem.bytes, true);

      if (first)
         w->vgprs[inst->operands[0].reg][lane] = U32(old);
      if (first && inst->mem.bytes == 8)
         w->vgprs[inst->operands[0].reg + 1][lane] = old >> 32;
   }
   access_count(w, COUNTER_LDS, CYCLES_LDS);
}

/* ds_append and ds_consume: a counter moves by the number of active lanes. */
static void
execute_count(struct wave *w, const struct inst *inst)
{
   const uint32_t lanes = util_bitcount64(wave_exec(w));
   uint32_t old = 0;

   transfer(w, inst->mem.offset, &old, sizeof(old), false);
   uint32_t value = atomic_apply(inst->mem.atomic, sizeof(old), old, lanes, 0);
   transfer(w, inst->mem.offset, &value, sizeof(value), true);

   u_foreach_bit64 (lane, wave_exec(w))
      w->vgprs[inst->operands[0].reg][lane] = old;
   access_count(w, COUNTER_LDS, CYCLES_LDS);
}

static unsigned
swizzle_source(unsigned pattern, unsigned lane)
{
   if (pattern >= 0xc000) {
      const unsigned keep = pattern & 31, by = pattern >> 5 & 31;
      return (lane & (32 | keep)) | ((pattern & 0x400 ? lane - by : lane + by) & 31 & ~keep);
   }
   if (pattern & 0x8000)
      return (lane & ~3u) | (pattern >> 2 * (lane & 3) & 3);
   return (lane & 32) | (((lane & pattern & 31) | (pattern >> 5 & 31)) ^ (pattern >> 10 & 31));
}

/* ds_swizzle and ds_bpermute. From GFX10 the latter stays within 32 lanes. */
static void
execute_shuffle(struct wave *w, const struct inst *inst)
{
   const bool swizzle = inst->operand_count == 2;
   const unsigned reach = inst->mem.components;
   struct access *a = access_create(ACCESS_LOAD, COUNTER_LDS, wave_exec(w));

   u_foreach_bit64 (lane, a->lanes) {
      const unsigned from = swizzle ? swizzle_source(inst->mem.offset, lane)
                                    : (lane & -reach) | address_of(w, inst, 1, lane, 0) / 4 % reach;
      a->data[lane][0] =
         a->lanes >> from & 1 ? w->vgprs[inst->operands[inst->operand_count - 1].reg][from] : 0;
   }
   a->performed = true;
   a->destination = inst->operands[0].reg;
   a->dmask = 1;
   access_issue(w, a, CYCLES_LDS);
}

/* Those with a count of 0 are left out. */
static void
take_operands(struct inst *inst, struct isa_fields *f, unsigned result, unsigned data,
              unsigned data1)
{
   const enum isa_field fields[] = {F_dst, F_addr, F_data, F_data1};
   const unsigned counts[] = {result, 1, data, data1};

   for (unsigned i = 0; i < ARRAY_SIZE(fields); i++) {
      if (fields[i] == F_addr && strstr(f->name, "addtid"))
         inst->operand_count++;
      else if (counts[i])
         inst->operands[inst->operand_count++] = isa_take_operand(f, fields[i], counts[i]);
   }
}

static bool
bind_transfer(struct inst *inst, struct isa_fields *f, const char *name, bool store)
{
   const bool strided = isa_skip(&name, "2st64");
   inst->mem.paired = strided || isa_skip(&name, "2");
   isa_skip(&name, "_addtid");
   if (!isa_skip(&name, "_") || !access_parse_size(inst, name))
      return false;

   if (inst->mem.paired) {
      const int unit = inst->mem.bytes * (strided ? 64 : 1);
      inst->mem.offset1 = (inst->mem.offset >> 8) * unit;
      inst->mem.offset = (inst->mem.offset & 0xff) * unit;
   }

   const unsigned count = inst->mem.components;
   if (store)
      take_operands(inst, f, 0, count, count * inst->mem.paired);
   else
      take_operands(inst, f, count << inst->mem.paired, 0, 0);
   inst->execute = store ? execute_store : execute_load;
   return true;
}

static bool
bind_atomic(struct inst *inst, struct isa_fields *f, const char *name)
{
   const char *rtn = strstr(name, "_rtn");
   char plain[64];

   snprintf(plain, sizeof(plain), "%.*s%s", rtn ? (int)(rtn - name) : 0, name,
            rtn ? rtn + strlen("_rtn") : name);
   if (!atomic_parse(plain, &inst->mem.atomic, &inst->mem.bytes))
      return false;

   const unsigned count = inst->mem.bytes / 4;
   const bool compares = inst->mem.atomic == ATOMIC_CMPSWAP;
   take_operands(inst, f, rtn ? count : 0, count, compares ? count : 0);
   inst->mem.policy.returns = rtn != NULL;
   inst->execute = execute_atomic;

   /* Before GFX11 the value to compare comes first. */
   if (compares && chip.level < GFX11) {
      struct operand *data = &inst->operands[inst->mem.policy.returns + 1];
      SWAP(data[0], data[1]);
   }
   return true;
}

bool
lds_bind(struct inst *inst, struct isa_fields *f)
{
   const char *name = f->name;
   if (!isa_skip(&name, "ds_"))
      return false;
   inst->mem.offset = isa_take(f, F_offset);

   if (isa_names_hold("swizzle_b32 bpermute_b32", name)) {
      const unsigned fft_modes = 0xe000;
      take_operands(inst, f, 1, *name == 'b', 0);
      inst->mem.components = chip.level >= GFX10 && chip.level < GFX12 ? 32 : 32 << inst->wave64;
      inst->execute = execute_shuffle;
      return *name == 'b' || U32(inst->mem.offset) < fft_modes;
   }

   if (isa_names_hold("append consume", name)) {
      inst->operands[inst->operand_count++] = isa_take_operand(f, F_dst, 1);
      inst->mem.atomic = *name == 'a' ? ATOMIC_ADD : ATOMIC_SUB;
      inst->execute = execute_count;
      return true;
   }

   const bool store = isa_skip(&name, "write");
   return store || isa_skip(&name, "read") ? bind_transfer(inst, f, name, store)
                                           : bind_atomic(inst, f, name);
}
