/* SPDX-License-Identifier: MIT */

#include "cases/fetch/run.h"

#include <math.h>
#include <string.h>

#include "cases/fetch/shaders.h"
#include "cases/fetch/surfaces.h"

#define TRIANGLES 12
#define GROUP 3

struct pass {
   struct test *t;
   const struct fetch_setup *setup;
   bool reference;
   enum fetch_source source;
   struct surfaces surfaces;
   GLuint program, ordinary;
   struct reading *readings;
};

/* Most triangles cover most of the surface, every fourth is small, and they face both ways. */
static void
create_triangles(struct test *t, bool sloped)
{
   static const float large[3][2] = {{-1.5f, -1.5f}, {2, -1}, {-0.5f, 2.5f}};
   float corners[TRIANGLES][3][4];
   GLuint buffer, array;

   for (unsigned i = 0; i < TRIANGLES; i++) {
      const float scale = (i % 4 == 3 ? 0.25f : 1) * (test_random(t, 2) ? -1.0f : 1);

      for (unsigned n = 0; n < 3; n++) {
         for (unsigned c = 0; c < 2; c++)
            corners[i][n][c] =
               large[n][c ^ (i % 3 == 1)] * scale + test_random(t, 999) / 999.0f - 0.5f;
         corners[i][n][2] =
            sloped ? test_random(t, 999) / 999.0f - 0.6f : 0.42f - (i + i % 3 * 2) / 16.0f;
         corners[i][n][3] = i + 1;
      }
   }

   glGenVertexArrays(1, &array);
   glBindVertexArray(array);
   glGenBuffers(1, &buffer);
   glBindBuffer(GL_ARRAY_BUFFER, buffer);
   glBufferData(GL_ARRAY_BUFFER, sizeof(corners), corners, GL_STATIC_DRAW);
   glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
   glEnableVertexAttribArray(0);
}

static void
enable_if(GLenum capability, bool enable)
{
   (enable ? glEnable : glDisable)(capability);
}

static void
set_blending(const struct pass *p, bool swapped)
{
   const struct fetch_equation *rgb = &p->setup->blend[swapped],
                               *alpha = &p->setup->blend[!swapped];
   const bool advanced = p->setup->advanced && p->source == SOURCE_FETCH;

   enable_if(GL_BLEND, rgb->mode || advanced);
   if (advanced) {
      glBlendEquation(p->setup->advanced);
   } else if (rgb->mode) {
      glBlendColor(0.25f, 0.875f, 0.5f, 0.625f);
      glBlendEquationSeparate(rgb->mode, alpha->mode);
      glBlendFuncSeparate(rgb->source, rgb->destination, alpha->source, alpha->destination);
   }
}

static void
set_color_state(const struct pass *p)
{
   const struct fetch_setup *setup = p->setup;

   set_blending(p, false);
   for (unsigned i = 0; i < p->surfaces.count; i++) {
      const unsigned masked = setup->masked >> 4 * i;
      glColorMaski(i, !(masked & 1), !(masked & 2), !(masked & 4), !(masked & 8));
   }

   enable_if(GL_SAMPLE_ALPHA_TO_COVERAGE, setup->flags & FETCH_ALPHA_TO_COVERAGE);
   if (setup->logic) {
      glEnable(GL_COLOR_LOGIC_OP);
      glLogicOp(setup->logic);
   }
   if (setup->flags & FETCH_ALPHA_TEST) {
      glEnable(GL_ALPHA_TEST);
      glAlphaFunc(GL_GREATER, 0.3f);
   }
   if (setup->flags & FETCH_MULTISAMPLE_OFF)
      glDisable(GL_MULTISAMPLE);
}

static void
set_depth_state(const struct fetch_setup *setup)
{
   enable_if(GL_DEPTH_TEST, setup->depth_func);
   glDepthFunc(setup->depth_func ? setup->depth_func : GL_LESS);
   glDepthMask(!(setup->flags & FETCH_KEEP_DEPTH));
   if (setup->flags & FETCH_VIEWPORTS) {
      glEnable(GL_DEPTH_CLAMP);
      glDepthRangeArrayv(0, 2, (GLdouble[]){0.125, 0.5, 0.4375, 0.875});
   }
   enable_if(GL_STENCIL_TEST, setup->stencil[0].func);

   for (unsigned i = 0; i < 2 && setup->stencil[0].func; i++) {
      const struct fetch_stencil *s = &setup->stencil[setup->stencil[i].func ? i : 0];

      glStencilFuncSeparate(GL_FRONT + i, s->func, 2 + i, i ? 0x0f : 0xf7);
      glStencilOpSeparate(GL_FRONT + i, s->fail, s->depth_fail, s->pass);
      glStencilMaskSeparate(GL_FRONT + i, i ? 0xbf : 0xff);
   }
}

