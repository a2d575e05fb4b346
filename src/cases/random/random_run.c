/* SPDX-License-Identifier: MIT */

/* The in-order reference for a random shader. */

#include <strings.h>

#include "cases/random/random_shader.h"

/* How a block ended, if not by one of the jumps in enum op. */
#define FELL_THROUGH OP_START

struct machine {
   const struct invocation *in;
   const struct random_inputs *inputs;
   uint32_t r[REGISTERS], table[MAX_TABLE], color;
};

static uint32_t
evaluate(const struct machine *m, struct operand operand)
{
   switch (operand.kind) {
   case REGISTER:
      return m->r[operand.value];
   case CONSTANT:
      return operand.value;
   case NOISE:
      return noise(m->in, operand.value);
   case PRIMITIVE:
      return m->in->id >> operand.value % 4;
   default:
      return m->inputs->key >> operand.value;
   }
}

static void
start(struct machine *m)
{
   m->r[0] = noise(m->in, 20);
   m->r[1] = m->in->id;
   m->r[2] = m->inputs->key;
   for (unsigned i = 0; i < m->inputs->shader->table_size; i++)
      m->table[i] = m->r[0] + i;
}

static void
access_memory(struct machine *m, const struct statement *s, uint32_t a, uint32_t b)
{
   const unsigned group = m->inputs->whole_pixel ? 0 : ffs(m->in->coverage);
   uint32_t *word = cell(m->inputs->memories[s->n], m->in, group * SLOTS + a % SLOTS);

   if (s->op != OP_STORE && s->op != OP_UPDATE)
      m->r[s->r] = *word;
   if (s->op != OP_LOAD)
      *word = s->op == OP_UPDATE ? fold(*word, b) : s->op == OP_ADD ? *word + b : b;
}

static enum op run_block(struct machine *m, const struct statement *s);

static enum op
run_loop(struct machine *m, const struct statement *body, unsigned count)
{
   while (count--) {
      const enum op jump = run_block(m, body);

      if (jump == OP_BREAK)
         break;
      if (jump == OP_RETURN || jump == OP_DISCARD)
         return jump;
   }
   return FELL_THROUGH;
}

static enum op
run_statement(struct machine *m, const struct statement *s)
{
   const struct random_shader *shader = m->inputs->shader;
   const uint32_t a = evaluate(m, s->a), b = evaluate(m, s->b);

   switch (s->op) {
   case OP_START:
      start(m);
      break;
   case OP_FOLD:
      m->r[s->r] = fold(a, b);
      break;
   case OP_HASH:
      m->r[s->r] = hash(a + b);
      break;
   case OP_SHADE:
      m->r[s->r] = shade(a);
      break;
   case OP_PAINT:
   case OP_FETCH:
      m->r[s->r] = paint(m->in, s->op == OP_PAINT ? s->n : 0);
      break;
   case OP_TABLE_GET:
      m->r[s->r] = m->table[a % shader->table_size];
      break;
   case OP_TABLE_SET:
      m->table[a % shader->table_size] = b;
      break;
   case OP_COLOR:
      m->color = a;
      break;
   case OP_TALLY:
      *cell(m->inputs->tally, m->in, 0) += a;
      break;
   case OP_LOAD:
   case OP_STORE:
   case OP_UPDATE:
   case OP_ADD:
   case OP_EXCHANGE:
      access_memory(m, s, a, b);
      break;
   case OP_BARRIER:
   case OP_ORDER:
   case OP_BEGIN:
   case OP_END:
      break;
   case OP_IF:
      return run_block(m, a % s->n == 0 ? s->body : s->otherwise);
   case OP_LOOP:
      return run_loop(m, s->body, a % MAX_ITERATIONS);
   case OP_CALL:
      return run_block(m, shader->functions[s->n]) == OP_DISCARD ? OP_DISCARD : FELL_THROUGH;
   case OP_BREAK:
   case OP_CONTINUE:
   case OP_RETURN:
   case OP_DISCARD:
      return s->op;
   }
   return FELL_THROUGH;
}

static enum op
run_block(struct machine *m, const struct statement *s)
{
   enum op jump = FELL_THROUGH;

   for (; s && jump == FELL_THROUGH; s = s->next)
      jump = run_statement(m, s);
   return jump;
}

void
random_shader_run(const struct invocation *in)
{
   struct machine m = {in, in->data};
   const struct random_shader *shader = m.inputs->shader;

   if (run_block(&m, shader->main) != OP_DISCARD && shader->has_output && in->t->target.color)
      replay_add_color(in, m.color);
}
