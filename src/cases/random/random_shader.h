/* SPDX-License-Identifier: MIT */

/* A random fragment shader as a tree, which is printed as GLSL for the GPU and interpreted on the
 * CPU. It is valid, and its result is fixed by the order of primitives alone.
 *
 * Values live in REGISTERS global variables. Ordered memory is the grids m0 to m3, of which the
 * shader uses one group of SLOTS layers: the pixel's, or that of a sample which it covers. The
 * grid "tally" takes only atomic additions, so it may be touched anywhere.
 */

#ifndef RANDOM_SHADER_H
#define RANDOM_SHADER_H

#include "cases/framework/draw.h"

#define REGISTERS 4
#define SLOTS 3
#define MEMORIES 4
#define MAX_FUNCTIONS 3
#define MAX_TABLE 72
#define MAX_ITERATIONS 4

enum op {
   OP_START,     /* gives everything its first value */
   OP_FOLD,      /* r = fold(a, b) */
   OP_HASH,      /* r = hash(a + b) */
   OP_SHADE,     /* r = shade(a) */
   OP_PAINT,     /* r = paint(n) */
   OP_FETCH,     /* r = paint(0), without derivatives */
   OP_TABLE_GET, /* r = table[a] */
   OP_TABLE_SET, /* table[a] = b */
   OP_COLOR,     /* the output becomes a */
   OP_TALLY,     /* tally += a */
   OP_BARRIER,
   OP_LOAD,     /* r = mN[a] */
   OP_STORE,    /* mN[a] = b */
   OP_UPDATE,   /* mN[a] = fold(mN[a], b) */
   OP_ADD,      /* r = atomicAdd(mN[a], b) */
   OP_EXCHANGE, /* r = atomicExchange(mN[a], b) */
   OP_ORDER,
   OP_BEGIN,
   OP_END,
   OP_IF,   /* a % n == 0 */
   OP_LOOP, /* a % MAX_ITERATIONS times */
   OP_CALL, /* function n */
   OP_BREAK,
   OP_CONTINUE,
   OP_RETURN,
   OP_DISCARD,
};

struct operand {
   enum {
      REGISTER,
      CONSTANT,
      NOISE,
      PRIMITIVE,
      UNIFORM
   } kind;
   uint32_t value;
};

struct statement {
   enum op op;
   unsigned r, n;
   struct operand a, b;
   struct statement *body, *otherwise, *next;
};

struct random_shader {
   enum spelling spelling;
   enum mode mode;
   bool per_sample, has_output;
   unsigned table_size;
   struct statement *functions[MAX_FUNCTIONS], *main;
   unsigned num_functions;
};

/* What a draw gives the shader. */
struct random_inputs {
   const struct random_shader *shader;
   const struct grid *memories[MEMORIES], *tally;
   uint32_t key;     /* u_key */
   bool whole_pixel; /* u_whole_pixel */
};

struct random_shader random_shader_generate(struct test *t);
const char *random_shader_print(struct test *t, const struct random_shader *shader);
/* A twin, whose data is a struct random_inputs. */
void random_shader_run(const struct invocation *in);

#endif