static void
draw(struct pass *p, unsigned first, unsigned count)
{
   const bool barriers = p->reference || p->setup->flags & FETCH_NON_COHERENT;

   glUseProgram(p->program);
   for (unsigned i = first; i < first + count; i += barriers ? 1 : count) {
      if (p->source == SOURCE_COPY && (p->reference || i == first))
         surfaces_copy(&p->surfaces);
      else if (barriers && p->source == SOURCE_FETCH)
         eglGetProcAddress("glFramebufferFetchBarrierEXT")();

      glDrawArrays(GL_TRIANGLES, 3 * i, barriers ? 3 : 3 * count);
      if (p->reference)
         glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
   }
}

static void
interrupt(struct pass *p, unsigned number)
{
   const unsigned flags = p->setup->flags, half = p->t->size / 2, height = p->surfaces.height;

   if (flags & FETCH_THEN_SAMPLE)
      surfaces_read(p->t, &p->surfaces, &p->readings);
   if (flags & FETCH_THEN_CLEAR) {
      enable_if(GL_SCISSOR_TEST, number > 1);
      glScissor(number, 0, half, height);
      surfaces_clear(&p->surfaces, number);
      glDisable(GL_SCISSOR_TEST);
   }
   if (flags & FETCH_THEN_DRAW) {
      glUseProgram(p->ordinary);
      glDrawArrays(GL_TRIANGLES, 3 * (4 * number - 1), 3);
   }
   if (flags & FETCH_THEN_BLIT) {
      glBlitFramebuffer(0, 0, half, height, half, 0, 2 * half, height,
                        GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
   }
   if (flags & FETCH_THEN_SWAP_FACTORS)
      set_blending(p, number % 2);
   if (flags & FETCH_THEN_FLUSH)
      glFlush();
}

static void
draw_all(struct pass *p)
{
   const unsigned step = p->setup->flags >= FETCH_THEN_NOTHING ? GROUP : TRIANGLES;

   if (p->setup->flags & FETCH_SLOPED) {
      glUseProgram(p->ordinary);
      glEnable(GL_DEPTH_TEST);
      glDrawArrays(GL_TRIANGLES, 0, 3 * GROUP);
   }

   set_color_state(p);
   set_depth_state(p->setup);
   for (unsigned first = 0; first < TRIANGLES; first += step) {
      if (first)
         interrupt(p, first / step);
      draw(p, first, step);
   }
}

static struct reading *
run_pass(struct test *t, const struct fetch_setup *setup, bool reference)
{
   struct pass p = {t, setup, reference,
                    reference || t->options->no_interlock ? SOURCE_COPY : SOURCE_FETCH};
   const unsigned cells = 2 * t->size * t->size * MAX2(setup->samples, 1);
   GLuint memory, query;

   memset(t->random, 0, sizeof(t->random));
   create_triangles(t, setup->flags & FETCH_SLOPED);
   glDisable(GL_DITHER);
   if (t->api != API_ES && setup->place != PLACE_WINDOW)
      glEnable(GL_FRAMEBUFFER_SRGB);

   p.program = fetch_program(t, setup, p.source);
   if (setup->flags & (FETCH_THEN_DRAW | FETCH_SLOPED))
      p.ordinary = fetch_program(t, setup, SOURCE_NONE);
   p.surfaces = surfaces_create(t, setup);

   glGenBuffers(1, &memory);
   glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, memory);
   glBufferData(GL_SHADER_STORAGE_BUFFER, 4L * cells, test_alloc(t, cells, 4), GL_STREAM_READ);

   glGenQueries(1, &query);
   if (setup->flags & FETCH_QUERY)
      glBeginQuery(GL_SAMPLES_PASSED, query);
   draw_all(&p);

   if (setup->flags & FETCH_QUERY) {
      struct reading *reading = test_alloc(t, 1, sizeof(*reading));
      uint32_t *passed = test_alloc(t, 1, sizeof(*passed));

      glEndQuery(GL_SAMPLES_PASSED);
      glGetQueryObjectuiv(query, GL_QUERY_RESULT, passed);
      *reading = (struct reading){"the query", 0, passed, 1, p.readings};
      p.readings = reading;
   }
   surfaces_read_buffer(t, "the buffer", memory, cells, &p.readings);
   surfaces_read(t, &p.surfaces, &p.readings);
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
fetch_run(struct test *t, const void *setup)
{
   const struct reading *got = run_pass(t, setup, false);

   /* A new context has the default state, and none of the first one's objects. */
   egl_context_destroy(t->contexts[0]);
   t->contexts[0] = egl_context_create(t->api, EGL_NO_CONTEXT);
   if (!t->contexts[0])
      test_stop(t, TEST_ERROR, "no second context");

   for (const struct reading *expected = run_pass(t, setup, true); expected && got;
        expected = expected->next, got = got->next)
      compare(t, got, expected);
}
