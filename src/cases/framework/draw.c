/* SPDX-License-Identifier: MIT */

#include "cases/framework/draw.h"

#include <math.h>

static void
attach_renderbuffer(GLenum attachment, GLenum format, GLsizei samples, GLsizei size)
{
   GLuint buffer;

   glGenRenderbuffers(1, &buffer);
   glBindRenderbuffer(GL_RENDERBUFFER, buffer);
   glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size, size);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

/* Asks a framebuffer that has an attachment: Mesa does not answer for one without. */
static void
query_sample_positions(struct test *t, GLint samples)
{
   GLuint framebuffer;
   GLint available;

   glGetIntegerv(GL_MAX_SAMPLES, &available);
   if (samples <= available) {
      glGenFramebuffers(1, &framebuffer);
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
      attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, 1);
      glGetIntegerv(GL_SAMPLES, &available);
   }
   if (samples != available)
      test_stop(t, TEST_SKIP, "needs %d samples", samples);

   for (GLint s = 0; s < samples; s++) {
      GLfloat position[2];

      glGetMultisamplefv(GL_SAMPLE_POSITION, s, position);
      t->sample_positions[s] =
         (struct vertex){lroundf(position[0] * SUBPIXELS), lroundf(position[1] * SUBPIXELS)};
   }
}

void
draw_set_target(struct test *t, struct target target)
{
   const GLint samples = target.samples > 1 ? target.samples : 0;
   GLuint framebuffer;

   if (samples)
      query_sample_positions(t, samples);

   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, t->size);
   glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT, t->size);
   glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_SAMPLES, samples);
   if (target.color)
      grid_attach(target.color);
   if (target.depth_stencil)
      attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8, samples, t->size);

   if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
      test_stop(t, TEST_ERROR, "the framebuffer is incomplete");

   if (target.depth_stencil)
      glClearBufferfi(GL_DEPTH_STENCIL, 0, 0.75f, 0);
   glViewport(0, 0, t->size, t->size);
   t->target = target;
   t->target.samples = samples ? samples : 1;
}

void
draw_enable(GLenum capability, bool enable)
{
   (enable ? glEnable : glDisable)(capability);
}

void
draw_set_multisample(struct test *t, bool enable, bool sample_shading)
{
   if (enable != t->multisample)
      draw_enable(GL_MULTISAMPLE, enable);
   if (sample_shading != t->sample_shading) {
      draw_enable(GL_SAMPLE_SHADING, sample_shading);
      glMinSampleShading(1.0f);
   }
   t->multisample = enable;
   t->sample_shading = sample_shading;
}

void
draw_set_additive(bool enable)
{
   draw_enable(GL_BLEND, enable);
   glBlendFunc(GL_ONE, GL_ONE);
}

/* A driver makes its optimised variants at a first draw, and takes them up at the next change of
 * shader. Neither draw here reaches a pixel.
 */
static void
warm_up(const struct program *program, GLenum mode, unsigned first)
{
   const bool blends = glIsEnabled(GL_BLEND);

   glEnable(GL_SCISSOR_TEST);
   glScissor(0, 0, 0, 0);
   glDrawArrays(mode, first, 3);
   glDisable(GL_BLEND);
   glUseProgram(0);
   glDrawArrays(mode, first, 3);
   draw_enable(GL_BLEND, blends);
   glUseProgram(program->name);
   glDisable(GL_SCISSOR_TEST);
}

void
draw_vertices(struct test *t, const struct program *program, GLenum mode, unsigned first,
              unsigned count)
{
   if (t->scene.num_uploaded != t->scene.num_vertices)
      scene_bind(&t->scene);

   glUseProgram(program->name);
   program_set(program, "u_samples", test_samples(t));

   if (t->options->timed && !t->timer && t->api != API_ES) {
      warm_up(program, mode, first);

      /* Keeps the set-up's uploads and clears off the clock. */
      glFinish();
      glGenQueries(1, &t->timer);
      glBeginQuery(GL_TIME_ELAPSED, t->timer);
   }
   glDrawArrays(mode, first, count);
}

void
draw(struct test *t, const struct program *program, struct range triangles)
{
   draw_vertices(t, program, GL_TRIANGLES, 3 * triangles.first, 3 * triangles.count);
   if (t->options->unchecked)
      return;

   for (unsigned i = triangles.first; i < triangles.first + triangles.count; i++)
      replay_triangle(t, program, &t->scene.vertices[3 * i]);
}

void
draw_switch_context(struct test *t, unsigned index)
{
   if (t->contexts[0]) {
      glMemoryBarrier(GL_ALL_BARRIER_BITS);
      glFinish();
      test_check_gl_error(t);
   }

   if (t->contexts[index]) {
      egl_context_bind(t->contexts[index]);
   } else {
      t->contexts[index] = egl_context_create(t->api, t->contexts[0]);
      if (!t->contexts[index])
         test_stop(t, TEST_ERROR, "cannot create a context");
      glDisable(GL_DITHER);
   }

   scene_bind(&t->scene);
   for (unsigned i = 0; i < t->num_grids; i++)
      grid_bind(t->grids[i]);
}
