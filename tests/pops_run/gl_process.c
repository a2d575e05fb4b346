/* SPDX-License-Identifier: MIT */

/* Usage: gl_process STEP...
 * Takes each step in turn: a number draws that many frames, "exit" and "kill" end the process
 * without its exit handlers, and "sh=COMMAND" runs a command.
 */

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "gl/cli.h"
#include "gl/egl_context.h"
#include "gl/shader.h"

/* Each frame has a shader of its own, so that it goes to the shader cache. */
static void
draw(void)
{
   static unsigned frame;
   char fragment[128];

   snprintf(fragment, sizeof(fragment), "out vec4 c; void main() { c = vec4(%u.0); }", frame++);
   const GLuint shaders[] = {
      shader_compile(
         GL_VERTEX_SHADER, "#version 450\n",
         "void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1); }"),
      shader_compile(GL_FRAGMENT_SHADER, "#version 450\n", fragment),
   };
   glUseProgram(shader_link(shaders, ARRAY_SIZE(shaders)));
   glDrawArrays(GL_TRIANGLES, 0, 3);
   glFinish();
}

int
main(int argc, char **argv)
{
   EGLContext context = egl_context_create(API_COMPAT, EGL_NO_CONTEXT);
   GLuint framebuffer, color;

   if (context == EGL_NO_CONTEXT)
      return 1;

   glCreateRenderbuffers(1, &color);
   glNamedRenderbufferStorage(color, GL_RGBA8, 32, 32);
   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
   glViewport(0, 0, 32, 32);
   printf("%s\n", glGetString(GL_RENDERER));
   fflush(stdout);

   for (int i = 1; i < argc; i++) {
      if (!strcmp(argv[i], "exit")) {
         _exit(0);
      } else if (!strcmp(argv[i], "kill")) {
         raise(SIGKILL);
      } else if (!strncmp(argv[i], "sh=", 3)) {
         if (system(argv[i] + 3)) /* NOLINT(cert-env33-c) */
            return 1;
      } else {
         for (unsigned n = cli_parse_number("a step", argv[i], 0, 1000); n > 0; n--)
            draw();
      }
   }
   egl_context_destroy(context);
   return 0;
}
