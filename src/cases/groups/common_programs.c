/* SPDX-License-Identifier: MIT */

#include "cases/groups/common_programs.h"

#include "case_shaders.h"

static void
fill_twin(const struct invocation *in)
{
   *cell(in->data, in, 0) = noise(in, 0);
}

const struct program *
create_fill_program(struct test *t, const struct grid *surface)
{
   return program_create(t, (struct program_desc){
                               .source = fill_frag,
                               .spelling = SPELLING_NONE,
                               .twin = fill_twin,
                               .data = surface,
                            });
}

void
fold_twin(const struct invocation *in)
{
   fold_into(cell(in->data, in, 0), noise(in, 0));
}

const struct program *
create_fold_program(struct test *t, const struct grid *surface)
{
   return program_create(t, (struct program_desc){fold_frag, .twin = fold_twin, .data = surface});
}

GLuint
create_counter(void)
{
   GLuint buffer;

   glCreateBuffers(1, &buffer);
   glNamedBufferData(buffer, sizeof(GLuint), &(GLuint){0}, GL_DYNAMIC_COPY);
   glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, buffer);
   return buffer;
}
