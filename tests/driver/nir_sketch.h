/* SPDX-License-Identifier: MIT */

/* Fragment shaders written as one line of words, for the tests of passes.
 *
 *    begin d=load c=tex(x) if(c) { store(d) } else { } loop { break(u) } end export(d)
 *
 * A word is [NAME=]OP[(NAME[,NAME])], and a name is one letter. `x` is a divergent input and `u` a
 * uniform one. ^ ahead of a word marks it. See build_op for the operations.
 */

#ifndef NIR_SKETCH_H
#define NIR_SKETCH_H

#include "nir.h"

struct sketch {
   nir_shader *shader;
   nir_instr *marked;
   nir_def *values[128];
};

/* Free with ralloc_free(sketch.shader). */
struct sketch sketch_parse(const char *text);
void sketch_lower(struct sketch *sketch);

#endif
