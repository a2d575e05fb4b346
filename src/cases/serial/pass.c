/* SPDX-License-Identifier: MIT */

#include "cases/serial/pass.h"

#include <string.h>

#include "cases/framework/draw.h"

#define GROUP 3

static void
bind_triangles(const struct pass *p)
{
   GLuint array;

   glGenVertexArrays(1, &array);
   glBindVertexArray(array);
   glBindBuffer(GL_ARRAY_BUFFER, p->vertices);
   glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
   glEnableVertexAttribArray(0);
}

/* Most triangles cover most of the surface, every fourth is small, and they face both ways. */
static void
create_triangles(struct test *t, struct pass *p)
{
   static const float large[3][2] = {{-1.5f, -1.5f}, {2, -1}, {-0.5f, 2.5f}};
   float corners[TRIANGLES][3][4];

   for (unsigned i = 0; i < TRIANGLES; i++) {
      const float scale = (i % 4 == 3 ? 0.25f : 1) * (test_random(t, 2) ? -1.0f : 1);

      for (unsigned n = 0; n < 3; n++) {
         for (unsigned c = 0; c < 2; c++)
            corners[i][n][c] =
               large[n][c ^ (i % 3 == 1)] * scale + test_random(t, 999) / 999.0f - 0.5f;
         corners[i][n][2] = p->setup->flags & WITH_SLOPES ? test_random(t, 999) / 999.0f - 0.6f
                                                          : 0.42f - (i + i % 3 * 2) / 16.0f;
         corners[i][n][3] = i + 1;
      }
   }

   glGenBuffers(1, &p->vertices);
   bind_triangles(p);
   glBufferData(GL_ARRAY_BUFFER, sizeof(corners), corners, GL_STATIC_DRAW);
}

static void
set_color_state(const struct test *t, const struct pass *p, const struct state *state)
{
   const struct equation *rgb = &state->blend[0], *alpha = &state->blend[1];
   const bool advanced = state->advanced && !p->copies;

   draw_enable(GL_BLEND, rgb->mode || advanced);
   if (advanced) {
      glBlendEquation(state->advanced);
   } else if (rgb->mode) {
      glBlendColor(0.25f, 0.875f, 0.5f, 0.625f);
      glBlendEquationSeparate(rgb->mode, alpha->mode);
      glBlendFuncSeparate(rgb->source, rgb->destination, alpha->source, alpha->destination);
   }

   for (unsigned i = 0; i < p->surfaces.count; i++) {
      const unsigned masked = state->masked >> 4 * i;
      glColorMaski(i, !(masked & 1), !(masked & 2), !(masked & 4), !(masked & 8));
   }

   if (t->api != API_ES) {
      draw_enable(GL_COLOR_LOGIC_OP, state->logic);
      glLogicOp(state->logic ? state->logic : GL_COPY);
   }
   if (t->api == API_COMPAT) {
      draw_enable(GL_ALPHA_TEST, state->alpha_func);
      glAlphaFunc(state->alpha_func ? state->alpha_func : GL_ALWAYS, 0.3f);
      draw_enable(GL_POLYGON_STIPPLE, state->stipple);
      glClampColor(GL_CLAMP_FRAGMENT_COLOR, state->clamp);
   }
}

static void
set_depth_state(const struct state *state)
{
   draw_enable(GL_DEPTH_TEST, state->depth_func);
   glDepthFunc(state->depth_func ? state->depth_func : GL_LESS);
   glDepthMask(!state->keep_depth);
   draw_enable(GL_STENCIL_TEST, state->stencil[0].func);

   for (unsigned i = 0; i < 2 && state->stencil[0].func; i++) {
      const struct stencil *s = &state->stencil[state->stencil[i].func ? i : 0];

      glStencilFuncSeparate(GL_FRONT + i, s->func, 2 + i, i ? 0x0f : 0xf7);
      glStencilOpSeparate(GL_FRONT + i, s->fail, s->depth_fail, s->pass);
      glStencilMaskSeparate(GL_FRONT + i, i ? 0xbf : 0xff);
   }
}

static void
set_lasting_state(const struct test *t, const struct setup *setup)
{
   if (t->api != API_ES) {
      draw_enable(GL_FRAMEBUFFER_SRGB, setup->place != PLACE_WINDOW);
      draw_enable(GL_MULTISAMPLE, !(setup->flags & WITH_MULTISAMPLE_OFF));
   }
   draw_enable(GL_SAMPLE_ALPHA_TO_COVERAGE, setup->flags & WITH_ALPHA_TO_COVERAGE);
   draw_enable(GL_SAMPLE_SHADING, setup->flags & WITH_SAMPLE_SHADING);
   glMinSampleShading(1);
   draw_enable(GL_POLYGON_OFFSET_FILL, setup->flags & WITH_OFFSET);
   glPolygonOffset(1.5f, 3);

   if (setup->flags & WITH_VIEWPORTS) {
      glEnable(GL_DEPTH_CLAMP);
      glDepthRangeArrayv(0, 2, (GLdouble[]){0.125, 0.5, 0.4375, 0.875});
   }
   if (t->api == API_COMPAT) {
      GLubyte pattern[128];

      for (unsigned i = 0; i < sizeof(pattern); i++)
         pattern[i] = ~(0x11 << i / 4 % 3);
      glPolygonStipple(pattern);
      glEnable(GL_VERTEX_PROGRAM_TWO_SIDE);
   }
}

