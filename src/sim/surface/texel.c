/* SPDX-License-Identifier: MIT */

#include "surface/texel.h"

#include "base/speed.h"
#include "chip/chip.h"
#include "memory/vm.h"

#define HTILE_RANGE_BYTE 3

/* A block as one unit reaches it. A shader's compression is done at L2, below its caches. */
struct block {
   enum texel_unit unit;
   const struct texel_place *place;
   const struct compression *c;
   uint64_t key; /* an address in bits */
};

static struct block
block_at(enum texel_unit unit, const struct texel_place *place)
{
   const struct compression *c = &place->plane->compression;
   const struct key_map *map = c->map;
   const uint64_t nibble =
      key_map_offset(map, place->x, place->y, place->slice) ^ 2 * (c->metadata & map->swizzle_bits);

   return (struct block){
      unit, place, c, 8 * (c->metadata & ~(uint64_t)map->unaligned_bits) + 4 * nibble + c->key_bit};
}

static uint64_t
first_address(const struct block *b)
{
   const struct texel_place *p = b->place;
   const uint8_t *shift = b->c->map->shift;

   return surface_address(&p->plane->surface, p->x >> shift[0] << shift[0],
                          p->y >> shift[1] << shift[1], p->slice >> shift[2] << shift[2], 0);
}

/* A shader knows stencil only by its layout, which single-sampled colour does not get. */
static bool
splits_l2(enum texel_unit unit, const struct plane *p)
{
   if (chip.level != GFX9 || unit == TEXEL_FMASK)
      return false;

   const struct surface_shape *shape = surface_shape_of(&p->surface);
   const bool z_order = shape->swizzle_mode && shape->swizzle_mode % 4 == 0 && !shape->is_3d;

   return shape->samples > 1 || (unit != TEXEL_COLOR && shape->bytes == 1 && z_order);
}

/* It is valid to the end of its CACHE_LINE, whose dirty bits are given too, if it has such. */
static uint8_t *
reach(enum texel_unit unit, const struct plane *p, bool is_key, uint64_t address, uint64_t **dirty)
{
   const bool split = !is_key && splits_l2(unit, p);

   *dirty = NULL;
   if (unit == TEXEL_SHADER) {
      /* The blocks go on seeing what was there. */
      if (split)
         target_cache_line(TARGET_L2, address, false);
      return vm_pointer(address);
   }

   const enum target_cache cache = unit == TEXEL_DEPTH
                                      ? is_key ? TARGET_DEPTH_METADATA : TARGET_DEPTH
                                   : is_key || unit == TEXEL_FMASK ? TARGET_COLOR_METADATA
                                                                   : TARGET_COLOR;
   struct target_line *line = target_cache_line(cache, address, split);

   *dirty = &line->dirty[address % TARGET_LINE / CACHE_LINE];
   return &line->data[address % TARGET_LINE];
}

static const uint8_t *
readable(enum texel_unit unit, const struct plane *p, bool is_key, uint64_t address)
{
   return reach(unit, p, is_key, address, &(uint64_t *){NULL});
}

static uint8_t *
writable(enum texel_unit unit, const struct plane *p, bool is_key, uint64_t address, unsigned bytes)
{
   uint64_t *dirty;
   uint8_t *data = reach(unit, p, is_key, address, &dirty);

   if (dirty)
      *dirty |= BITFIELD64_MASK(bytes) << address % CACHE_LINE;
   return data;
}

static unsigned
read_key(const struct block *b)
{
   return *readable(b->unit, b->place->plane, true, b->key / 8) >> b->key % 8 & b->c->key_mask;
}

static void
write_key(const struct block *b, unsigned key)
{
   uint8_t *byte = writable(b->unit, b->place->plane, true, b->key / 8, 1);

   *byte = (*byte & ~(b->c->key_mask << b->key % 8)) | key << b->key % 8;
}

/* Gives true, and a line of the clear value, for a cleared block, and else what its bytes are XORed
 * with. */
static bool
interpret(const struct block *b, uint8_t line[CACHE_LINE], uint8_t *scramble)
{
   const struct compression *c = b->c;
   const unsigned key = read_key(b);
   const enum block_state state = compression_state(c, key);
   uint32_t texel[4];

   *scramble = state == BLOCK_COMPRESSED ? c->scramble : state == BLOCK_FOREIGN ? ~c->scramble : 0;
   if (state == BLOCK_REGISTER) {
      memcpy(texel, c->clear, sizeof(texel));
   } else if (state == BLOCK_SINGLE) {
      memcpy(texel, readable(b->unit, b->place->plane, false, first_address(b)),
             MIN2(c->format.bytes, sizeof(texel)));
   } else if (state == BLOCK_CONSTANT) {
      const uint64_t last = b->key / 8 + (c->kind == COMPRESSION_DEPTH ? HTILE_RANGE_BYTE : 0);
      compression_constant(c, key, *readable(b->unit, b->place->plane, true, last), texel);
   } else {
      return false;
   }

   for (unsigned done = 0; done < CACHE_LINE; done += c->format.bytes)
      copy_small(line + done, texel, MIN2(c->format.bytes, sizeof(texel)));
   return true;
}

