/* SPDX-License-Identifier: MIT */

/* blend-frame WAY SCENE: blends a scene's triangles over one another, and prints the GPU's time for
 * a frame and the picture's mean.
 *
 *    fetch      in the shader, with framebuffer fetch
 *    barrier    in the shader, which samples its target, with a barrier after what is overlapped
 *    fixed      in the colour block
 */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl/cli.h"
#include "gl/egl_context.h"
#include "gl/shader.h"

#define SIZE 256
#define MAX_TRIANGLES 1024

static const struct way {
   const char *name, *header;
} ways[] = {
   {"fetch", "#version 450\n#extension GL_EXT_shader_framebuffer_fetch : require\n"
             "inout vec4 color;\n#define BELOW color\n"},
   {"barrier", "#version 450\nout vec4 color;\nuniform sampler2D target;\n"
               "#define BELOW texelFetch(target, ivec2(gl_FragCoord.xy), 0)\n"},
   {"fixed", "#version 450\nout vec4 color;\n#define BELOW vec4(0)\n"},
};

static const struct scene {
   const char *name;
   unsigned triangles;
   float side; /* in pixels */
   float step; /* from one to the next; 0 for anywhere */
   bool overlaps;
} scenes[] = {
   {"small", 1000, 12, 0, true},
   {"chain", 1000, 12, 3, true},
   {"large", 4, 240, 4, true},
   {"apart", 1000, 8, 8, false},
};

static const char vertex_shader[] =
   "layout(location = 0) in vec2 corner;\n"
   "flat out vec4 paint;\n"
   "void main() {\n"
   "   gl_Position = vec4(corner, 0, 1);\n"
   "   paint = vec4(fract(vec3(0.31, 0.47, 0.73) * (gl_VertexID / 3 + 1)), 1) * 0.5;\n"
   "}\n";
static const char fragment_shader[] = "flat in vec4 paint;\n"
                                      "void main() { color = paint + BELOW * (1 - paint.a); }\n";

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

static void
create_target(void)
{
   GLuint texture, framebuffer;

   glCreateTextures(GL_TEXTURE_2D, 1, &texture);
   glTextureStorage2D(texture, 1, GL_RGBA8, SIZE, SIZE);
   glBindTextureUnit(0, texture);
   glCreateFramebuffers(1, &framebuffer);
   glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glViewport(0, 0, SIZE, SIZE);
}

/* From the clear until the picture could be sampled. */
static GLuint64
time_frame(const struct scene *scene, bool barriers)
{
   const unsigned step = barriers && scene->overlaps ? 1 : scene->triangles;
   GLuint64 ns;
   GLuint query;

   glGenQueries(1, &query);
   glBeginQuery(GL_TIME_ELAPSED, query);
   glClear(GL_COLOR_BUFFER_BIT);
   for (unsigned i = 0; i < scene->triangles; i += step) {
      if (barriers)
         glTextureBarrier();
      glDrawArrays(GL_TRIANGLES, 3 * i, 3 * step);
   }
   glTextureBarrier();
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
      cli_error("usage: blend-frame fetch|barrier|fixed small|chain|large|apart");
      return 2;
   }

   if (egl_context_create(API_CORE, EGL_NO_CONTEXT) == EGL_NO_CONTEXT)
      return 1;

   const GLuint program =
      shader_link((GLuint[]){shader_compile(GL_VERTEX_SHADER, "#version 450\n", vertex_shader),
                             shader_compile(GL_FRAGMENT_SHADER, way->header, fragment_shader)},
                  2);
   if (!program)
      return 1;

   glUseProgram(program);
   create_triangles(scene);
   create_target();
   glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
   if (!strcmp(way->name, "fixed"))
      glEnable(GL_BLEND);

   /* The first frame has the costs that come only once. */
   time_frame(scene, !strcmp(way->name, "barrier"));
   const GLuint64 ns = time_frame(scene, !strcmp(way->name, "barrier"));
   printf("%llu ns, mean %.2f\n", (unsigned long long)ns, mean_of_picture());
   return 0;
}
