/* SPDX-License-Identifier: MIT */

/* Buffer, global and scratch instructions. */

#include "base/timing.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "core/in_flight.h"
#include "core/operand.h"
#include "exec/memory/access_kinds.h"
#include "exec/memory/families.h"
#include "memory/atomic.h"
#include "surface/descriptor.h"

/* The operands of all three, in one order. */
enum {
   OP_DATA,
   OP_ADDRESS,
   OP_BASE,
   OP_OFFSET,
   OP_RESULT
};

static struct access *
begin(const struct wave *w, const struct inst *inst)
{
   struct access *a = access_create(inst->mem.kind, inst->counter, wave_exec(w));

   a->policy = inst->mem.policy;
   a->atomic = inst->mem.atomic;
   a->destination = inst->operands[OP_RESULT].reg;
   a->dmask = inst->counter == COUNTER_LOAD ? BITFIELD_MASK(inst->mem.components) : 0;
   a->signed_bits = inst->mem.is_signed ? inst->mem.bytes * 8 : 0;
   a->half = inst->mem.half;
   a->d16 = inst->mem.d16;
   return a;
}

static void
finish(struct wave *w, const struct inst *inst, struct access *a)
{
   const struct operand *data = &inst->operands[OP_DATA];

   if (a->kind != ACCESS_LOAD && a->formatted)
      access_gather(w, a, data->reg, BITFIELD_MASK(inst->mem.components), false);

   u_foreach_bit64 (lane, a->kind == ACCESS_LOAD || a->formatted ? 0 : a->lanes) {
      for (unsigned i = 0; i < MIN2(data->count, 4); i++)
         a->data[lane][i] = w->vgprs[data->reg + i][lane] >> (a->half == HALF_HIGH ? 16 : 0);
   }
   access_issue(w, a, timing.memory_cycles);
}

struct buffer {
   uint64_t base;
   uint32_t stride, records;
   unsigned element, index_stride; /* of the swizzle; element is 0 without one */
   bool add_lane;
   enum {
      BOUNDS_INDEX_AND_OFFSET,
      BOUNDS_INDEX,
      BOUNDS_NONE,
      BOUNDS_RAW
   } bounds;
};

static struct buffer
decode_buffer(const uint32_t *desc, bool indexed)
{
   descriptor_check(DESCRIPTOR_BUFFER, desc);

   /* Only an index is swizzled. ACO relies on that: its descriptor of a shader's constants has the
    * sign bits of the program counter in this field and in the stride. */
   const bool has_index = indexed || BUF_FIELD(desc, 3, ADD_TID_ENABLE);
   const unsigned swizzle = has_index ? BUF_FIELD(desc, 1, SWIZZLE_ENABLE) : 0;
   struct buffer b = {
      .base = make_u64(desc[0], BUF_FIELD(desc, 1, BASE_ADDRESS_HI)),
      .stride = BUF_FIELD(desc, 1, STRIDE),
      .records = desc[2],
      .element = swizzle ? 2u << swizzle : 0,
      .index_stride = 8u << BUF_FIELD(desc, 3, INDEX_STRIDE),
      .add_lane = BUF_FIELD(desc, 3, ADD_TID_ENABLE),
      .bounds = BUF_FIELD(desc, 3, OOB_SELECT),
   };

   if (chip.level < GFX10)
      b.bounds = has_index && b.stride ? BOUNDS_INDEX : BOUNDS_RAW;
   else if (b.bounds == BOUNDS_RAW && b.element && b.stride)
      b.bounds = BOUNDS_INDEX_AND_OFFSET;
   return b;
}

/* How many of `size` bytes are in bounds. */
static unsigned
bytes_inside(const struct buffer *b, uint32_t index, uint32_t offset, uint32_t scalar_offset,
             unsigned size)
{
   int64_t room = 0;

   switch (b->bounds) {
   case BOUNDS_INDEX_AND_OFFSET:
      room = index < b->records ? (int64_t)b->stride - offset : 0;
      break;
   case BOUNDS_INDEX:
      room = index < b->records ? size : 0;
      break;
   case BOUNDS_NONE:
      room = b->records ? size : 0;
      break;
   case BOUNDS_RAW:
      room = (int64_t)b->records - offset - scalar_offset;
      break;
   }
   return room >= size ? size : room > 0 ? room & ~3 : 0;
}

