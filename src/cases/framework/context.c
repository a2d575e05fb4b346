/* SPDX-License-Identifier: MIT */

#include "cases/framework/context.h"

#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <EGL/eglext.h>

struct allocation {
   struct allocation *next;
   max_align_t data[];
};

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
   if (!egl_context_has_extension(extension))
      test_stop(t, TEST_SKIP, "needs %s", extension);
}

void *
test_alloc(struct test *t, size_t count, size_t size)
{
   struct allocation *allocation = cli_alloc(1, sizeof(*allocation) + count * size);

   allocation->next = t->allocations;
   t->allocations = allocation;
   return allocation->data;
}

void
test_destroy_contexts(struct test *t)
{
   for (unsigned i = ARRAY_SIZE(t->contexts); i--;) {
      if (t->contexts[i])
         egl_context_destroy(t->contexts[i]);
      t->contexts[i] = EGL_NO_CONTEXT;
   }
}

void
test_free_all(struct test *t)
{
   while (t->allocations) {
      struct allocation *next = t->allocations->next;

      free(t->allocations);
      t->allocations = next;
   }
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

const char *
test_glsl_version(const struct test *t)
{
   return t->api == API_ES       ? "#version 310 es\n"
          : t->api == API_COMPAT ? "#version 450 compatibility\n"
                                 : "#version 450\n";
}

unsigned
test_samples(const struct test *t)
{
   return t->multisample ? t->target.samples : 1;
}

void
test_check_gl_error(struct test *t)
{
   const GLenum error = glGetError();

   if (error)
      test_stop(t, TEST_ERROR, "OpenGL error 0x%x", error);
}

void
test_export_texture(struct test *t, GLuint texture)
{
   const char *extensions = eglQueryString(eglGetCurrentDisplay(), EGL_EXTENSIONS);

   if (!strstr(extensions, "EGL_MESA_image_dma_buf_export"))
      test_stop(t, TEST_SKIP, "needs EGL_MESA_image_dma_buf_export");

   /* NOLINTNEXTLINE(performance-no-int-to-ptr): EGL takes the name so */
   EGLClientBuffer name = (EGLClientBuffer)(uintptr_t)texture;
   EGLImage image =
      eglCreateImage(eglGetCurrentDisplay(), eglGetCurrentContext(), EGL_GL_TEXTURE_2D, name, NULL);
   PFNEGLEXPORTDMABUFIMAGEMESAPROC export =
      (PFNEGLEXPORTDMABUFIMAGEMESAPROC)eglGetProcAddress("eglExportDMABUFImageMESA");
   EGLint strides[4];

   if (!image || !export(eglGetCurrentDisplay(), image, NULL, strides, NULL))
      test_stop(t, TEST_ERROR, "cannot export the texture");
   eglDestroyImage(eglGetCurrentDisplay(), image);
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
   test_check_gl_error(t);
   return !t->options->unchecked;
}

void
test_compare(struct test *t, const char *what, const uint32_t *actual, const uint32_t *expected,
             unsigned layers)
{
   const unsigned area = t->size * t->size;
   unsigned wrong = 0, first = 0;

   test_check_gl_error(t);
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
