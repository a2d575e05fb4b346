/* SPDX-License-Identifier: MIT */

/* frame WAY SCENE: draws a scene in one of the ways below, and prints the GPU's time for a frame
 * and the picture's mean.
 */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "frame_shaders.h"

#include "gl/cli.h"
#include "gl/egl_context.h"
#include "gl/shader.h"

#define SIZE 256
#define MAX_TRIANGLES 1024

/* The names are those that frame.frag tests for. */
static const struct way {
   const char *name;
   bool blends;        /* in the colour block */
   const char *second; /* multiplies, in every other draw */
} ways[] = {
   {"FETCH"},         {"BARRIER"},          {"FIXED", true},
   {"WAITING", true}, {"SUPPORTING", true}, {"ALTERNATING", true, "MULTIPLYING"},
   {"UBER"},          {"UBER_FETCH"},       {"UBER_SAMPLES"},
   {"PLANES_FETCH"},  {"PLANES_INTERLOCK"},
};

static const struct scene {
   const char *name;
   unsigned triangles;
   float side; /* in pixels */
   float step; /* from one to the next; 0 for anywhere */
   bool overlaps;
   unsigned per_draw, samples;
} scenes[] = {
   {"small", 1000, 12, 0, true},         {"chain", 1000, 12, 3, true},
   {"large", 4, 240, 4, true},           {"apart", 1000, 8, 8, false},
   {"widgets", 120, 80, 0, true, 1},     {"game", 240, 40, 0, true, 20},
   {"game-4x", 240, 40, 0, true, 20, 4},
};

static const char vertex_shader[] =
   "layout(location = 0) in vec2 corner;\n"
   "flat out vec4 paint;\n"
   "flat out uint id;\n"
   "out vec2 uv;\n"
   "void main() {\n"
   "   gl_Position = vec4(uv = corner, 0, 1);\n"
   "   id = gl_VertexID / 3;\n"
   "   paint = vec4(fract(vec3(0.31, 0.47, 0.73) * (id + 1)), 1) * 0.5;\n"
   "}\n";

static void
create_triangles(const struct scene *scene)
{
   static float corners[MAX_TRIANGLES][3][2];
   const float room = SIZE - scene->side;
   const unsigned per_row = scene->step ? (unsigned)(room / scene->step) + 1 : 1;
   unsigned short random[3] = {1};
   GLuint array, buffer;

   for (unsigned i = 0; i < scene->triangles; i++) {
      const unsigned column = i % per_row, row = i / per_row;
      const float x = scene->step ? column * scene->step : erand48(random) * room;
      const float y = scene->step ? row * scene->side : erand48(random) * room;

      for (unsigned n = 0; n < 3; n++) {
         corners[i][n][0] = (x + (n == 1) * scene->side) * 2 / SIZE - 1;
         corners[i][n][1] = (y + (n == 2) * scene->side) * 2 / SIZE - 1;
      }
   }

   glCreateVertexArrays(1, &array);
   glBindVertexArray(array);
   glCreateBuffers(1, &buffer);
   glBindBuffer(GL_ARRAY_BUFFER, buffer);
   glBufferData(GL_ARRAY_BUFFER, sizeof(corners), corners, GL_STATIC_DRAW);
   glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
   glEnableVertexAttribArray(0);
}

static GLuint
create_texture(GLenum format, unsigned samples)
{
   GLuint texture;

   glCreateTextures(samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 1, &texture);
   if (samples)
      glTextureStorage2DMultisample(texture, samples, format, SIZE, SIZE, GL_TRUE);
   else
      glTextureStorage2D(texture, 1, format, SIZE, SIZE);
   return texture;
}

static GLuint
create_target(const struct way *way, unsigned samples)
{
   static const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2,
                                   GL_COLOR_ATTACHMENT3};
   const unsigned planes = strstr(way->name, "PLANES") ? ARRAY_SIZE(points) : 1;
   GLuint framebuffer;

   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   for (unsigned i = 0; i < planes; i++) {
      const GLenum format = i % 2 ? GL_R32UI : GL_RGBA8;
      const GLuint texture = create_texture(format, samples);

      glFramebufferTexture(GL_FRAMEBUFFER, points[i], texture, 0);
      glBindImageTexture(i, texture, 0, GL_FALSE, 0, GL_READ_WRITE, format);
      glBindTextureUnit(0, texture);
   }
   glDrawBuffers(planes, points);
   glViewport(0, 0, SIZE, SIZE);
   return framebuffer;
}

