/* SPDX-License-Identifier: MIT */

#include "gl/shader.h"

#include "gl/cli.h"

GLuint
shader_compile(GLenum stage, const char *header, const char *body)
{
   const char *sources[] = {header, "#line 1\n", body};
   GLuint shader = glCreateShader(stage);
   GLint compiled;

   glShaderSource(shader, ARRAY_SIZE(sources), sources, NULL);
   glCompileShader(shader);
   glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
   if (compiled)
      return shader;

   char log[4096] = "";
   glGetShaderInfoLog(shader, sizeof(log), NULL, log);
   cli_error("a shader does not compile:\n%s", log);
   glDeleteShader(shader);
   return 0;
}

GLuint
shader_link(const GLuint *shaders, unsigned count)
{
   GLuint program = glCreateProgram();
   GLint linked = GL_FALSE;
   bool compiled = true;

   for (unsigned i = 0; i < count; i++) {
      if (!shaders[i]) {
         compiled = false;
         continue;
      }
      glAttachShader(program, shaders[i]);
      glDeleteShader(shaders[i]);
   }

   if (compiled) {
      glLinkProgram(program);
      glGetProgramiv(program, GL_LINK_STATUS, &linked);
      if (linked)
         return program;

      char log[4096] = "";
      glGetProgramInfoLog(program, sizeof(log), NULL, log);
      cli_error("a program does not link:\n%s", log);
   }

   glDeleteProgram(program);
   return 0;
}
