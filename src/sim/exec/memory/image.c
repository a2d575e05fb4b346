/* SPDX-License-Identifier: MIT */

/* Image instructions. */

#include <stdlib.h>

#include "base/alloc.h"
#include "base/numeric.h"
#include "base/stop.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "core/in_flight.h"
#include "exec/memory/access_kinds.h"
#include "exec/memory/families.h"
#include "exec/memory/image_address.h"
#include "memory/atomic.h"
#include "surface/descriptor.h"
#include "surface/filter.h"
#include "surface/footprint.h"
#include "surface/texture_table.h"

static struct texture *
texture_of(const struct wave *w, const struct inst *inst, bool linear)
{
   return texture_table_get(&w->sgprs[inst->operands[OP_RESOURCE].reg], linear);
}

static struct access *
begin(const struct wave *w, const struct inst *inst, const struct texture *t, enum counter counter)
{
   struct access *a = access_create(inst->image.kind, counter, wave_exec(w));
   a->policy = inst->image.policy;
   a->is_image = true;
   a->atomic = inst->image.atomic;
   a->format = t->format;
   a->swizzle = t->swizzle;
   a->d16 = inst->image.d16;
   a->destination = inst->operands[OP_DATA].reg;
   a->dmask = counter == COUNTER_STORE ? 0 : inst->image.dmask;
   return a;
}

/* What goes through the sampler reads its texels only when the access takes effect. */
struct fetch {
   struct texture *texture;
   unsigned unit, component;
   union {
      struct texel_request load;
      struct {
         struct sampler sampler;
         struct sample_request sample;
      };
   };
   struct image_operands operands;
};

static struct access *
begin_fetch(const struct wave *w, const struct inst *inst, struct texture *t,
            void (*perform)(struct access *))
{
   struct fetch *f = sim_realloc(NULL, sizeof(*f));

   f->texture = t;
   f->unit = w->unit;
   f->component = first_one(inst->image.dmask) & 3;

   struct access *a = begin(w, inst, t, COUNTER_SAMPLE);
   a->fetch = perform;
   a->work = f;
   texture_span(t, &a->low, &a->high);
   return a;
}

static struct texture_reader *
reader_for(const struct access *a)
{
   static struct texture_reader reader;
   const struct fetch *f = a->work;

   reader_init(&reader, f->texture, f->unit, a->policy.bypass);
   reader.event = a->event;
   reader.observed_lanes = a->event ? a->observed_lanes : 0;
   return &reader;
}

/* One component of four samples. */
static void
perform_msaa_load(struct access *a)
{
   struct fetch *f = a->work;
   struct texture_reader *reader = reader_for(a);

   u_foreach_bit64 (lane, a->lanes) {
      uint32_t coord[4], texel[4];

      texel_request_coord(&f->load, lane, coord);
      for (unsigned i = 0; i < 4; i++) {
         coord[3] = (coord[3] & ~3u) | i;
         *(four_words *)texel = reader_read(reader, lane, 0, coord);
         format_swizzle(&a->format, a->swizzle, texel);
         a->data[lane][i] = texel[f->component];
      }
   }
   free(f);
}

static void
execute_msaa_load(struct wave *w, const struct inst *inst)
{
   struct texture *t = texture_of(w, inst, false);
   struct access *a = begin_fetch(w, inst, t, perform_msaa_load);
   struct fetch *f = a->work;

   f->load = image_texel_request(w, inst, t, &f->operands);
   a->dmask = 15;
   access_issue(w, a, timing.memory_cycles);
}

static void
perform_decoded_load(struct access *a)
{
   struct fetch *f = a->work;
   struct texture_reader *reader = reader_for(a);

   u_foreach_bit64 (lane, a->lanes) {
      uint32_t coord[4];

      texel_request_coord(&f->load, lane, coord);
      *(four_words *)a->data[lane] = reader_read(reader, lane, f->load.level[lane], coord);
      format_swizzle(&a->format, a->swizzle, a->data[lane]);
   }
   free(f);
}

static void
execute_decoded_load(struct wave *w, const struct inst *inst, struct texture *t)
{
   struct access *a = begin_fetch(w, inst, t, perform_decoded_load);
   struct fetch *f = a->work;

   a->counter = COUNTER_LOAD;
   f->load = image_texel_request(w, inst, t, &f->operands);
   access_issue(w, a, timing.memory_cycles);
}

