/* SPDX-License-Identifier: MIT */

/* Cases that draw the scene in parts, cycling through passes: variants of order.frag, each with its
 * own draw state. Nothing stands between two draws unless the framebuffer or context changes.
 */

#ifndef ORDER_H
#define ORDER_H

#include "cases/framework/draw.h"

#define ORDER_ENUMS(ENUM, X)                                                                       \
   ENUM(role, X(ROLE_UPDATE) X(ROLE_READ) X(ROLE_PLAIN))                                           \
   ENUM(discard, X(DISCARD_NEVER) X(DISCARD_BEFORE) X(DISCARD_BEFORE_STORE)                        \
                    X(DISCARD_BETWEEN_STORES) X(DISCARD_AFTER_STORE) X(DISCARD_AFTER_END))         \
   ENUM(victims, X(VICTIMS_LANES) X(VICTIMS_WAVES) X(VICTIMS_LOADED) X(VICTIMS_ALL))               \
   ENUM(output,                                                                                    \
        X(OUTPUT_NONE) X(OUTPUT_UNWRITTEN) X(OUTPUT_MASKED) X(OUTPUT_REPLACED) X(OUTPUT_BLENDED))

/* The shader gets the same names as macros. */
#define DECLARE_ENUM(name, values)                                                                 \
   enum name {                                                                                     \
      values                                                                                       \
   };
#define DECLARE_VALUE(value) value,
ORDER_ENUMS(DECLARE_ENUM, DECLARE_VALUE)

struct pass {
   unsigned samples; /* 0 ends the list */
   enum mode mode;
   enum spelling spelling;

   enum role role;
   enum discard discard;
   enum victims victims;
   enum output output;
   bool scratch;     /* indexes a local array too large for registers */
   bool per_sample;  /* reads gl_SampleID */
   bool early_tests; /* needs depth; a quarter of the primitives fail */

   bool depth;
   bool multisample_off;
   bool sample_shading;
   bool second_context;
   bool flush; /* ends the command buffer after the draw */
};

struct order_params {
   struct pass passes[6];
   enum storage storage;
   bool incoherent;
   bool readonly;        /* the reading passes say so */
   bool uniform_address; /* needs stack */
   unsigned stack;       /* that many triangles on one pixel, for the usual scene */
   unsigned draws;       /* 0 means six for each pass, or one for a single pass */
};

void order_run(struct test *t, const void *data);

#endif
