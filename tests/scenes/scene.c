/* SPDX-License-Identifier: MIT */

#include "scene.h"

#include <math.h>
#include <string.h>

#include "gl/shader.h"

GLuint
new_texture(GLenum format, unsigned samples)
{
   GLuint texture;

   glCreateTextures(samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 1, &texture);
   if (samples > 1)
      glTextureStorage2DMultisample(texture, samples, format, SIZE, SIZE, GL_TRUE);
   else
      glTextureStorage2D(texture, 1, format, 8 * SIZE, 8 * SIZE); /* to be compressed */
   return texture;
}

GLuint
attach(GLuint color, GLuint depth)
{
   GLuint framebuffer;

   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color, 0);
   glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth, 0);
   glViewport(0, 0, SIZE, SIZE);
   return framebuffer;
}

GLuint
new_target(GLenum format, unsigned samples, float grey)
{
   const GLuint framebuffer =
      attach(new_texture(format, samples), new_texture(GL_DEPTH_COMPONENT24, samples));

   glClearColor(grey, grey, grey, 1);
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
   return framebuffer;
}

static GLuint
compile(struct test *t, GLenum stage, const char *source)
{
   return shader_compile(stage, test_format(t, "%s\n", source), "");
}

void
use_program(struct test *t, const char *vertex, const char *fragment)
{
   const GLuint shaders[] = {compile(t, GL_FRAGMENT_SHADER, fragment),
                             vertex ? compile(t, GL_VERTEX_SHADER, vertex) : 0};
   const GLuint program = shader_link(shaders, vertex ? 2 : 1);

   if (!program)
      test_stop(t, TEST_ERROR, "a shader does not build");
   glUseProgram(program);
}

GLuint
new_buffer(unsigned binding, uint32_t value)
{
   GLuint buffer;

   glCreateBuffers(1, &buffer);
   glNamedBufferData(buffer, 4096 * sizeof(value), NULL, GL_DYNAMIC_READ);
   glClearNamedBufferData(buffer, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
   glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
   return buffer;
}

void
stipple_left_halves(void)
{
   GLubyte pattern[128];

   memset(pattern, 0xf0, sizeof(pattern));
   glPolygonStipple(pattern);
   glEnable(GL_POLYGON_STIPPLE);
   glEnable(GL_DEPTH_TEST);
}

void
fill(void)
{
   glBegin(GL_TRIANGLES);
   glVertex2f(-1, -1);
   glVertex2f(3, -1);
   glVertex2f(-1, 3);
   glEnd();
}

void
draw_smooth(GLenum what)
{
   glEnable(what);
   if (what == GL_POLYGON_SMOOTH) {
      glRectf(-3, 1 / 16.0f, 9, 3);
      return;
   }
   glPointSize(2);
   glBegin(GL_POINTS);
   glVertex2f(0, 0);
   glEnd();
}

float
value_at(int x, int y, GLenum channel)
{
   GLint framebuffer, samples;
   float got = NAN;

   glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
   glGetIntegerv(GL_SAMPLES, &samples);
   if (samples) {
      const GLuint resolved = new_target(GL_RGBA8, 1, 0);

      glBlitNamedFramebuffer(framebuffer, resolved, 0, 0, SIZE, SIZE, 0, 0, SIZE, SIZE,
                             GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
   }
   glReadPixels(x, y, 1, 1, channel, GL_FLOAT, &got);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   return got;
}

void
expect_at(struct test *t, int x, int y, GLenum channel, float value)
{
   const float got = value_at(x, y, channel);

   test_check_gl_error(t);
   if (!(fabsf(got - value) < 0.01f))
      test_stop(t, TEST_WRONG, "channel 0x%x should be %g, and is %g", channel, value, got);
}

void
expect_word(struct test *t, GLuint buffer, uint32_t value)
{
   uint32_t got;

   glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
   glGetNamedBufferSubData(buffer, 0, sizeof(got), &got);
   if (got != value)
      test_stop(t, TEST_WRONG, "the word should be %u, and is %u", value, got);
}
