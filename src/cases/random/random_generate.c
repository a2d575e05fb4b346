/* SPDX-License-Identifier: MIT */

#include "cases/random/random_shader.h"

#define MAX_DEPTH 3

struct generator {
   struct test *t;
   struct random_shader *shader;
   bool read_only;
   bool has_lanes_missing; /* derivatives are undefined from here on */
   bool needs_section[MAX_FUNCTIONS];
};

/* What may be written at a place. A nested block gets a copy. */
struct scope {
   struct statement **tail;
   unsigned depth;
   bool in_function, in_loop;
   bool may_return;
   bool ordered; /* between ARB calls, or after an INTEL call on every path */
};

static bool
one_in(struct generator *g, unsigned n)
{
   return test_random(g->t, n) == 0;
}

static bool
has_intel(const struct generator *g)
{
   return g->shader->spelling == SPELLING_INTEL || g->shader->spelling == SPELLING_ARB_AND_INTEL;
}

static struct operand
random_operand(struct generator *g)
{
   if (one_in(g, 2))
      return (struct operand){REGISTER, test_random(g->t, REGISTERS)};

   const unsigned kind = CONSTANT + test_random(g->t, UNIFORM - CONSTANT + 1);
   return (struct operand){kind, test_random(g->t, 12)};
}

static struct statement *
append(struct generator *g, struct scope *scope, enum op op)
{
   struct statement *s = test_alloc(g->t, 1, sizeof(*s));

   s->op = op;
   s->r = test_random(g->t, REGISTERS);
   s->a = random_operand(g);
   s->b = random_operand(g);
   *scope->tail = s;
   scope->tail = &s->next;
   return s;
}

static struct scope
nested(const struct scope *outer, struct statement **block)
{
   struct scope inner = *outer;

   inner.tail = block;
   inner.depth++;
   return inner;
}

static void
add_arithmetic(struct generator *g, struct scope *scope)
{
   static const enum op ops[] = {OP_FOLD,      OP_FOLD,      OP_HASH,  OP_SHADE,   OP_PAINT,
                                 OP_TABLE_GET, OP_TABLE_SET, OP_COLOR, OP_BARRIER, OP_TALLY};
   enum op op = ops[test_random(g->t, ARRAY_SIZE(ops))];

   if (op == OP_PAINT && (scope->depth || scope->in_function || g->has_lanes_missing))
      op = OP_FETCH;
   if (((op == OP_TABLE_GET || op == OP_TABLE_SET) && !g->shader->table_size) ||
       (op == OP_COLOR && !g->shader->has_output) || (op == OP_TALLY && g->read_only))
      op = OP_HASH;

   append(g, scope, op)->n = test_random(g->t, PAINT_LEVELS);
}

static void
add_access(struct generator *g, struct scope *scope)
{
   static const enum op ops[] = {OP_LOAD,   OP_LOAD,   OP_LOAD, OP_STORE,   OP_UPDATE,
                                 OP_UPDATE, OP_UPDATE, OP_ADD,  OP_EXCHANGE};

   if (has_intel(g) && (!scope->ordered || one_in(g, 8))) {
      append(g, scope, OP_ORDER);
      scope->ordered = true;
   }

   if (scope->ordered) {
      const enum op op = g->read_only ? OP_LOAD : ops[test_random(g->t, ARRAY_SIZE(ops))];

      append(g, scope, op)->n = test_random(g->t, MEMORIES);
   }
}

static void
add_call(struct generator *g, struct scope *scope)
{
   if (!g->shader->num_functions)
      return;

   const unsigned function = test_random(g->t, g->shader->num_functions);
   if (scope->ordered || !g->needs_section[function])
      append(g, scope, OP_CALL)->n = function;
}

static void add_statements(struct generator *g, struct scope *scope, unsigned count);

