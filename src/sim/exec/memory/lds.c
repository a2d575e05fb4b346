/* SPDX-License-Identifier: MIT */

/* Local data share instructions. They take effect at once, and in order. */

#include <stdio.h>

#include "base/numeric.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "core/in_flight.h"
#include "exec/memory/families.h"
#include "exec/memory/syntax.h"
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
   return w->vgprs[inst->operands[operand].reg][lane] +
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

static bool
bind_transfer(struct inst *inst, struct isa_text *text, const char *name)
{
   const bool strided = isa_skip(&name, "2st64") || isa_skip(&name, "_2addr_stride64");
   inst->mem.paired = strided || isa_skip(&name, "2") || isa_skip(&name, "_2addr");
   if (!isa_skip(&name, "_") || !access_parse_size(inst, name))
      return false;

   if (inst->mem.paired) {
      const int unit = inst->mem.bytes * (strided ? 64 : 1);
      inst->mem.offset = isa_take_int(text, "offset0", 0) * unit;
      inst->mem.offset1 = isa_take_int(text, "offset1", 0) * unit;
   }
   return true;
}

static bool
bind_atomic(struct inst *inst, const char *name)
{
   const char *rtn = strstr(name, "_rtn");
   char plain[64];

   snprintf(plain, sizeof(plain), "%.*s%s", rtn ? (int)(rtn - name) : 0, name,
            rtn ? rtn + strlen("_rtn") : name);
   inst->mem.policy.returns = rtn != NULL;
   inst->execute = execute_atomic;

   /* Before GFX11 the value to compare comes first. */
   if (isa_skip(&name, "cmpst_")) {
      struct operand *data = &inst->operands[inst->mem.policy.returns + 1];
      SWAP(data[0], data[1]);
   }
   return atomic_parse(plain, &inst->mem.atomic, &inst->mem.bytes);
}

bool
lds_bind(struct inst *inst, struct isa_text *text)
{
   const char *name = text->name;
   if (!isa_skip(&name, "ds_"))
      return false;
   inst->mem.offset = isa_take_int(text, "offset", 0);

   if (isa_names_hold("swizzle_b32 bpermute_b32", name)) {
      const unsigned fft_modes = 0xe000;
      inst->mem.offset = (int)(inst->raw[0] & 0xffff);
      inst->mem.components = chip.level >= GFX10 && chip.level < GFX12 ? 32 : 32 << inst->wave64;
      inst->execute = execute_shuffle;
      return *name == 'b' || U32(inst->mem.offset) < fft_modes;
   }
   if (bind_atomic(inst, name))
      return true;

   inst->execute = isa_skip(&name, "read") || isa_skip(&name, "load")     ? execute_load
                   : isa_skip(&name, "write") || isa_skip(&name, "store") ? execute_store
                                                                          : NULL;
   return inst->execute && bind_transfer(inst, text, name);
}
