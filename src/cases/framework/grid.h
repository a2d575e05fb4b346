/* SPDX-License-Identifier: MIT */

/* A grid is GPU memory with 32 bits for each pixel and layer, and the CPU's copy of what it should
 * hold. It starts as zeros, and is compared when the case ends.
 *
 * Shaders reach their own pixel's words, whatever the storage and format, as uints:
 *    NAME_load(layer), NAME_store(layer, value),
 *    NAME_add, NAME_max, NAME_exchange, NAME_compare_swap: atomics, with the layer first
 * A buffer is also the array NAME, with a pixel's layers side by side, at binding NAME_BINDING.
 */

#ifndef GRID_H
#define GRID_H

#include "cases/framework/context.h"

enum storage {
   STORAGE_IMAGE, /* 2D, or a 2D array */
   STORAGE_BUFFER,
   STORAGE_IMAGE_BUFFER,
   STORAGE_BINDLESS,
   STORAGE_MULTISAMPLE, /* the layers are samples */
};

enum format {
   FORMAT_R32UI,
   FORMAT_R32F,
   FORMAT_RGBA8,
   FORMAT_RGB10_A2,
};

struct grid_desc {
   const char *name; /* NULL if no shader declares it */
   enum storage storage;
   enum format format;
   unsigned layers; /* 0 means 1 */
   bool incoherent;
   bool restricted;
   bool unchecked;

   /* A second binding of that grid, or of one layer of it if this one has fewer. */
   struct grid *view_of;
   unsigned view_layer;
};

struct grid {
   struct grid_desc desc;
   unsigned size, binding;
   GLuint texture, buffer;
   GLuint64 handle;
   uint32_t *expected; /* by layer, row and column */
};

struct grid *grid_create(struct test *t, struct grid_desc desc);
/* A float target for replay_add_color(). */
struct grid *grid_create_color(struct test *t, unsigned samples);
void grid_bind(const struct grid *grid);
/* As colour attachment 0 of the bound framebuffer. */
void grid_attach(const struct grid *grid);
/* Clears a buffer, or one R32UI layer as an attachment; the case must set a target again. */
void grid_clear(struct test *t, struct grid *grid, uint32_t value);
/* In the order of grid->expected. */
const uint32_t *grid_read(struct test *t, const struct grid *grid);
void grid_check(struct test *t, const struct grid *grid);

const char *grid_declaration(struct test *t, const struct grid *grid, const char *name);

#endif