static void
add_branch(struct generator *g, struct scope *scope, bool jump)
{
   struct statement *s = append(g, scope, OP_IF);
   struct scope body = nested(scope, &s->body), otherwise = nested(scope, &s->otherwise);

   s->n = 2 + test_random(g->t, 3);
   add_statements(g, &body, test_random(g->t, 3) + !jump);

   if (jump) {
      enum op op = one_in(g, 2) && scope->may_return ? OP_RETURN : OP_DISCARD;

      if (scope->in_loop && one_in(g, 2))
         op = one_in(g, 2) ? OP_BREAK : OP_CONTINUE;
      else
         g->has_lanes_missing = true;
      append(g, &body, op);
   }

   if (one_in(g, 3))
      add_statements(g, &otherwise, 1 + test_random(g->t, 2));
}

static void
add_loop(struct generator *g, struct scope *scope)
{
   struct scope body = nested(scope, &append(g, scope, OP_LOOP)->body);

   body.in_loop = true;
   add_statements(g, &body, 1 + test_random(g->t, 3));
}

static void
add_statements(struct generator *g, struct scope *scope, unsigned count)
{
   while (count--) {
      const unsigned roll = test_random(g->t, scope->depth < MAX_DEPTH ? 16 : 11);

      if (roll < 5)
         add_arithmetic(g, scope);
      else if (roll < 10)
         add_access(g, scope);
      else if (roll < 11)
         add_call(g, scope);
      else if (roll < 15)
         add_branch(g, scope, roll >= 13);
      else
         add_loop(g, scope);
   }
}

static void
add_function(struct generator *g)
{
   const unsigned index = g->shader->num_functions;
   struct scope scope = {&g->shader->functions[index], .depth = 1, .in_function = true,
                         .may_return = true, .ordered = !one_in(g, has_intel(g) ? 2 : 4)};

   g->needs_section[index] = scope.ordered;
   add_statements(g, &scope, 2 + test_random(g->t, 3));
   g->shader->num_functions++;
}

static void
add_main(struct generator *g)
{
   const bool arb_calls = g->shader->spelling != SPELLING_INTEL;
   struct scope scope = {&g->shader->main, .may_return = !arb_calls};

   append(g, &scope, OP_START);
   add_statements(g, &scope, test_random(g->t, 4));

   /* With both kinds of call, each access relies on an INTEL one. */
   if (arb_calls) {
      append(g, &scope, OP_BEGIN);
      scope.ordered |= !has_intel(g);
   }

   add_statements(g, &scope, test_random(g->t, 4));
   add_access(g, &scope);
   add_statements(g, &scope, test_random(g->t, 5));

   if (arb_calls) {
      append(g, &scope, OP_END);
      scope.ordered &= has_intel(g);
      scope.may_return = true;
   }

   add_statements(g, &scope, test_random(g->t, 4));

   /* Keeps what was loaded from being dead code. */
   if (g->shader->has_output || one_in(g, 2)) {
      const struct operand first = {REGISTER, 0};

      for (unsigned r = 1; r < REGISTERS; r++)
         *append(g, &scope, OP_FOLD) = (struct statement){OP_FOLD, 0, 0, first, {REGISTER, r}};
      append(g, &scope, g->shader->has_output ? OP_COLOR : OP_TALLY)->a = first;
   }
   if (!g->shader->has_output && one_in(g, 6))
      append(g, &scope, OP_DISCARD);
}

struct random_shader
random_shader_generate(struct test *t)
{
   static const enum spelling spellings[] = {SPELLING_ARB,   SPELLING_ARB,
                                             SPELLING_NV,    SPELLING_INTEL,
                                             SPELLING_INTEL, SPELLING_ARB_AND_INTEL};
   static const enum mode modes[] = {MODE_DEFAULT, MODE_PIXEL_ORDERED, MODE_SAMPLE_ORDERED};
   struct random_shader shader = {spellings[test_random(t, ARRAY_SIZE(spellings))]};
   struct generator g = {t, &shader};

   if (shader.spelling != SPELLING_INTEL)
      shader.mode = modes[test_random(t, ARRAY_SIZE(modes))];
   shader.per_sample = one_in(&g, 6);
   g.read_only = one_in(&g, 8);
   shader.has_output = g.read_only || one_in(&g, 2);
   if (one_in(&g, 4))
      shader.table_size = one_in(&g, 3) ? MAX_TABLE : 4;

   for (unsigned count = test_random(t, MAX_FUNCTIONS + 1); count; count--)
      add_function(&g);
   add_main(&g);
   return shader;
}
