/* SPDX-License-Identifier: MIT */

/* Scalar memory loads, and the clocks that are read like them. */

#include "base/timing.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "core/in_flight.h"
#include "core/operand.h"
#include "exec/memory/access_kinds.h"
#include "exec/memory/families.h"
#include "memory/cache.h"
#include "surface/descriptor.h"

static void
load(struct wave *w, const struct inst *inst, uint64_t base, uint64_t size)
{
   const int64_t offset = inst->mem.offset + (int64_t)operand_scalar(w, &inst->operands[2], 'u');
   const unsigned piece = MIN2(inst->mem.bytes, 4);
   struct access *a =
      access_create(ACCESS_LOAD, COUNTER_SCALAR, BITFIELD_MASK(inst->mem.components));

   a->scalar = true;
   a->policy = inst->mem.policy;
   a->destination = inst->operands[0].reg;
   a->dmask = inst->operands[0].kind == OPERAND_SGPR;
   a->signed_bits = inst->mem.is_signed ? piece * 8 : 0;

   bool hit = !a->policy.bypass;
   for (unsigned i = 0; i < inst->mem.components; i++) {
      const uint64_t at = (offset & ~(int64_t)(piece - 1)) + 4ull * i;
      a->address[i] = (base & ~(uint64_t)(piece - 1)) + at;
      a->bytes[i] = size == UINT64_MAX || at < size ? piece : 0;

      /* This fetches the line, as issuing the load does. */
      uint8_t byte;
      if (a->bytes[i] && (i == 0 || a->address[i] % CACHE_LINE == 0))
         hit &= cache_read(w->unit, CACHE_SCALAR, a->policy.bypass, a->address[i], &byte, 1);
   }
   access_issue(w, a, hit ? CYCLES_SMEM_HIT : CYCLES_SMEM_MISS);
}

static void
load_address(struct wave *w, const struct inst *inst)
{
   load(w, inst, operand_scalar(w, &inst->operands[1], 'q'), UINT64_MAX);
}

static void
load_buffer(struct wave *w, const struct inst *inst)
{
   const uint32_t *desc = &w->sgprs[inst->operands[1].reg];

   descriptor_check(DESCRIPTOR_BUFFER, desc);
   load(w, inst, make_u64(desc[0], BUF_FIELD(desc, 1, BASE_ADDRESS_HI)),
        (uint64_t)desc[2] * MAX2(BUF_FIELD(desc, 1, STRIDE), 1));
}

static void
read_clock(struct wave *w, const struct inst *inst)
{
   operand_set_scalar(w, &inst->operands[0], 'q', w->clock);
}

bool
smem_bind(struct inst *inst, struct isa_fields *f)
{
   const char *name = f->name;

   if (isa_names_hold("s_memtime s_memrealtime", name)) {
      inst->operands[inst->operand_count++] = isa_take_operand(f, F_data, 2);
      inst->execute = read_clock;
      isa_take_silently(f, F_soffset, UINT32_MAX);
      return true;
   }

   const bool buffer = isa_skip(&name, "s_buffer_load_");
   if (!(buffer || isa_skip(&name, "s_load_")) || !access_parse_size(inst, name))
      return false;

   inst->operands[inst->operand_count++] = isa_take_operand(f, F_data, inst->mem.components);
   inst->operands[inst->operand_count++] = isa_take_operand(f, F_base, buffer ? 4 : 2);
   inst->operands[inst->operand_count++] = isa_take_operand(f, F_soffset, 1);
   inst->mem.offset = isa_take(f, F_offset);
   inst->mem.policy = access_take_policy(f);
   f->illegal |= buffer && inst->mem.offset < 0 && chip.level >= GFX12;
   inst->execute = buffer ? load_buffer : load_address;
   return inst->operands[1].kind == OPERAND_SGPR;
}