static void
draw_triangles(struct pass *p, unsigned first, unsigned count)
{
   const bool barriers = p->reference || p->setup->flags & WITH_NON_COHERENT;

   glUseProgram(p->program);
   for (unsigned i = first; i < first + count; i += barriers ? 1 : count) {
      if (p->copies && (p->reference || i == first))
         surfaces_copy(&p->surfaces);
      else if (p->setup->flags & WITH_NON_COHERENT && !p->copies)
         eglGetProcAddress("glFramebufferFetchBarrierEXT")();

      glDrawArrays(GL_TRIANGLES, 3 * i, barriers ? 3 : 3 * count);
      if (p->reference)
         glMemoryBarrier(GL_ALL_BARRIER_BITS);
   }
}

/* It binds the textures once, so it holds whatever a driver made of them then. */
static void
draw_in_other_context(struct test *t, struct pass *p, unsigned triangle)
{
   draw_switch_context(t, 1);
   if (!p->shared_framebuffer) {
      p->shared_framebuffer = surfaces_attach(t, &p->surfaces);
      bind_triangles(p);
      set_lasting_state(t, p->setup);
      glEnable(GL_DEPTH_TEST);
      glUseProgram(p->ordinary);
   }
   surfaces_acquire(&p->surfaces);
   glDrawArrays(GL_TRIANGLES, 3 * triangle, 3);

   draw_switch_context(t, 0);
   surfaces_acquire(&p->surfaces);
}

static void
draw_with_fixed_function(unsigned number)
{
   GLint pipeline;

   glGetIntegerv(GL_PROGRAM_PIPELINE_BINDING, &pipeline);
   glPushAttrib(GL_ALL_ATTRIB_BITS);
   glBindProgramPipeline(0);
   glUseProgram(0);
   glDisable(GL_BLEND);
   glDisable(GL_STENCIL_TEST);
   glDepthFunc(GL_ALWAYS);
   glColor4f(number & 1, number >> 1, 1, 1);
   glRectf(-0.5f, -1, 0.25f * number, 0);
   glPopAttrib();
   glBindProgramPipeline(pipeline);
}

static void
interrupt(struct test *t, struct pass *p, unsigned number)
{
   const unsigned flags = p->setup->flags, half = p->surfaces.width / 2,
                  height = p->surfaces.height;

   glDisable(GL_SCISSOR_TEST);
   if (flags & THEN_SAMPLE)
      surfaces_read(t, &p->surfaces, &p->readings);
   if (flags & THEN_CLEAR) {
      draw_enable(GL_SCISSOR_TEST, number > 1);
      glScissor(number, 0, half, height);
      surfaces_clear(&p->surfaces, number);
      glDisable(GL_SCISSOR_TEST);
   }
   if (flags & THEN_DRAW) {
      glUseProgram(p->ordinary);
      glDrawArrays(GL_TRIANGLES, 3 * (4 * number - 1), 3);
   }
   if (flags & THEN_BLIT) {
      glBlitFramebuffer(0, 0, half, height, half, 0, 2 * half, height,
                        GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
   }
   if (flags & THEN_LEGACY)
      draw_with_fixed_function(number);
   if (flags & THEN_SHARE)
      draw_in_other_context(t, p, 3 * number);
   if (flags & THEN_FLUSH)
      glFlush();
   if (flags & THEN_VIEWPORT) {
      glViewport(2 * number - 4, 0, 2 * half + number, height);
      glDepthRangeIndexed(0, number / 8.0, 1 - number / 4.0);
      glScissor(number, height / 4, 3 * half / 2, height);
      draw_enable(GL_SCISSOR_TEST, number != 2);
   }
}

void
pass_draw(struct test *t, struct pass *p)
{
   const struct setup *setup = p->setup;
   const struct state *state = &setup->state;
   const unsigned step = setup->flags >= THEN_NOTHING || state->next ? GROUP : TRIANGLES;
   GLuint query;

   create_triangles(t, p);
   set_lasting_state(t, setup);
   p->surfaces = surfaces_create(t, setup);

   glGenQueries(1, &query);
   if (setup->flags & WITH_QUERY)
      glBeginQuery(GL_SAMPLES_PASSED, query);

   if (setup->flags & THEN_SHARE)
      draw_in_other_context(t, p, TRIANGLES - 1);
   if (setup->flags & WITH_DEPTH_PASS) {
      glUseProgram(p->ordinary);
      glEnable(GL_DEPTH_TEST);
      glDrawArrays(GL_TRIANGLES, 0, 3 * GROUP);
   }

   for (unsigned first = 0; first < TRIANGLES; first += step) {
      if (state) {
         set_color_state(t, p, state);
         set_depth_state(state);
         state = state->next;
      }
      if (first)
         interrupt(t, p, first / step);
      draw_triangles(p, first, step);
   }

   if (setup->flags & WITH_QUERY) {
      glEndQuery(GL_SAMPLES_PASSED);
      glGetQueryObjectuiv(query, GL_QUERY_RESULT, reading_add(t, "query", 1, &p->readings));
   }
   surfaces_read(t, &p->surfaces, &p->readings);
}
