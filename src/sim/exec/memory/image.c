/* SPDX-License-Identifier: MIT */

/* Image instructions: their operands, and the accesses that need no sampler. */

#include <stdlib.h>

#include "base/alloc.h"
#include "base/numeric.h"
#include "base/stop.h"
#include "base/timing.h"
#include "chip/chip.h"
#include "chip/regs.h"
#include "core/in_flight.h"
#include "exec/memory/families.h"
#include "exec/memory/syntax.h"
#include "memory/atomic.h"
#include "surface/cube.h"
#include "surface/descriptor.h"
#include "surface/sampler.h"
#include "surface/texture_table.h"

enum image_flags {
   IMAGE_OFFSET = 1 << 0,
   IMAGE_BIAS = 1 << 1,
   IMAGE_COMPARE = 1 << 2,
   IMAGE_GRADIENTS = 1 << 3,
   IMAGE_LOD = 1 << 4,
   IMAGE_LOD_ZERO = 1 << 5,
   IMAGE_CLAMP = 1 << 6,
   IMAGE_G16 = 1 << 7,
   IMAGE_GATHER = 1 << 8,
   IMAGE_QUERY_LOD = 1 << 9,
};

enum {
   OP_DATA,
   OP_ADDRESS,
   OP_RESOURCE,
   OP_SAMPLER
};

/* Where each address operand of a dimension goes among x, y, slice and sample. */
static const struct {
   const char *name;
   uint8_t count, gradients;
   uint8_t slot[4];
} dims[] = {
   [DIM_1D] = {"1D", 1, 1, {0}},
   [DIM_2D] = {"2D", 2, 2, {0, 1}},
   [DIM_3D] = {"3D", 3, 3, {0, 1, 2}},
   [DIM_CUBE] = {"CUBE", 3, 2, {0, 1, 2}},
   [DIM_1D_ARRAY] = {"1D_ARRAY", 2, 1, {0, 2}},
   [DIM_2D_ARRAY] = {"2D_ARRAY", 3, 2, {0, 1, 2}},
   [DIM_2D_MSAA] = {"2D_MSAA", 3, 2, {0, 1, 3}},
   [DIM_2D_MSAA_ARRAY] = {"2D_MSAA_ARRAY", 4, 2, {0, 1, 2, 3}},
};

static enum texture_dim
address_dim(const struct inst *inst, const struct texture *t)
{
   if (inst->image.dim >= 0)
      return inst->image.dim;

   switch (t->dim) {
   case DIM_1D:
   case DIM_1D_ARRAY:
      return inst->image.array ? DIM_1D_ARRAY : DIM_1D;
   case DIM_2D:
   case DIM_2D_ARRAY:
      return inst->image.array ? DIM_2D_ARRAY : DIM_2D;
   case DIM_2D_MSAA:
   case DIM_2D_MSAA_ARRAY:
      return inst->image.array ? DIM_2D_MSAA_ARRAY : DIM_2D_MSAA;
   default:
      return t->dim;
   }
}

/* Walks one lane's address operands, which are dwords or packed halves. */
struct cursor {
   const struct wave *wave;
   const struct inst *inst;
   unsigned lane, half;
};

static void
align_cursor(struct cursor *c)
{
   c->half = align(c->half, 2);
}

ALWAYS_INLINE static uint32_t
next_bits(struct cursor *c, bool narrow)
{
   const struct inst *inst = c->inst;
   const unsigned n = c->half / 2, listed = inst->address_count;
   const unsigned reg = n < listed ? inst->address[n]
                        : listed   ? inst->address[listed - 1] + n - (listed - 1)
                                   : inst->operands[OP_ADDRESS].reg + n;
   const uint32_t value = c->wave->vgprs[reg][c->lane];
   const unsigned shift = c->half % 2 * 16;

   c->half += narrow ? 1 : 2;
   return narrow ? value >> shift & 0xffff : value;
}

static float
next_float(struct cursor *c, bool narrow)
{
   const uint32_t bits = next_bits(c, narrow);
   return narrow ? half_value(bits) : uif(bits);
}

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

ALWAYS_INLINE static unsigned
read_texel_coord(const struct wave *w, const struct inst *inst, enum texture_dim dim, unsigned lane,
                 uint32_t coord[4])
{
   struct cursor c = {w, inst, lane};

   memset(coord, 0, 4 * sizeof(uint32_t));
   for (unsigned i = 0; i < dims[dim].count; i++)
      coord[dims[dim].slot[i]] = next_bits(&c, inst->image.a16);
   return inst->image.flags & IMAGE_LOD ? next_bits(&c, inst->image.a16) : 0;
}

/* What goes through the sampler reads its texels only when the access takes effect. */
struct fetch {
   struct sampler sampler; /* loads use only its texture and its port */
   unsigned flags, component;
   union {
      struct sample_request requests[MAX_LANES];
      struct {
         uint32_t coords[MAX_LANES][4], levels[MAX_LANES];
      };
   };
};

