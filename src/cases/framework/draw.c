/* SPDX-License-Identifier: MIT */

/* Draw state, and each draw both on the GPU and on the CPU. */

#include <math.h>

#include "case.h"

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
      plane_attach(target.color);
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

static void
set_enabled(GLenum capability, bool enable)
{
   if (enable)
      glEnable(capability);
   else
      glDisable(capability);
}

void
draw_set_multisample(struct test *t, bool enable, bool sample_shading)
{
   if (enable != t->multisample)
      set_enabled(GL_MULTISAMPLE, enable);
   if (sample_shading != t->sample_shading) {
      set_enabled(GL_SAMPLE_SHADING, sample_shading);
      glMinSampleShading(1.0f);
   }
   t->multisample = enable;
   t->sample_shading = sample_shading;
}

void
draw_set_additive(bool enable)
{
   set_enabled(GL_BLEND, enable);
   glBlendFunc(GL_ONE, GL_ONE);
}

unsigned
draw_samples(const struct test *t)
{
   return t->multisample ? t->target.samples : 1;
}

void
draw_vertices(struct test *t, const struct program *program, GLenum mode, unsigned first,
              unsigned count)
{
   if (t->scene.num_uploaded != t->scene.num_vertices)
      scene_bind(&t->scene);

   glUseProgram(program->name);
   program_set(program, "u_samples", draw_samples(t));

   if (t->options->timed && !t->timer && t->api != PGL_ES) {
      /* Keeps the set-up's uploads and clears off the clock. */
      glFinish();
      glGenQueries(1, &t->timer);
      glBeginQuery(GL_TIME_ELAPSED, t->timer);
   }
   glDrawArrays(mode, first, count);
}

static bool
covers(const struct vertex v[3], int64_t x, int64_t y)
{
   unsigned left_of = 0;

   for (unsigned i = 0; i < 3; i++) {
      const struct vertex *a = &v[i], *b = &v[(i + 1) % 3];

      left_of += (b->x - a->x) * (y - a->y) > (b->y - a->y) * (x - a->x);
   }
   return left_of == 0 || left_of == 3;
}

static void
invoke(const struct program *program, struct invocation *in)
{
   const unsigned coverage = in->coverage;

   if (!program->desc.per_sample && !in->t->sample_shading) {
      if (coverage)
         program->desc.twin(in);
      return;
   }

   for (unsigned bit = 1; bit <= coverage; bit <<= 1) {
      in->coverage = coverage & bit;
      if (in->coverage)
         program->desc.twin(in);
   }
}

static void
replay_triangle(struct test *t, const struct program *program, const struct vertex v[3])
{
   static const struct vertex centre = {SUBPIXELS / 2, SUBPIXELS / 2};
   const struct vertex *positions = draw_samples(t) > 1 ? t->sample_positions : &centre;
   struct invocation in = {.t = t, .data = program->desc.data, .id = v->id, .z = v->z};
   struct vertex min = v[0], max = v[0];

   for (unsigned i = 1; i < 3; i++) {
      min = (struct vertex){MIN2(min.x, v[i].x), MIN2(min.y, v[i].y)};
      max = (struct vertex){MAX2(max.x, v[i].x), MAX2(max.y, v[i].y)};
   }

   for (in.y = min.y / SUBPIXELS; in.y <= max.y / SUBPIXELS; in.y++) {
      for (in.x = min.x / SUBPIXELS; in.x <= max.x / SUBPIXELS; in.x++) {
         in.coverage = 0;
         for (unsigned s = 0; s < draw_samples(t); s++) {
            if (covers(v, in.x * SUBPIXELS + positions[s].x, in.y * SUBPIXELS + positions[s].y))
               in.coverage |= 1u << s;
         }
         invoke(program, &in);
      }
   }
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
draw_add_color(const struct invocation *in, uint32_t value)
{
   const struct target *target = &in->t->target;

   for (unsigned s = 0; s < target->samples; s++) {
      if (draw_samples(in->t) == 1 || in->coverage & (1u << s)) {
         uint32_t *color = cell(target->color, in, s);

         *color = float_bits(bits_float(*color) + (value & 0xfff));
      }
   }
}
