/* SPDX-License-Identifier: MIT */

/* Fragment shaders written as one line of words, so that a pass test is a before and an after.
 *
 *    begin d=load c=tex(x) if(c) { store(d) } else { } loop { break(u) } end export(d)
 *
 * A word is [NAME=]OP[(NAME[,NAME])], and a name is one letter. `x` is a divergent input and `u` a
 * uniform one. See build_op for the operations.
 */

#ifndef NIR_SKETCH_H
#define NIR_SKETCH_H

#include "nir.h"

struct sketch {
   nir_shader *shader;
   struct hash_table *words; /* from instructions and ifs to the word that made them */
   nir_def *values[128];
};

/* Free with ralloc_free(sketch.shader). */
struct sketch sketch_parse(const char *text);

/* Instructions that a pass added are shown by their operation, arithmetic apart. With
 * `show_ordering`, so are the section's own barriers, and an access is followed by ! if it is
 * coherent and by ~ if it may be reordered.
 */
const char *sketch_print(const struct sketch *sketch, bool show_ordering);

#endif