static void
execute_buffer(struct wave *w, const struct inst *inst)
{
   const uint32_t *desc = &w->sgprs[inst->operands[OP_BASE].reg];
   const struct buffer b = decode_buffer(desc, inst->mem.idxen);
   const uint32_t scalar_offset = operand_scalar(w, &inst->operands[OP_OFFSET], 'u');
   const unsigned vaddr = inst->operands[OP_ADDRESS].reg;
   struct access *a = begin(w, inst);

   if (inst->mem.formatted) {
      const unsigned layout = inst->mem.typed ? inst->mem.layout : BUF_FIELD(desc, 3, DATA_FORMAT);
      const unsigned type = inst->mem.typed ? inst->mem.type : BUF_FIELD(desc, 3, NUM_FORMAT);
      const unsigned code = inst->mem.typed ? inst->mem.layout : BUF_FIELD(desc, 3, FORMAT);
      a->formatted = true;
      a->format = chip.level >= GFX10 ? format_from_code(code) : format_from_fields(layout, type);
      a->swizzle = inst->mem.typed ? SWIZZLE_IDENTITY : desc[3] & 0xfff;
   }
   const unsigned size = a->formatted ? a->format.bytes : inst->mem.bytes;
   const bool whole = a->formatted || a->kind == ACCESS_ATOMIC;
   a->is_private = b.add_lane;
   a->dword_stride = b.element == 4 ? 4 * b.index_stride : 0;

   u_foreach_bit64 (lane, a->lanes) {
      const uint32_t index =
         (inst->mem.idxen ? w->vgprs[vaddr][lane] : 0) + (b.add_lane ? lane : 0);
      const uint32_t offset =
         (inst->mem.offen ? w->vgprs[vaddr + inst->mem.idxen][lane] : 0) + inst->mem.offset;

      uint64_t at = (uint64_t)index * b.stride + offset;
      if (b.element) {
         const uint64_t row =
            (uint64_t)(index / b.index_stride) * b.stride + offset - offset % b.element;
         at = row * b.index_stride + (uint64_t)(index % b.index_stride) * b.element +
              offset % b.element;
      }
      a->address[lane] = b.base + scalar_offset + at;

      const unsigned inside = bytes_inside(&b, index, offset, scalar_offset, size);
      a->bytes[lane] = whole && inside < size ? 0 : inside;
   }
   finish(w, inst, a);
}

static void
execute_global(struct wave *w, const struct inst *inst)
{
   const struct operand *base = &inst->operands[OP_BASE];
   const unsigned vaddr = inst->operands[OP_ADDRESS].reg;
   const uint64_t start = operand_scalar(w, base, 'q') + inst->mem.offset;
   struct access *a = begin(w, inst);

   u_foreach_bit64 (lane, a->lanes) {
      const uint32_t high = base->kind == OPERAND_NULL ? w->vgprs[vaddr + 1][lane] : 0;
      a->address[lane] = (start + make_u64(w->vgprs[vaddr][lane], high)) & VM_ADDRESS_MASK;
      a->bytes[lane] = inst->mem.bytes;
   }
   finish(w, inst, a);
}

/* The lanes' dwords are interleaved. */
static void
execute_scratch(struct wave *w, const struct inst *inst)
{
   const uint64_t base = make_u64(w->sgprs[SGPR_FLAT_SCRATCH], w->sgprs[SGPR_FLAT_SCRATCH + 1]);
   const uint32_t start = operand_scalar(w, &inst->operands[OP_BASE], 'u') + inst->mem.offset;
   struct access *a = begin(w, inst);

   a->is_private = true;
   a->dword_stride = 4 * w->lanes;
   u_foreach_bit64 (lane, a->lanes) {
      const uint32_t offset = start + operand_lane(w, &inst->operands[OP_ADDRESS], lane);
      a->address[lane] = base + (uint64_t)(offset / 4) * a->dword_stride + 4ull * lane + offset % 4;
      a->bytes[lane] = inst->mem.bytes;
   }
   finish(w, inst, a);
}