static struct access *
begin_fetch(const struct wave *w, const struct inst *inst, struct texture *t,
            void (*perform)(struct access *))
{
   struct fetch *f = sim_realloc(NULL, sizeof(*f));

   f->sampler.texture = t;
   f->sampler.port = (struct texel_port){TEXEL_SHADER, w->unit, inst->image.policy.bypass};
   f->flags = inst->image.flags;
   f->component = first_one(inst->image.dmask) & 3;

   struct access *a = begin(w, inst, t, COUNTER_SAMPLE);
   a->fetch = perform;
   a->work = f;
   texture_span(t, &a->low, &a->high);
   return a;
}

static struct texel_port *
port_for_lane(struct access *a, unsigned lane)
{
   struct texel_port *port = &((struct fetch *)a->work)->sampler.port;

   port->event = a->observed_lanes >> lane & 1 ? a->event : NULL;
   port->lane = lane;
   return port;
}

/* One component of four samples. */
static void
perform_msaa_load(struct access *a)
{
   struct fetch *f = a->work;
   struct texture *t = f->sampler.texture;

   u_foreach_bit64 (lane, a->lanes) {
      uint32_t *coord = f->coords[lane];

      for (unsigned i = 0; i < 4; i++) {
         uint32_t texel[4];
         coord[3] = (coord[3] & ~3u) | i;
         *(four_words *)texel = texture_read(t, port_for_lane(a, lane), 0, coord);
         format_swizzle(&t->format, t->swizzle, texel);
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

   u_foreach_bit64 (lane, a->lanes)
      read_texel_coord(w, inst, address_dim(inst, t), lane, f->coords[lane]);
   a->dmask = 15;
   access_issue(w, a, timing.memory_cycles);
}

static void
perform_decoded_load(struct access *a)
{
   struct fetch *f = a->work;
   struct texture *t = f->sampler.texture;

   u_foreach_bit64 (lane, a->lanes) {
      *(four_words *)a->data[lane] =
         texture_read(t, port_for_lane(a, lane), f->levels[lane], f->coords[lane]);
      format_swizzle(&t->format, t->swizzle, a->data[lane]);
   }
   free(f);
}

static void
execute_decoded_load(struct wave *w, const struct inst *inst, struct texture *t)
{
   struct access *a = begin_fetch(w, inst, t, perform_decoded_load);
   struct fetch *f = a->work;

   a->counter = COUNTER_LOAD;
   u_foreach_bit64 (lane, a->lanes)
      f->levels[lane] = read_texel_coord(w, inst, address_dim(inst, t), lane, f->coords[lane]);
   access_issue(w, a, timing.memory_cycles);
}

static void
execute_access(struct wave *w, const struct inst *inst)
{
   const enum access_kind kind = inst->image.kind;
   const bool has_result =
      kind == ACCESS_LOAD || (kind == ACCESS_ATOMIC && inst->image.policy.returns);
   struct texture *t = texture_of(w, inst, false);

   if (kind == ACCESS_LOAD && format_has_blocks(&t->format)) {
      execute_decoded_load(w, inst, t);
      return;
   }

   const enum texture_dim dim = address_dim(inst, t);
   struct access *a = begin(w, inst, t, has_result ? COUNTER_LOAD : COUNTER_STORE);
   unsigned size = t->format.bytes;

   a->formatted = kind != ACCESS_ATOMIC;
   if (kind == ACCESS_ATOMIC) {
      const unsigned dwords = util_bitcount(inst->image.dmask) >> (a->atomic == ATOMIC_CMPSWAP);

      size = dwords > 1 ? 8 : 4;
      a->dmask = has_result ? BITFIELD_MASK(size / 4) : 0;
      if (t->format.bytes && size != t->format.bytes)
         stop_unsupported("an atomic of %u bytes on texels of %u", size, t->format.bytes);
   }

   u_foreach_bit64 (lane, a->lanes) {
      uint32_t coord[4];
      const unsigned level = read_texel_coord(w, inst, dim, lane, coord);

      a->bytes[lane] = texture_locate(t, level, coord, &a->places[lane]) ? size : 0;
      a->address[lane] = a->places[lane].address;
   }
   if (kind != ACCESS_LOAD)
      access_gather(w, a, a->destination, inst->image.dmask, a->formatted && chip.level >= GFX12);
   access_issue(w, a, timing.memory_cycles);
}

static void
read_request(const struct wave *w, const struct inst *inst, enum texture_dim dim, unsigned lane,
             struct sample_request *r)
{
   const unsigned flags = inst->image.flags;
   const bool a16 = inst->image.a16, g16 = chip.level >= GFX10 ? flags & IMAGE_G16 : a16;
   struct cursor c = {w, inst, lane};

   *r = (struct sample_request){
      .has_lod = flags & (IMAGE_LOD | IMAGE_LOD_ZERO),
      .compare = flags & IMAGE_COMPARE,
      .gather = flags & IMAGE_GATHER ? I32(first_one(inst->image.dmask) & 3) : -1,
   };

   const uint32_t offsets = flags & IMAGE_OFFSET ? next_bits(&c, false) : 0;
   for (unsigned i = 0; i < 3; i++)
      r->offset[i] = I32(extract_signed(offsets, 8 * i, 6));
   r->bias = flags & IMAGE_BIAS ? next_float(&c, a16) : 0;
   align_cursor(&c);
   r->reference = r->compare ? next_float(&c, false) : 0;

   for (unsigned direction = 0; flags & IMAGE_GRADIENTS && direction < 2; direction++) {
      for (unsigned i = 0; i < dims[dim].gradients; i++)
         r->gradients[direction][i] = next_float(&c, g16);
      align_cursor(&c);
   }

   for (unsigned i = 0; i < dims[dim].count; i++)
      r->coord[MIN2(dims[dim].slot[i], 2)] = next_float(&c, a16);
   r->lod = flags & IMAGE_LOD ? next_float(&c, a16) : 0;
   r->min_lod = flags & IMAGE_CLAMP ? next_float(&c, a16) : 0;
}

/* A quad shares the differences from its first lane, whether or not its lanes are active. */
static void
derive_gradients(struct sample_request quad[4], bool cube)
{
   for (unsigned direction = 0; direction < 2; direction++) {
      float other[3];
      memcpy(other, quad[1 + direction].coord, sizeof(other));
      if (cube && other[2] != quad[0].coord[2])
         cube_reproject(quad[1 + direction].coord, quad[0].coord[2], other);

      for (unsigned n = 0; n < 12; n++)
         quad[n / 3].gradients[direction][n % 3] = other[n % 3] - quad[0].coord[n % 3];
   }
}

static void
perform_sample(struct access *a)
{
   struct fetch *f = a->work;

   u_foreach_bit64 (lane, a->lanes) {
      port_for_lane(a, lane);
      (f->flags & IMAGE_QUERY_LOD ? sampler_query_lod
                                  : sampler_sample)(&f->sampler, &f->requests[lane], a->data[lane]);
   }
   free(f);
}

static void
execute_sample(struct wave *w, const struct inst *inst)
{
   const uint32_t *desc = &w->sgprs[inst->operands[OP_SAMPLER].reg];
   struct texture *t =
      texture_of(w, inst, SMP_FIELD(desc, 0, SKIP_DEGAMMA) | SMP_FIELD(desc, 3, SKIP_DEGAMMA));
   struct access *a = begin_fetch(w, inst, t, perform_sample);
   struct fetch *f = a->work;

   if (t->format.bytes)
      descriptor_check(DESCRIPTOR_SAMPLER, desc);
   sampler_init(&f->sampler, t, desc);
   f->sampler.border_table = w->border_table;
   f->sampler.unnormalized |= inst->image.unorm;

   for (unsigned first = 0; first < w->lanes; first += 4) {
      if (!(a->lanes >> first & 15))
         continue;

      for (unsigned lane = first; lane < first + 4; lane++)
         read_request(w, inst, address_dim(inst, t), lane, &f->requests[lane]);
      if (!(f->flags & (IMAGE_LOD | IMAGE_LOD_ZERO | IMAGE_GRADIENTS)))
         derive_gradients(&f->requests[first], t->dim == DIM_CUBE);
   }
   a->is_sampled = true;
   a->dmask = f->flags & IMAGE_GATHER ? 15 : a->dmask;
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
image_bind(struct inst *inst, struct isa_text *text)
{
   const char *name = text->name;
   if (!isa_skip(&name, "image_") || !parse_operation(inst, name))
      return false;

   const char *dim = isa_take(text, "dim");
   inst->image.dim = -1;
   if (dim && isa_skip(&dim, "SQ_RSRC_IMG_")) {
      for (unsigned i = 0; i < ARRAY_SIZE(dims); i++) {
         if (!strcmp(dim, dims[i].name))
            inst->image.dim = (int8_t)i;
      }
   }

   inst->image.dmask = isa_take_int(text, "dmask", 0);
   inst->image.array = isa_take_flag(text, "da");
   inst->image.unorm = isa_take_flag(text, "unorm");
   inst->image.a16 = isa_take_flag(text, "a16");
   inst->image.d16 = isa_take_flag(text, "d16");
   inst->image.policy = access_take_policy(text);

   /* LLVM prints the registers that an encoding could name, used or not. */
   inst->vgpr_end = inst->operands[OP_DATA].reg + 1;
   return true;
}