static void
locate_lanes(struct access *a, struct texture *t, const struct texel_request *r, unsigned size)
{
   u_foreach_bit64 (lane, a->lanes) {
      struct texel_place place = {0};
      uint32_t coord[4];

      texel_request_coord(r, lane, coord);
      a->bytes[lane] = texture_locate(t, r->level[lane], coord, &place) ? size : 0;
      a->address[lane] = place.address;
      a->places[lane] = place;
   }
}

/* The same, where the lanes differ only in x and y. */
ALWAYS_INLINE static void
locate_in_one_plane(struct access *a, struct texture *t, const struct texel_request *r,
                    unsigned size)
{
   const struct plane *plane = texture_level(t, 0);
   const struct surface s = plane->surface;
   const uint32_t slice = t->first_slice, *columns = r->coord[0], *rows = r->coord[1];

   if (!surface_contains(&s, 0, 0, slice, 0)) {
      locate_lanes(a, t, r, size);
      return;
   }

   const uint64_t start = surface_slice_start(&s, slice, 0);

   u_foreach_bit64 (lane, a->lanes) {
      const uint32_t x = columns[lane], y = rows[lane];
      const bool inside = x < s.width && y < s.height;
      const uint64_t address = inside ? surface_address_from(&s, start, x, y) : 0;

      a->bytes[lane] = inside ? size : 0;
      a->address[lane] = address;
      a->places[lane] = (struct texel_place){address, plane, x, y, slice};
   }
}

VECTORIZED static void
execute_access(struct wave *w, const struct inst *inst)
{
   const enum access_kind kind = inst->image.kind;
   const bool has_result = inst->counter == COUNTER_LOAD;
   struct texture *t = texture_of(w, inst, false);

   if (kind == ACCESS_LOAD && format_has_blocks(&t->format)) {
      execute_decoded_load(w, inst, t);
      return;
   }

   struct image_operands operands;
   const struct texel_request r = image_texel_request(w, inst, t, &operands);
   struct access *a = begin(w, inst, t, inst->counter);
   unsigned size = t->format.bytes;

   a->formatted = kind != ACCESS_ATOMIC;
   if (kind == ACCESS_ATOMIC) {
      const unsigned dwords = util_bitcount(inst->image.dmask) >> (a->atomic == ATOMIC_CMPSWAP);

      size = dwords > 1 ? 8 : 4;
      a->dmask = has_result ? BITFIELD_MASK(size / 4) : 0;
      if (t->format.bytes && size != t->format.bytes)
         stop_unsupported("an atomic of %u bytes on texels of %u", size, t->format.bytes);
   }

   if (inst->image.flags & IMAGE_LOD || t->dim > DIM_2D || !a->lanes)
      locate_lanes(a, t, &r, size);
   else
      locate_in_one_plane(a, t, &r, size);
   if (kind != ACCESS_LOAD)
      access_gather(w, a, a->destination, inst->image.dmask, a->formatted && chip.level >= GFX12);
   access_issue(w, a, timing.memory_cycles);
}

static void
perform_sample(struct access *a)
{
   struct fetch *f = a->work;

   filter_sample(&f->sampler, &f->sample, reader_for(a), a->data);
   free(f);
}

/* The level of detail: within the view's levels, and unclamped. */
static void
perform_lod_query(struct access *a)
{
   struct fetch *f = a->work;
   struct footprints footprints;

   footprints_measure(&f->sampler, &f->sample, &footprints);
   u_foreach_bit64 (i, a->lanes)
      *(four_words *)a->data[i] = (four_words){fui(footprints.level[i]), fui(footprints.lod[i])};
   free(f);
}

static void
execute_sample(struct wave *w, const struct inst *inst)
{
   const unsigned flags = inst->image.flags;
   const uint32_t *desc = &w->sgprs[inst->operands[OP_SAMPLER].reg];
   struct texture *t =
      texture_of(w, inst, SMP_FIELD(desc, 0, SKIP_DEGAMMA) | SMP_FIELD(desc, 3, SKIP_DEGAMMA));
   struct access *a =
      begin_fetch(w, inst, t, flags & IMAGE_QUERY_LOD ? perform_lod_query : perform_sample);
   struct fetch *f = a->work;

   if (t->format.bytes)
      descriptor_check(DESCRIPTOR_SAMPLER, desc);
   sampler_init(&f->sampler, t, desc);
   f->sampler.border_table = w->border_table;
   f->sampler.unnormalized |= inst->image.unorm;
   f->sample = image_sample_request(w, inst, t, &f->operands);

   a->is_sampled = true;
   a->dmask = flags & IMAGE_GATHER ? 15 : a->dmask;
   access_issue(w, a, timing.memory_cycles);
}