static bool
parse_operation(struct inst *inst, const char *name)
{
   if (isa_skip(&name, "atomic_")) {
      inst->mem.kind = ACCESS_ATOMIC;
      const bool known = atomic_parse(name, &inst->mem.atomic, &inst->mem.bytes);
      inst->mem.components = inst->mem.bytes / 4;
      return known;
   }

   inst->mem.kind = isa_skip(&name, "store_") ? ACCESS_STORE : ACCESS_LOAD;
   if (inst->mem.kind == ACCESS_LOAD && !isa_skip(&name, "load_"))
      return false;

   inst->mem.d16 = isa_skip(&name, "format_d16_");
   inst->mem.formatted = inst->mem.d16 || isa_skip(&name, "format_");
   if (!inst->mem.formatted)
      return access_parse_size(inst, name) && inst->mem.bytes <= 16;

   inst->mem.half = isa_skip(&name, "hi_") ? HALF_HIGH : 0;
   inst->mem.components = strlen(name);
   return isa_names_hold("x xy xyz xyzw", name);
}

static unsigned
data_count(const struct inst *inst)
{
   const bool compares = inst->mem.kind == ACCESS_ATOMIC && inst->mem.atomic == ATOMIC_CMPSWAP;
   return DIV_ROUND_UP(inst->mem.components, 1 + inst->mem.d16) << compares;
}

static bool
bind_buffer(struct inst *inst, struct isa_fields *f)
{
   const unsigned format = isa_take(f, F_format);

   inst->mem.offen = isa_take(f, F_offen);
   inst->mem.idxen = isa_take(f, F_idxen);
   inst->mem.layout = chip.level >= GFX10 ? format : format & 15;
   inst->mem.type = format >> 4;

   inst->operands[OP_RESULT] = inst->operands[OP_DATA] =
      isa_take_operand(f, F_data, data_count(inst));
   inst->operands[OP_ADDRESS] = isa_take_operand(f, F_addr, inst->mem.offen + inst->mem.idxen);
   inst->operands[OP_BASE] = isa_take_operand(f, F_base, 4);
   inst->operands[OP_OFFSET] = isa_take_operand(f, F_soffset, 1);
   inst->operand_count = OP_RESULT;
   inst->execute = execute_buffer;
   return inst->operands[OP_BASE].kind == OPERAND_SGPR;
}

static bool
bind_flat(struct inst *inst, struct isa_fields *f, bool scratch)
{
   const unsigned code = isa_peek(f, F_base), off = 0x7f, null = chip.level >= GFX11 ? 124 : 125;
   const bool has_base = code != off && (chip.level < GFX10 || code != null);
   const bool has_data = inst->mem.kind != ACCESS_LOAD;
   unsigned address_count = scratch ? !has_base : 2 - has_base;

   if (scratch && chip.level >= GFX11)
      address_count = isa_take_silently(f, F_sve, 1);
   else if (scratch && chip.level >= GFX10 && code == off)
      address_count = 0;
   f->illegal |= code == off && chip.level >= GFX10 && !(scratch && chip.level == GFX10_3);

   if (inst->counter == COUNTER_LOAD)
      inst->operands[OP_RESULT] = isa_take_operand(f, F_dst, inst->mem.components);
   inst->operands[OP_ADDRESS] = isa_take_operand(f, F_addr, address_count);
   if (has_data)
      inst->operands[OP_DATA] = isa_take_operand(f, F_data, data_count(inst));
   inst->operands[OP_BASE] = isa_take_operand(f, F_base, has_base ? 2 - scratch : 0);
   inst->operand_count = OP_OFFSET;
   inst->execute = scratch ? execute_scratch : execute_global;
   return true;
}

bool
vmem_bind(struct inst *inst, struct isa_fields *f)
{
   const char *name = f->name;
   const bool typed = isa_skip(&name, "tbuffer_"), buffer = typed || isa_skip(&name, "buffer_");
   const bool scratch = isa_skip(&name, "scratch_");

   if (!(buffer || scratch || isa_skip(&name, "global_")) || !parse_operation(inst, name))
      return false;

   inst->mem.typed = typed;
   inst->mem.offset = isa_take(f, F_offset);
   inst->mem.policy = access_take_policy(f);
   access_set_step(inst, inst->mem.kind, inst->mem.policy);
   inst->shares_write &= !scratch;
   return buffer ? bind_buffer(inst, f) : bind_flat(inst, f, scratch);
}
