/* SPDX-License-Identifier: MIT */

#include <stdlib.h>

#include "case_shaders.h"

#include "cases/random/random_shader.h"

static const char *
operand_text(struct test *t, struct operand operand)
{
   switch (operand.kind) {
   case REGISTER:
      return test_format(t, "r%u", operand.value);
   case CONSTANT:
      return test_format(t, "%uu", operand.value);
   case NOISE:
      return test_format(t, "noise(%uu)", operand.value);
   case PRIMITIVE:
      return test_format(t, "(id >> %u)", operand.value % 4);
   default:
      return test_format(t, "(u_key >> %u)", operand.value);
   }
}

static const char *
simple_text(struct test *t, const struct statement *s, const char *a, const char *b)
{
   switch (s->op) {
   case OP_START:
      return "start()";
   case OP_FOLD:
      return test_format(t, "r%u = fold(%s, %s)", s->r, a, b);
   case OP_HASH:
      return test_format(t, "r%u = hash(%s + %s)", s->r, a, b);
   case OP_SHADE:
      return test_format(t, "r%u = shade(%s)", s->r, a);
   case OP_PAINT:
      return test_format(t, "r%u = paint(%u)", s->r, s->n);
   case OP_FETCH:
      return test_format(t, "r%u = packUnorm4x8(texelFetch(u_paint, pixel & 15, 0))", s->r);
   case OP_TABLE_GET:
      return test_format(t, "r%u = table[%s %% TABLE]", s->r, a);
   case OP_TABLE_SET:
      return test_format(t, "table[%s %% TABLE] = %s", a, b);
   case OP_COLOR:
      return test_format(t, "color = additive(%s)", a);
   case OP_TALLY:
      return test_format(t, "tally_add(0, %s)", a);
   case OP_BARRIER:
      return "memoryBarrier()";
   case OP_LOAD:
      return test_format(t, "r%u = m%u_load(slot(%s))", s->r, s->n, a);
   case OP_STORE:
      return test_format(t, "m%u_store(slot(%s), %s)", s->n, a, b);
   case OP_UPDATE:
      return test_format(t, "m%1$u_store(slot(%2$s), fold(m%1$u_load(slot(%2$s)), %3$s))", s->n, a,
                         b);
   case OP_ADD:
      return test_format(t, "r%u = m%u_add(slot(%s), %s)", s->r, s->n, a, b);
   case OP_EXCHANGE:
      return test_format(t, "r%u = m%u_exchange(slot(%s), %s)", s->r, s->n, a, b);
   case OP_ORDER:
      return "ORDER()";
   case OP_BEGIN:
      return "INNER_BEGIN()";
   case OP_END:
      return "INNER_END()";
   case OP_CALL:
      return test_format(t, "f%u()", s->n);
   case OP_BREAK:
      return "break";
   case OP_CONTINUE:
      return "continue";
   case OP_RETURN:
      return "return";
   default:
      return "discard";
   }
}

static void
print_block(struct test *t, FILE *file, const struct statement *s, int depth)
{
   fputs("{\n", file);
   for (; s; s = s->next) {
      const char *a = operand_text(t, s->a), *b = operand_text(t, s->b);

      fprintf(file, "%*s", 3 * (depth + 1), "");
      if (s->op == OP_IF) {
         fprintf(file, "if (%s %% %uu == 0u) ", a, s->n);
         print_block(t, file, s->body, depth + 1);
         if (s->otherwise) {
            fputs(" else ", file);
            print_block(t, file, s->otherwise, depth + 1);
         }
      } else if (s->op == OP_LOOP) {
         fprintf(file, "for (uint i%1$d = %2$s %% %3$uu; i%1$d > 0u; i%1$d--) ", depth, a,
                 MAX_ITERATIONS);
         print_block(t, file, s->body, depth + 1);
      } else {
         fprintf(file, "%s;", simple_text(t, s, a, b));
      }
      fputc('\n', file);
   }
   fprintf(file, "%*s}", 3 * depth, "");
}

const char *
random_shader_print(struct test *t, const struct random_shader *shader)
{
   const bool intel =
      shader->spelling == SPELLING_INTEL || shader->spelling == SPELLING_ARB_AND_INTEL;
   char *text;
   size_t size;
   FILE *file = open_memstream(&text, &size);

   if (!file)
      test_stop(t, TEST_ERROR, "out of memory");

   fprintf(file,
           "#define SLOTS %u\n#define TABLE %uu\n#define HAS_OUTPUT %d\n#define WANTS_INTEL %d\n%s",
           SLOTS, shader->table_size, shader->has_output, intel, random_frag);
   for (unsigned i = 0; i < shader->num_functions; i++) {
      fprintf(file, "\nvoid f%u() ", i);
      print_block(t, file, shader->functions[i], 0);
   }

   fputs("\nvoid body() ", file);
   print_block(t, file, shader->main, 0);
   fputc('\n', file);
   fclose(file);

   const char *result = test_format(t, "%s", text);
   free(text);
   return result;
}