static void
create_inputs(void)
{
   static const GLuint state[20] = {0, 0, 1, 1, 0, 1, 0, 1, 1, 0, 0, 1, [16] = 3};
   const GLuint pattern = create_texture(GL_RGBA8, 0);
   GLuint buffer;

   glClearTexImage(pattern, 0, GL_RGBA, GL_FLOAT, (float[]){0.75f, 0.5f, 1, 1});
   glBindTextureUnit(1, pattern);
   glGenBuffers(1, &buffer);
   glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
   glBufferData(GL_UNIFORM_BUFFER, sizeof(state), state, GL_STATIC_DRAW);
}

static GLuint
create_program(const char *name)
{
   char header[64];

   snprintf(header, sizeof(header), "#version 450\n#define %s\n", name);
   const GLuint program =
      shader_link((GLuint[]){shader_compile(GL_VERTEX_SHADER, "#version 450\n", vertex_shader),
                             shader_compile(GL_FRAGMENT_SHADER, header, frame_frag)},
                  2);
   if (!program)
      exit(1);
   return program;
}

/* From after the clear until the picture could be sampled. */
static GLuint64
time_frame(const struct way *way, const struct scene *scene, const GLuint *programs)
{
   const bool barriers = !strcmp(way->name, "BARRIER"), images = strstr(way->name, "INTERLOCK");
   const unsigned step = barriers && scene->overlaps ? 1
                         : scene->per_draw           ? scene->per_draw
                                                     : scene->triangles;
   GLuint64 ns;
   GLuint query;

   for (unsigned i = 0; i < 4; i++) {
      if (i % 2)
         glClearBufferuiv(GL_COLOR, i, (GLuint[4]){0});
      else
         glClearBufferfv(GL_COLOR, i, (GLfloat[4]){0});
   }
   glFinish();

   glGenQueries(1, &query);
   glBeginQuery(GL_TIME_ELAPSED, query);
   if (images) {
      glTextureBarrier();
      glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
   }

   for (unsigned i = 0; i < scene->triangles; i += step) {
      const bool second = way->second && i / step % 2;

      if (barriers || !strcmp(way->name, "WAITING"))
         glTextureBarrier();
      glUseProgram(programs[second]);
      glBlendEquation(second ? GL_MULTIPLY_KHR : GL_FUNC_ADD);
      glDrawArrays(GL_TRIANGLES, 3 * i, 3 * step);
   }

   if (images)
      glMemoryBarrier(GL_ALL_BARRIER_BITS);
   else
      glTextureBarrier();
   glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
   glEndQuery(GL_TIME_ELAPSED);
   glGetQueryObjectui64v(query, GL_QUERY_RESULT, &ns);
   return ns;
}

static double
mean_of_picture(void)
{
   static uint8_t bytes[SIZE * SIZE * 4];
   double sum = 0;

   glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
   for (unsigned i = 0; i < sizeof(bytes); i++)
      sum += bytes[i];
   return sum / sizeof(bytes);
}

int
main(int argc, char **argv)
{
   const struct way *way = NULL;
   const struct scene *scene = NULL;

   for (unsigned i = 0; argc == 3 && i < ARRAY_SIZE(ways); i++)
      way = strcmp(argv[1], ways[i].name) ? way : &ways[i];
   for (unsigned i = 0; argc == 3 && i < ARRAY_SIZE(scenes); i++)
      scene = strcmp(argv[2], scenes[i].name) ? scene : &scenes[i];
   if (!way || !scene) {
      cli_error("usage: frame WAY SCENE");
      return 2;
   }

   if (egl_context_create(API_CORE, EGL_NO_CONTEXT) == EGL_NO_CONTEXT)
      return 1;

   const GLuint programs[] = {create_program(way->name),
                              way->second ? create_program(way->second) : 0};
   const GLuint framebuffer = create_target(way, scene->samples);

   create_triangles(scene);
   create_inputs();
   glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
   if (way->blends)
      glEnable(GL_BLEND);
   if (strstr(way->name, "SAMPLES")) {
      glEnable(GL_SAMPLE_SHADING);
      glMinSampleShading(1);
   }

   /* The first frame has the costs that come only once. radeonsi takes up an optimised variant
    * when the program changes, as it does in any real frame.
    */
   time_frame(way, scene, programs);
   glUseProgram(create_program("OTHER"));
   glDrawArrays(GL_TRIANGLES, 0, 3);
   const GLuint64 ns = time_frame(way, scene, programs);

   if (scene->samples) {
      glBlitNamedFramebuffer(framebuffer, create_target(way, 0), 0, 0, SIZE, SIZE, 0, 0, SIZE, SIZE,
                             GL_COLOR_BUFFER_BIT, GL_NEAREST);
   }
   printf("time: %llu ns, mean %.2f\n", (unsigned long long)ns, mean_of_picture());
   return 0;
}
