/* SPDX-License-Identifier: MIT */

/* What a block's key says, to the unit that reads it.
 *
 * The keys are the hardware's, where drivers write them. The encodings of compressed data are not
 * public, so a compressed block merely has its bytes scrambled. That and a cleared block, whose
 * bytes are left as they were, are garbage to a unit that does not read the key or does not
 * understand it. */

#ifndef SIM_SURFACE_COMPRESSION_H
#define SIM_SURFACE_COMPRESSION_H

#include "surface/format.h"
#include "surface/key_map.h"

enum compression_kind {
   COMPRESSION_DCC,
   COMPRESSION_CMASK, /* colour that is cleared or not */
   COMPRESSION_FMASK, /* FMASK itself, whose keys are in CMASK too */
   COMPRESSION_DEPTH,
   COMPRESSION_STENCIL,
};

enum block_state {
   BLOCK_PLAIN,
   BLOCK_COMPRESSED,
   BLOCK_CONSTANT, /* cleared to what the key says */
   BLOCK_REGISTER, /* to the unit's clear value */
   BLOCK_SINGLE,   /* to its first texel */
   BLOCK_FOREIGN,  /* a key that the unit does not understand */
};

struct compression {
   const struct key_map *map; /* NULL if the unit reads no metadata */
   uint64_t metadata;         /* as the registers give it */
   enum compression_kind kind;
   struct format format;
   bool alpha_is_last;
   bool for_shader; /* the texture unit has no clear registers, and understands less */
   uint32_t clear[4];

   /* GFX12 has no keys that a driver sees. Its compressed pages are held as the units that
    * decompress see them, and are scrambled for one that does not. */
   bool bypassed;

   /* A key is some bits of one byte. */
   uint8_t key_bit, key_mask;
   uint8_t plain, compressed; /* the keys that the unit writes; equal if it does not compress */
   bool ignored_by_stores;
   uint8_t scramble;
};

/* Completes a compression whose fields up to the clear value are set, but for the map. It then
 * writes compressed blocks where that kind has them. */
void compression_init(struct compression *c, const struct surface *data,
                      struct metadata_shape shape);

enum block_state compression_state(const struct compression *c, unsigned key);

/* The texel of a BLOCK_CONSTANT. `last_byte` is that of an HTILE key. */
void compression_constant(const struct compression *c, unsigned key, uint8_t last_byte,
                          uint32_t texel[4]);

/* More planes than the texture unit can expand. */
#define HTILE_MANY_PLANES 8
#define HTILE_CLEARED 0

#define COMPRESSION_SCRAMBLE 0xa5

#endif