static bool
parse_sample_flags(struct inst *inst, const char *name)
{
   /* In the order of the mnemonics. */
   static const struct {
      const char *suffix;
      enum image_flags flag;
   } suffixes[] = {
      {"_c", IMAGE_COMPARE},   {"_d", IMAGE_GRADIENTS}, {"_b", IMAGE_BIAS},   {"_l", IMAGE_LOD},
      {"_lz", IMAGE_LOD_ZERO}, {"_cl", IMAGE_CLAMP},    {"_o", IMAGE_OFFSET}, {"_g16", IMAGE_G16},
   };

   for (unsigned i = 0; i < ARRAY_SIZE(suffixes); i++) {
      const char *rest = name;
      if (isa_skip(&rest, suffixes[i].suffix) && (!*rest || *rest == '_')) {
         inst->image.flags |= suffixes[i].flag;
         name = rest;
      }
   }
   return !*name;
}

static bool
parse_operation(struct inst *inst, const char *name)
{
   uint8_t bytes;

   inst->execute = execute_sample;
   inst->image.flags = isa_skip(&name, "gather4") ? IMAGE_GATHER : 0;
   if (inst->image.flags || isa_skip(&name, "sample"))
      return parse_sample_flags(inst, name);
   if (!strcmp(name, "get_lod")) {
      inst->image.flags = IMAGE_QUERY_LOD;
      return true;
   }

   inst->execute = !strcmp(name, "msaa_load") ? execute_msaa_load : execute_access;
   inst->image.flags = strstr(name, "_mip") ? IMAGE_LOD : 0;
   inst->image.kind = isa_skip(&name, "atomic_") ? ACCESS_ATOMIC
                      : *name == 's'             ? ACCESS_STORE
                                                 : ACCESS_LOAD;
   return inst->image.kind == ACCESS_ATOMIC
             ? atomic_parse(name, &inst->image.atomic, &bytes)
             : isa_names_hold("load load_mip msaa_load store store_mip", name);
}

bool
image_bind(struct inst *inst, struct isa_fields *f)
{
   const char *name = f->name;
   if (!isa_skip(&name, "image_") || !parse_operation(inst, name))
      return false;

   inst->image.dim = (int8_t)(chip.level >= GFX10 ? isa_take(f, F_dim) : -1);
   inst->image.dmask = isa_take(f, F_dmask);
   inst->image.array = isa_take(f, F_da);
   inst->image.unorm = isa_take(f, F_unorm);
   inst->image.a16 = isa_take(f, F_a16);
   inst->image.d16 = inst->image.kind != ACCESS_ATOMIC && !(inst->image.flags & IMAGE_QUERY_LOD) &&
                     isa_take(f, F_d16);
   inst->image.policy = access_take_policy(f);
   access_set_step(inst, inst->image.kind, inst->image.policy);
   if (inst->execute != execute_access)
      inst->counter = COUNTER_SAMPLE;

   const bool has_four = inst->image.flags & IMAGE_GATHER || inst->execute == execute_msaa_load;
   const unsigned components = has_four ? 4 : MAX2(util_bitcount(inst->image.dmask), 1);
   const bool samples = inst->execute == execute_sample;

   if (inst->image.kind == ACCESS_ATOMIC) {
      const unsigned least = inst->image.atomic == ATOMIC_CMPSWAP ? 3 : 1;
      f->illegal |= inst->image.dmask != least && inst->image.dmask != least * (least + 2);
   }
   f->illegal |= (samples || inst->image.flags & IMAGE_LOD) && inst->image.dim >= DIM_2D_MSAA;

   inst->operands[OP_DATA] =
      isa_take_operand(f, F_data, DIV_ROUND_UP(components, 1 + inst->image.d16));
   image_take_address(inst, f);
   inst->operands[OP_RESOURCE] = isa_take_operand(f, F_base, 8);
   if (samples)
      inst->operands[OP_SAMPLER] = isa_take_operand(f, F_sampler, 4);
   inst->operand_count = OP_SAMPLER + samples;
   return inst->operands[OP_RESOURCE].kind == OPERAND_SGPR &&
          (!samples || inst->operands[OP_SAMPLER].kind == OPERAND_SGPR);
}
