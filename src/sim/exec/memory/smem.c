/* SPDX-License-Identifier: MIT */

/* Scalar memory loads. */

#include "base/timing.h"
#include "chip/regs.h"
#include "core/in_flight.h"
#include "core/operand.h"
#include "exec/memory/families.h"
#include "exec/memory/syntax.h"
#include "memory/cache.h"
#include "surface/descriptor.h"

static void
load(struct wave *w, const struct inst *inst, uint64_t base, uint64_t size)
{
   const struct operand *offset_operand = &inst->operands[2];
   const int64_t offset = inst->mem.offset + (offset_operand->kind == OPERAND_SGPR
                                                 ? (int64_t)w->sgprs[offset_operand->reg]
                                                 : offset_operand->integer);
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

bool
smem_bind(struct inst *inst, struct isa_text *text)
{
   const char *name = text->name;

   if (isa_skip(&name, "s_load_"))
      inst->execute = load_address;
   else if (isa_skip(&name, "s_buffer_load_"))
      inst->execute = load_buffer;
   else
      return false;

   inst->mem.offset = isa_take_int(text, "offset", 0);
   inst->mem.policy = access_take_policy(text);
   return access_parse_size(inst, name);
}