/* Rewrites the block for a key that is plain or compressed. */
static void
convert(const struct block *b, unsigned key)
{
   const struct key_map *map = b->c->map;
   uint8_t cleared[CACHE_LINE], old_scramble;
   const bool is_cleared = interpret(b, cleared, &old_scramble);
   const uint8_t change = old_scramble ^ (key == b->c->plain ? 0 : b->c->scramble);
   uint64_t address = first_address(b) & ~(uint64_t)(map->run - 1);

   for (unsigned n = 0; n < 1u << map->step_count; n++) {
      address ^= n ? map->steps[__builtin_ctz(n)] : 0;

      uint8_t *bytes = writable(b->unit, b->place->plane, false, address, map->run);
      copy_scrambled(bytes, is_cleared ? cleared : bytes, map->run, change);
   }
   write_key(b, key);
}

static bool
reads_keys(const struct texel_port *port, const struct texel_place *place)
{
   return place->plane->compression.map &&
          !(port->is_atomic && chip.other_reading[READING_ATOMICS_IGNORE_DCC]);
}

static const uint8_t *
fetch_line(struct texel_port *port, const struct texel_place *place, uint64_t line)
{
   const uint8_t *source = NULL;

   if (reads_keys(port, place)) {
      const struct block b = block_at(port->unit, place);
      source = interpret(&b, port->expanded, &port->scramble) ? port->expanded : NULL;
   }

   if (port->unit != TEXEL_SHADER)
      return source ?: readable(port->unit, place->plane, false, line);

   if (port->scramble) {
      copy_scrambled(port->expanded, vm_pointer(line), CACHE_LINE, port->scramble);
      source = port->expanded;
      port->scramble = 0;
   }
   return cache_read_line(port->compute_unit, port->bypass, line, source);
}

void
texel_open_for_loads(struct texel_port *port, const struct texel_place *place)
{
   const uint64_t line = place->address - place->address % CACHE_LINE;
   const uint8_t *cached =
      port->unit == TEXEL_SHADER ? cache_find_line(port->compute_unit, port->bypass, line) : NULL;

   port->scramble = !cached && place->plane->compression.bypassed ? COMPRESSION_SCRAMBLE : 0;
   port->source = cached ?: fetch_line(port, place, line);
   port->loading = line + CACHE_LINE - 1;
   port->storing = 0;
   port->epoch = target_cache_epoch;
}

void
texel_open_for_stores(struct texel_port *port, const struct texel_place *place)
{
   const uint64_t line = place->address - place->address % CACHE_LINE;
   const struct compression *c = &place->plane->compression;

   port->scramble = c->bypassed ? COMPRESSION_SCRAMBLE : 0;
   if (reads_keys(port, place) && !c->ignored_by_stores) {
      const struct block b = block_at(port->unit, place);
      const unsigned key = port->is_atomic ? c->plain : c->compressed;

      if (read_key(&b) != key)
         convert(&b, key);
      port->scramble = key == c->plain ? 0 : c->scramble;
   }

   port->source = port->target = reach(port->unit, place->plane, false, line, &port->dirty);
   port->own_copy = port->unit == TEXEL_SHADER ? cache_pass_write(port->compute_unit, line) : NULL;
   port->storing = line + CACHE_LINE - 1;
   port->loading = port->unit == TEXEL_SHADER ? 0 : port->storing;
   port->epoch = target_cache_epoch;
}

void
texel_expand_block(enum texel_unit unit, const struct texel_place *place)
{
   const struct block b = block_at(unit, place);

   if (read_key(&b) != b.c->plain)
      convert(&b, b.c->plain);
}

void
texel_eliminate_clear(enum texel_unit unit, const struct texel_place *place)
{
   const struct block b = block_at(unit, place);

   if (compression_state(b.c, read_key(&b)) == BLOCK_REGISTER)
      convert(&b, b.c->compressed);
}

void
texel_mark_cleared(const struct texel_place *place)
{
   const struct block b = block_at(TEXEL_DEPTH, place);

   write_key(&b, HTILE_CLEARED);
}

uint32_t
texel_tile_word(const struct texel_place *place)
{
   uint32_t word;

   memcpy(&word, readable(TEXEL_DEPTH, place->plane, true, block_at(TEXEL_DEPTH, place).key / 8),
          sizeof(word));
   return word;
}

void
texel_set_tile_word(const struct texel_place *place, uint32_t word)
{
   const uint64_t address = block_at(TEXEL_DEPTH, place).key / 8;

   memcpy(writable(TEXEL_DEPTH, place->plane, true, address, sizeof(word)), &word, sizeof(word));
}
