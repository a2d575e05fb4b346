/* SPDX-License-Identifier: MIT */

#include "cases/fetch/compare.h"

#include <math.h>
#include <string.h>

#include "cases/fetch/shaders.h"
#include "cases/framework/draw.h"
#include "cases/serial/pass.h"

static const struct reading *
run_pass(struct test *t, const struct setup *setup, bool reference)
{
   const unsigned cells = 2 * t->size * t->size * MAX2(setup->samples, 1);
   struct pass p = {setup, reference, reference || t->options->no_interlock};
   GLuint memory;

   p.program = fetch_program(t, setup, p.copies ? SOURCE_COPY : SOURCE_FETCH);
   p.ordinary = fetch_ordinary_program(t, setup);

   glGenBuffers(1, &memory);
   glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, memory);
   glBufferData(GL_SHADER_STORAGE_BUFFER, 4L * cells, test_alloc(t, cells, 4), GL_STREAM_READ);

   memset(t->random, 0, sizeof(t->random));
   pass_draw(t, &p);
   reading_add_buffer(t, "buffer", memory, cells, &p.readings);
   return p.readings;
}

static bool
agree(uint32_t got, uint32_t expected, float tolerance)
{
   const union {
      uint32_t bits[2];
      float values[2];
   } both = {{got, expected}};

   return got == expected || (tolerance && fabsf(both.values[0] - both.values[1]) <=
                                              tolerance * fmaxf(1, fabsf(both.values[1])));
}

static void
compare(struct test *t, const struct reading *got, const struct reading *expected)
{
   unsigned wrong = 0, first = 0;

   for (unsigned i = 0; i < got->count; i++) {
      if (!agree(got->words[i], expected->words[i], got->tolerance) && !wrong++)
         first = i;
   }

   if (wrong) {
      test_stop(t, TEST_WRONG,
                "%s: %u of %u words are wrong; word %u should be 0x%08x, and is 0x%08x", got->what,
                wrong, got->count, first, expected->words[first], got->words[first]);
   }
}

void
fetch_compare(struct test *t, const void *setup)
{
   const struct reading *got = run_pass(t, setup, false);

   /* A new context has the default state, and none of the first one's objects. */
   test_destroy_contexts(t);
   draw_switch_context(t, 0);

   for (const struct reading *expected = run_pass(t, setup, true); expected && got;
        expected = expected->next, got = got->next)
      compare(t, got, expected);
}
