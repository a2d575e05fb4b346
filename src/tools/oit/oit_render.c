/* SPDX-License-Identifier: MIT */

/* The two passes. Their objects live as long as the context. */

#include "oit_render.h"

#include <math.h>
#include <stddef.h>
#include <stdio.h>

#include "oit_shaders.h"

#include "gl/cli.h"
#include "gl/egl_context.h"
#include "gl/shader.h"

#define LIST_BYTES 64 /* struct List of lists.glsl */

static GLint64
lists_size(const struct oit_settings *settings)
{
   return (GLint64)settings->size * settings->size * settings->samples * LIST_BYTES;
}

bool
oit_supported(const struct oit_settings *settings)
{
   GLint64 max_size, max_samples;

   if (settings->interlock && !egl_context_has_extension("GL_ARB_fragment_shader_interlock")) {
      cli_error("%s lacks GL_ARB_fragment_shader_interlock; run this program with pops-run",
                glGetString(GL_RENDERER));
      return false;
   }

   glGetInteger64v(GL_MAX_FRAMEBUFFER_SAMPLES, &max_samples);
   if (settings->samples > 1 && settings->samples > max_samples) {
      cli_error("the driver has at most %ld samples", (long)max_samples);
      return false;
   }

   glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &max_size);
   if (lists_size(settings) > max_size) {
      cli_error("the fragment lists need %ld MiB and the driver allows %ld; lower --size or "
                "--samples",
                (long)(lists_size(settings) >> 20), (long)(max_size >> 20));
      return false;
   }
   return true;
}

static GLuint
create_program(const struct oit_settings *settings, const char *vertex, const char *fragment)
{
   char header[sizeof(lists_glsl) + 256];

   snprintf(
      header, sizeof(header),
      "#version 450\n%s"
      "#define SIZE %uu\n#define SAMPLES %u\n#define INTERLOCK %d\n#define WIDE_SECTION %d\n%s",
      settings->interlock ? "#extension GL_ARB_fragment_shader_interlock : require\n" : "",
      settings->size, settings->samples, settings->interlock, settings->wide_section, lists_glsl);

   const GLuint shaders[] = {
      shader_compile(GL_VERTEX_SHADER, "#version 450\n", vertex),
      shader_compile(GL_FRAGMENT_SHADER, header, fragment),
   };
   return shader_link(shaders, ARRAY_SIZE(shaders));
}

static void
bind_new_buffer(GLenum target, GLsizeiptr size, const void *data)
{
   GLuint buffer;

   glGenBuffers(1, &buffer);
   glBindBuffer(target, buffer);
   glBufferData(target, size, data, GL_STATIC_DRAW);
}

static GLuint
bind_new_framebuffer(void)
{
   GLuint framebuffer;

   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   return framebuffer;
}

static void
bind_lists(const struct oit_settings *settings)
{
   GLuint lists;

   glCreateBuffers(1, &lists);
   glNamedBufferStorage(lists, lists_size(settings), NULL, 0);
   glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, lists);
}

static void
bind_scene(const struct oit_scene *scene)
{
   static const struct {
      GLint size;
      size_t offset;
   } attribs[] = {
      {3, offsetof(struct oit_vertex, position)},
      {3, offsetof(struct oit_vertex, normal)},
      {4, offsetof(struct oit_vertex, color)},
   };
   GLuint array;

   glGenVertexArrays(1, &array);
   glBindVertexArray(array);
   bind_new_buffer(GL_ARRAY_BUFFER, scene->num_vertices * sizeof(*scene->vertices),
                   scene->vertices);
   bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, scene->num_triangles * sizeof(*scene->triangles),
                   scene->triangles);
   for (unsigned i = 0; i < ARRAY_SIZE(attribs); i++) {
      glEnableVertexAttribArray(i);
      glVertexAttribPointer(i, attribs[i].size, GL_FLOAT, GL_FALSE, sizeof(struct oit_vertex),
                            (const void *)attribs[i].offset);
   }
}

static bool
create_gather_target(struct oit_renderer *renderer)
{
   const struct oit_settings *settings = &renderer->settings;
   const GLint samples = settings->samples > 1 ? settings->samples : 0;
   GLint actual_samples;

   renderer->gather_target = bind_new_framebuffer();
   glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, settings->size);
   glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT, settings->size);
   glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_SAMPLES, samples);
   glGetIntegerv(GL_SAMPLES, &actual_samples);
   if (actual_samples > samples)
      cli_error("the driver has no mode with %d samples; the next has %d", samples, actual_samples);
   return actual_samples <= samples;
}

bool
oit_prepare(struct oit_renderer *renderer, const struct oit_settings *settings,
            const struct oit_scene *scene)
{
   GLuint color;

   *renderer = (struct oit_renderer){*settings, scene->num_triangles};
   glViewport(0, 0, settings->size, settings->size);
   glDisable(GL_DITHER);
   bind_lists(settings);
   bind_scene(scene);

   glCreateRenderbuffers(1, &color);
   glNamedRenderbufferStorage(color, GL_RGBA8, settings->size, settings->size);
   renderer->picture = bind_new_framebuffer();
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);

   renderer->resolve = create_program(settings, resolve_vert, resolve_frag);
   return renderer->resolve && create_gather_target(renderer);
}

static bool
gather(struct oit_renderer *renderer, float angle)
{
   const struct oit_settings *settings = &renderer->settings;
   GLuint *program = &renderer->gather[settings->interlock], timer = 0;

   if (!*program && !(*program = create_program(settings, gather_vert, gather_frag)))
      return false;

   glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
   glClearBufferData(GL_SHADER_STORAGE_BUFFER, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
   glBindFramebuffer(GL_FRAMEBUFFER, renderer->gather_target);
   glUseProgram(*program);
   glUniform2f(0, cosf(angle), sinf(angle));

   if (settings->timed) {
      glFinish();
      glGenQueries(1, &timer);
      glBeginQuery(GL_TIME_ELAPSED, timer);
   }

   glDrawElements(GL_TRIANGLES, 3 * renderer->num_triangles, GL_UNSIGNED_INT, NULL);

   if (timer) {
      GLuint64 nanoseconds;

      glEndQuery(GL_TIME_ELAPSED);
      glGetQueryObjectui64v(timer, GL_QUERY_RESULT, &nanoseconds);
      glDeleteQueries(1, &timer);
      printf("time: %lu ns\n", (unsigned long)nanoseconds);
   }
   return true;
}

bool
oit_draw(struct oit_renderer *renderer, float angle)
{
   if (!gather(renderer, angle))
      return false;

   glBindFramebuffer(GL_FRAMEBUFFER, renderer->picture);
   glUseProgram(renderer->resolve);
   glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
   glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

   const GLenum error = glGetError();
   if (error == GL_OUT_OF_MEMORY)
      cli_error("the GPU is out of memory; lower --size or --samples");
   else if (error)
      cli_error("OpenGL error 0x%x", error);
   return !error;
}
