/* SPDX-License-Identifier: MIT */

/* Does the OpenGL steps named on its command line, so that a test can read what the driver then
 * prints: machine code, command buffers, debug messages.
 *
 *    compat           as the first step: use the compatibility profile
 *    program=FILE     compile, link and use a fragment shader
 *    label=TEXT       label it
 *    group=TEXT       open a debug group
 *    log              print its info log
 *    wait             until the program's COMPLETION_STATUS is true
 *    target=N         bind a framebuffer with one colour attachment and N samples
 *    format=X         give the next one rgba32f or r32f
 *    outputs=N        give it N colour attachments
 *    large            make them large enough for DCC
 *    empty-target=N   the same without attachments
 *    layers=N         give that one N layers
 *    dual-source      blend with the second colour
 *    on=X, off=X      multisample, sample-shading, blend, line-smooth, point-smooth, alpha-test,
 *                     stipple; depth-test, which also gives the next targets a depth buffer
 *    mask             write no colour
 *    clear            colour and depth
 *    draw             draw a triangle; lines and points draw those
 *    instances=N      draw N triangles that cover the framebuffer
 *    values           print the distinct runs in the storage buffer, which has a word per pixel
 *    flush            submit the command buffer
 *    debug            print KHR_debug messages
 *    synchronous      have them delivered during the call that causes them
 *    extensions       print the extensions
 *    timed-draw       draw, and print this thread's CPU time for it
 *    cpu              finish, and print all threads' CPU time
 *    memory           print the peak memory
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "gl/cli.h"
#include "gl/egl_context.h"
#include "gl/shader.h"

#define SIZE 64
#define MAX_OUTPUTS 8

static const char vertex_shader[] =
   "layout(location = 0) out vec4 varying_value;\n"
   "layout(location = 1) flat out uint instance;\n"
   "void main() {\n"
   "   gl_Position = varying_value = vec4(ivec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1);\n"
   "   instance = gl_InstanceID;\n"
   "}\n";

static bool
use_program(const char *path)
{
   char *source = cli_read_file(path);
   if (!source)
      return false;

   const GLuint shaders[] = {shader_compile(GL_VERTEX_SHADER, "#version 450\n", vertex_shader),
                             shader_compile(GL_FRAGMENT_SHADER, "#version 450\n", source)};
   const GLuint program = shader_link(shaders, ARRAY_SIZE(shaders));

   free(source);
   glUseProgram(program);
   return program;
}

static GLuint
current_program(void)
{
   GLint program = 0;

   glGetIntegerv(GL_CURRENT_PROGRAM, &program);
   return program;
}

static void
print_log(void)
{
   char log[4096] = "";

   glGetProgramInfoLog(current_program(), sizeof(log), NULL, log);
   printf("log: %s\n", log);
}

static void
await_program(void)
{
   const GLuint program = current_program();
   GLint done = 0;

   while (program && !done) {
      usleep(1000);
      glGetProgramiv(program, GL_COMPLETION_STATUS_ARB, &done);
   }
}

static GLenum target_format = GL_RGBA8;
static unsigned outputs = 1, target_size = SIZE;

static void
bind_target(unsigned samples, bool attach)
{
   GLuint framebuffer, color;

   glCreateFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glViewport(0, 0, SIZE, SIZE);

   if (attach) {
      GLenum points[MAX_OUTPUTS];
      GLuint depth;

      if (glIsEnabled(GL_DEPTH_TEST)) {
         glCreateRenderbuffers(1, &depth);
         glNamedRenderbufferStorageMultisample(depth, samples, GL_DEPTH_COMPONENT24, target_size,
                                               target_size);
         glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
      }
      for (unsigned i = 0; i < outputs; i++) {
         points[i] = GL_COLOR_ATTACHMENT0 + i;
         glCreateRenderbuffers(1, &color);
         glNamedRenderbufferStorageMultisample(color, samples, target_format, target_size,
                                               target_size);
         glFramebufferRenderbuffer(GL_FRAMEBUFFER, points[i], GL_RENDERBUFFER, color);
      }
      glDrawBuffers(outputs, points);
   } else {
      glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, SIZE);
      glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT, SIZE);
      glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_SAMPLES, samples);
   }
}

static GLenum
find_capability(const char *name)
{
   if (!strcmp(name, "multisample"))
      return GL_MULTISAMPLE;
   if (!strcmp(name, "sample-shading"))
      return GL_SAMPLE_SHADING;
   if (!strcmp(name, "blend"))
      return GL_BLEND;
   if (!strcmp(name, "alpha-test"))
      return GL_ALPHA_TEST;
   if (!strcmp(name, "depth-test"))
      return GL_DEPTH_TEST;
   if (!strcmp(name, "stipple"))
      return GL_POLYGON_STIPPLE;
   if (!strcmp(name, "point-smooth"))
      return GL_POINT_SMOOTH;
   return !strcmp(name, "line-smooth") ? GL_LINE_SMOOTH : GL_NONE;
}

static void
print_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
              const GLchar *message, const void *data)
{
   printf("%s: %s\n", type == GL_DEBUG_TYPE_PERFORMANCE ? "performance" : "other", message);
}

static void
print_extensions(void)
{
   GLint count = 0;

   glGetIntegerv(GL_NUM_EXTENSIONS, &count);
   for (GLint i = 0; i < count; i++)
      puts((const char *)glGetStringi(GL_EXTENSIONS, i));
}

static void
bind_storage(void)
{
   static const GLuint zeros[SIZE * SIZE];
   GLuint buffer;

   glCreateBuffers(1, &buffer);
   glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
   glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(zeros), zeros, GL_DYNAMIC_READ);
}

static void
print_values(void)
{
   static GLuint values[SIZE * SIZE];

   glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
   glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof(values), values);
   for (unsigned i = 0; i < ARRAY_SIZE(values); i++) {
      if (!i || values[i] != values[i - 1])
         printf("value: %u\n", values[i]);
   }
}

static void
print_memory(void)
{
   struct rusage usage;

   glFinish();
   getrusage(RUSAGE_SELF, &usage);
   printf("memory: %ld KiB\n", usage.ru_maxrss);
}

static void
print_cpu_time(void)
{
   struct timespec now;

   glFinish();
   clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
   printf("cpu: %ld ns\n", now.tv_sec * 1000000000 + now.tv_nsec);
}

static void
timed_draw(void)
{
   struct timespec start, end;

   clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
   glDrawArrays(GL_TRIANGLES, 0, 3);
   clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
   printf("draw: %ld ns\n", (end.tv_sec - start.tv_sec) * 1000000000 + end.tv_nsec - start.tv_nsec);
}

static bool
run_step(const char *step, const char *value)
{
   if (!strcmp(step, "program"))
      return use_program(value);

   if (!strcmp(step, "target") || !strcmp(step, "empty-target")) {
      bind_target(cli_parse_number(step, value, 0, 16), !strcmp(step, "target"));
   } else if (!strcmp(step, "compat")) {
      glAlphaFunc(GL_LESS, 0.5f);
   } else if (!strcmp(step, "wait")) {
      await_program();
   } else if (!strcmp(step, "label")) {
      glObjectLabel(GL_PROGRAM, current_program(), -1, value);
   } else if (!strcmp(step, "group")) {
      glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, value);
   } else if (!strcmp(step, "log")) {
      print_log();
   } else if (!strcmp(step, "synchronous")) {
      glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
   } else if (!strcmp(step, "format")) {
      target_format = !strcmp(value, "rgba32f") ? GL_RGBA32F : !strcmp(value, "r32f") ? GL_R32F : 0;
   } else if (!strcmp(step, "outputs")) {
      outputs = cli_parse_number(step, value, 1, MAX_OUTPUTS);
   } else if (!strcmp(step, "large")) {
      target_size = 4 * SIZE;
   } else if (!strcmp(step, "clear")) {
      glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
   } else if (!strcmp(step, "cpu")) {
      print_cpu_time();
   } else if (!strcmp(step, "mask")) {
      glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
   } else if (!strcmp(step, "timed-draw")) {
      timed_draw();
   } else if (!strcmp(step, "layers")) {
      glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_LAYERS,
                              cli_parse_number(step, value, 1, 16));
   } else if (!strcmp(step, "dual-source")) {
      glBlendFunc(GL_ONE, GL_SRC1_COLOR);
   } else if (!strcmp(step, "on")) {
      glEnable(find_capability(value));
   } else if (!strcmp(step, "off")) {
      glDisable(find_capability(value));
   } else if (!strcmp(step, "draw") || !strcmp(step, "lines")) {
      glDrawArrays(!strcmp(step, "draw") ? GL_TRIANGLES : GL_LINES, 0, 3);
   } else if (!strcmp(step, "points")) {
      glDrawArrays(GL_POINTS, 0, 3);
   } else if (!strcmp(step, "instances")) {
      glDrawArraysInstanced(GL_TRIANGLES, 0, 3, cli_parse_number(step, value, 1, 1000));
   } else if (!strcmp(step, "values")) {
      print_values();
   } else if (!strcmp(step, "flush")) {
      glFinish();
   } else if (!strcmp(step, "debug")) {
      glEnable(GL_DEBUG_OUTPUT);
      glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
      glDebugMessageCallback(print_message, NULL);
   } else if (!strcmp(step, "extensions")) {
      print_extensions();
   } else if (!strcmp(step, "memory")) {
      print_memory();
   } else {
      return false;
   }
   return glGetError() == GL_NO_ERROR;
}

int
main(int argc, char **argv)
{
   const bool compat = argc > 1 && !strcmp(argv[1], "compat");
   EGLContext context = egl_context_create(compat ? API_COMPAT : API_CORE, EGL_NO_CONTEXT);
   GLuint vertex_array;

   if (context == EGL_NO_CONTEXT)
      return 1;

   setvbuf(stdout, NULL, _IOLBF, 0);
   glCreateVertexArrays(1, &vertex_array);
   glBindVertexArray(vertex_array);
   bind_storage();
   glMinSampleShading(1.0f);
   glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);

   for (int i = 1; i < argc; i++) {
      char *value = argv[i];
      const char *step = strsep(&value, "=");

      if (!run_step(step, value ? value : "")) {
         cli_error("step %d, '%s', failed", i, step);
         return 1;
      }
   }

   /* This is what waits for the shader cache to be written. */
   EGLDisplay display = eglGetCurrentDisplay();
   glFinish();
   egl_context_destroy(context);
   eglTerminate(display);
   return 0;
}
