/* SPDX-License-Identifier: MIT */

/* The life of a case: its contexts, its memory and its verdict. */

#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include "case.h"

struct allocation {
   struct allocation *next;
   max_align_t data[];
};

const struct test_case *
test_case_at(unsigned index)
{
   static const struct test_case *const tables[] = {order_cases,    memory_cases, raster_cases,
                                                    compiler_cases, intel_cases,  shape_cases};

   for (unsigned i = 0; i < ARRAY_SIZE(tables); i++) {
      for (const struct test_case *c = tables[i]; c->name; c++) {
         if (!index--)
            return c;
      }
   }
   return NULL;
}

unsigned
test_parse_size(const char *text)
{
   const unsigned size = pgl_parse_number("--size", text, 16, 1024);

   if (size & (size - 1)) {
      pgl_error("--size takes a power of two, not %u", size);
      exit(2);
   }
   return size;
}

void
test_stop(struct test *t, enum test_verdict verdict, const char *format, ...)
{
   va_list args;

   t->result.verdict = verdict;
   va_start(args, format);
   vsnprintf(t->result.detail, sizeof(t->result.detail), format, args);
   va_end(args);
   longjmp(t->stop, 1);
}

void
test_require(struct test *t, const char *extension)
{
   if (!pgl_has_extension(extension))
      test_stop(t, TEST_SKIP, "needs %s", extension);
}

void *
test_alloc(struct test *t, size_t count, size_t size)
{
   struct allocation *allocation = pgl_alloc(1, sizeof(*allocation) + count * size);

   allocation->next = t->allocations;
   t->allocations = allocation;
   return allocation->data;
}

const char *
test_format(struct test *t, const char *format, ...)
{
   va_list args;

   va_start(args, format);
   const size_t size = vsnprintf(NULL, 0, format, args) + 1;
   va_end(args);

   char *text = test_alloc(t, size, 1);
   va_start(args, format);
   vsnprintf(text, size, format, args);
   va_end(args);
   return text;
}

unsigned
test_random(struct test *t, unsigned limit)
{
   return (nrand48(t->random) >> 8) % limit;
}

static void
check_gl_error(struct test *t)
{
   const GLenum error = glGetError();

   if (error)
      test_stop(t, TEST_ERROR, "OpenGL error 0x%x", error);
}

void
test_switch_context(struct test *t, unsigned index)
{
   if (t->contexts[0]) {
      glMemoryBarrier(GL_ALL_BARRIER_BITS);
      glFinish();
      check_gl_error(t);
   }

   if (t->contexts[index]) {
      pgl_context_bind(t->contexts[index]);
   } else {
      t->contexts[index] = pgl_context_create(t->api, t->contexts[0]);
      if (!t->contexts[index])
         test_stop(t, TEST_ERROR, "cannot create a context");
      glDisable(GL_DITHER);
   }

   scene_bind(&t->scene);
   for (unsigned i = 0; i < t->num_planes; i++)
      plane_bind(t->planes[i]);
}

bool
test_finish(struct test *t)
{
   if (t->timer) {
      glEndQuery(GL_TIME_ELAPSED);
      glGetQueryObjectui64v(t->timer, GL_QUERY_RESULT, &t->result.gpu_ns);
      t->timer = 0;
   }

   glMemoryBarrier(GL_ALL_BARRIER_BITS);
   check_gl_error(t);
   return !t->options->unchecked;
}

void
test_compare(struct test *t, const char *what, const uint32_t *actual, const uint32_t *expected,
             unsigned layers)
{
   const unsigned area = t->size * t->size;
   unsigned wrong = 0, first = 0;

   check_gl_error(t);
   for (unsigned i = 0; i < area * layers; i++) {
      if (actual[i] != expected[i] && !wrong++)
         first = i;
   }

   if (wrong) {
      test_stop(t, TEST_WRONG,
                "%s: %u of %u values are wrong; at (%u, %u) layer %u expected 0x%08x, got 0x%08x",
                what, wrong, area * layers, first % t->size, first % area / t->size, first / area,
                expected[first], actual[first]);
   }
}

static void
run_and_check(struct test *t, const struct test_case *test_case)
{
   if (setjmp(t->stop))
      return;

   test_switch_context(t, 0);
   test_case->run(t, test_case->params);
   if (!test_finish(t))
      return;

   for (unsigned i = 0; i < t->num_planes; i++)
      plane_check(t, t->planes[i]);
}

struct test_result
test_run(const struct test_case *test_case, const struct test_options *options)
{
   struct test t = {
      .options = options,
      .api = test_case->api,
      .size = options->workload == WORKLOAD_LOW ? 4 * options->size : options->size,
      .random = {0x330e, 1, 2},
      .multisample = true,
   };

   run_and_check(&t, test_case);

   for (unsigned i = ARRAY_SIZE(t.contexts); i--;) {
      if (t.contexts[i])
         pgl_context_destroy(t.contexts[i]);
   }
   while (t.allocations) {
      struct allocation *next = t.allocations->next;

      free(t.allocations);
      t.allocations = next;
   }
   return t.result;
}
