/* SPDX-License-Identifier: MIT */

/* draw-cases [--dump] FILE...: draws overlapping triangles with each fragment shader, and prints a
 * checksum of all that it can have written. A file's first line holds its settings:
 *
 *    reference                 one triangle and one barrier at a time
 *    many-draws                three triangles at a time, without barriers
 *    scene=N, samples=N        which triangles, and into how many samples
 *    per-sample                sample shading
 *    separate, binary          a program pipeline; a program that was saved and loaded
 *    color, dual, blend, alpha-to-coverage, depth-test, depth-out, stencil-out
 *    fetch                     the reference gets a copy of the target before each triangle
 *    state=N, logic            other blend, depth and stencil state, none of which rounds
 *    image-A, image-F, image-S, bindless
 *
 * scripts/lib/generator/case_text.py declares the resources, and says which of them are the
 * same.
 */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl/cli.h"
#include "gl/egl_context.h"
#include "gl/shader.h"

#define WIDTH 20
#define HEIGHT 6
#define TRIANGLES 12
#define MAX_CELLS (WIDTH * HEIGHT * 8)

static const char vertex_shader[] =
   "layout(location = 0) in vec4 corner;\n"
   "layout(location = 0) flat out uint id;\n"
   "layout(location = 1) out vec2 uv;\n"
   "void main() { gl_Position = vec4(corner.xyz, 1); id = uint(corner.w); uv = corner.xy; }\n";

static const struct {
   const char *name;
   unsigned words; /* per cell */
   unsigned bindings;
} buffers[] = {
   {"B", 4, 1 << 0 | 1 << 1 | 1 << 8},
   {"BS1", 4, 1 << 2},
   {"C", 4, 1 << 3},
   {"OWN", TRIANGLES, 1 << 4},
   {"R", 1, 1 << 5},
   {"E", 4, 1 << 6 | 1 << 7},
   {"COUNTER", 1},
};

static const struct {
   const char *name, *setting;
   unsigned components, units;
} images[] = {
   {"A", "image-A", 1, 1 << 0 | 1 << 1 | 1 << 3},
   {"AA1", "image-A", 1, 1 << 4},
   {"F", "image-F", 4, 1 << 5},
   {"S", "image-S", 1, 1 << 6},
};

struct draw_case {
   const char *settings, *source;
   unsigned cells, samples;
   GLuint buffers[ARRAY_SIZE(buffers)], images[ARRAY_SIZE(images)];
   GLuint uniforms, vertices, buffer_texture, copy;
   GLuint framebuffers[2], attachments[4];
   GLuint programs[2], pipeline, query;
};

static uint32_t noise[MAX_CELLS * 16 + 1024];
static GLuint textures[2];
static bool dump;

static const char *
find_setting(const struct draw_case *c, const char *name)
{
   const size_t length = strlen(name);

   for (const char *at = c->settings; (at = strstr(at, name)); at++) {
      if (at[-1] == ' ' && strchr(" =", at[length]))
         return at + length;
   }
   return NULL;
}

static unsigned
setting_value(const struct draw_case *c, const char *name, unsigned absent)
{
   const char *text = find_setting(c, name);
   return text ? strtoul(text + 1, NULL, 10) : absent;
}

static void
create_textures(void)
{
   glCreateTextures(GL_TEXTURE_2D, 2, textures);
   for (unsigned i = 0; i < 2; i++) {
      glTextureStorage2D(textures[i], 4, GL_RGBA8, 16, 16);
      for (unsigned level = 0; level < 4; level++)
         glTextureSubImage2D(textures[i], level, 0, 0, 16 >> level, 16 >> level, GL_RGBA,
                             GL_UNSIGNED_BYTE, &noise[i * 1024 + level * 256]);
      glTextureParameteri(textures[i], GL_TEXTURE_MIN_FILTER,
                          i ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST);
      glTextureParameteri(textures[i], GL_TEXTURE_MAG_FILTER, i ? GL_LINEAR : GL_NEAREST);
      glBindTextureUnit(i, textures[i]);
   }
}

static void
create_buffers(struct draw_case *c)
{
   glCreateBuffers(ARRAY_SIZE(buffers), c->buffers);
   for (unsigned i = 0; i < ARRAY_SIZE(buffers); i++) {
      glNamedBufferData(c->buffers[i], 4 * c->cells * buffers[i].words, &noise[i * 9],
                        GL_DYNAMIC_READ);
      for (unsigned binding = 0; buffers[i].bindings >> binding; binding++) {
         if (buffers[i].bindings >> binding & 1)
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, c->buffers[i]);
      }
   }
   glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, c->buffers[ARRAY_SIZE(buffers) - 1]);

   glCreateTextures(GL_TEXTURE_BUFFER, 1, &c->buffer_texture);
   glTextureBuffer(c->buffer_texture, GL_R32UI, c->buffers[0]);
   glBindTextureUnit(3, c->buffer_texture);
   glBindImageTexture(2, c->buffer_texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
}

static void
create_image(struct draw_case *c, unsigned index)
{
   static const uint32_t zeros[MAX_CELLS * 4];
   const bool wide = images[index].components == 4;
   const unsigned layers = c->cells / (WIDTH * HEIGHT) * 4;
   GLuint *image = &c->images[index];

   glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, image);
   glTextureStorage3D(*image, 1, wide ? GL_RGBA32UI : GL_R32UI, WIDTH, HEIGHT, layers);
   glTextureSubImage3D(*image, 0, 0, 0, 0, WIDTH, HEIGHT, layers,
                       wide ? GL_RGBA_INTEGER : GL_RED_INTEGER, GL_UNSIGNED_INT,
                       *images[index].name == 'S' ? zeros : &noise[100 + index * 31]);
   glTextureParameteri(*image, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   glTextureParameteri(*image, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

   for (unsigned unit = 0; images[index].units >> unit; unit++) {
      if (images[index].units >> unit & 1)
         glBindImageTexture(unit, *image, 0, GL_TRUE, 0, GL_READ_WRITE,
                            wide ? GL_RGBA32UI : GL_R32UI);
   }
}

#define EXTENSION(type, name) ((type)eglGetProcAddress(name))

static void
create_uniforms(struct draw_case *c)
{
   static GLuint64 texture_handles[2];
   struct {
      uint32_t noise[64];
      GLuint64 handles[4][2];
   } block = {0};

   memcpy(block.noise, &noise[77], sizeof(block.noise));
   for (unsigned i = 0; i < 2 && find_setting(c, "bindless"); i++) {
      if (c->images[i]) {
         block.handles[i][0] = EXTENSION(PFNGLGETIMAGEHANDLEARBPROC, "glGetImageHandleARB")(
            c->images[i], 0, GL_TRUE, 0, GL_R32UI);
         EXTENSION(PFNGLMAKEIMAGEHANDLERESIDENTARBPROC, "glMakeImageHandleResidentARB")
         (block.handles[i][0], GL_READ_WRITE);
      }
      if (!texture_handles[i]) {
         texture_handles[i] =
            EXTENSION(PFNGLGETTEXTUREHANDLEARBPROC, "glGetTextureHandleARB")(textures[i]);
         EXTENSION(PFNGLMAKETEXTUREHANDLERESIDENTARBPROC, "glMakeTextureHandleResidentARB")
         (texture_handles[i]);
      }
      block.handles[2 + i][0] = texture_handles[i];
   }

   glCreateBuffers(1, &c->uniforms);
   glNamedBufferData(c->uniforms, sizeof(block), &block, GL_STATIC_DRAW);
   glBindBufferBase(GL_UNIFORM_BUFFER, 0, c->uniforms);
}

/* Most triangles cover most of the surface, and every fourth is small. */
static void
create_scene(struct draw_case *c)
{
   static const float large[3][2] = {{-1.5f, -1.5f}, {2, -1}, {-0.5f, 2.5f}};
   unsigned short state[3] = {setting_value(c, "scene", 0)};
   float corners[TRIANGLES][3][4];

   for (unsigned i = 0; i < TRIANGLES; i++) {
      const float scale = (i % 4 == 3 ? 0.25f : 1) * (erand48(state) < 0.5 ? -1 : 1);

      for (unsigned n = 0; n < 3; n++) {
         corners[i][n][0] = large[n][0] * scale + erand48(state) - 0.5;
         corners[i][n][1] = large[n][1] * scale + erand48(state) - 0.5;
         corners[i][n][2] = erand48(state) * 2 - 1;
         corners[i][n][3] = i + 1;
      }
   }
   glCreateBuffers(1, &c->vertices);
   glBindBuffer(GL_ARRAY_BUFFER, c->vertices);
   glBufferData(GL_ARRAY_BUFFER, sizeof(corners), corners, GL_STATIC_DRAW);
   glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
   glEnableVertexAttribArray(0);
}

static bool
has_depth(const struct draw_case *c)
{
   return find_setting(c, "depth-test") || find_setting(c, "depth-out") ||
          find_setting(c, "stencil-out");
}

/* The second is for resolving the first. */
static void
create_framebuffers(struct draw_case *c)
{
   glCreateFramebuffers(2, c->framebuffers);
   glCreateRenderbuffers(4, c->attachments);

   for (unsigned i = 0; i < 1 + (c->samples > 1); i++) {
      const GLuint framebuffer = c->framebuffers[i], *attachments = &c->attachments[2 * i];
      const unsigned samples = i || c->samples == 1 ? 0 : c->samples;

      glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_WIDTH, WIDTH);
      glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_HEIGHT, HEIGHT);
      glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_SAMPLES, samples);
      if (find_setting(c, "color")) {
         glNamedRenderbufferStorageMultisample(attachments[0], samples, GL_RGBA8, WIDTH, HEIGHT);
         glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                        attachments[0]);
      }
      if (has_depth(c)) {
         glNamedRenderbufferStorageMultisample(attachments[1], samples, GL_DEPTH24_STENCIL8, WIDTH,
                                               HEIGHT);
         glNamedFramebufferRenderbuffer(framebuffer, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                        attachments[1]);
      }
   }
   glBindFramebuffer(GL_FRAMEBUFFER, c->framebuffers[0]);
   glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
   glDepthMask(GL_TRUE);
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static void
enable_if(GLenum capability, bool enable)
{
   (enable ? glEnable : glDisable)(capability);
}

#define PICK(...)                                                                                  \
   ((GLenum[]){__VA_ARGS__})[nrand48(state) / 256 % ARRAY_SIZE(((GLenum[]){__VA_ARGS__}))]
#define PICK_FACTOR                                                                                \
   PICK(GL_ZERO, GL_ONE, dual ? GL_SRC1_COLOR : GL_SRC_ALPHA,                                      \
        dual ? GL_ONE_MINUS_SRC1_ALPHA : GL_ONE_MINUS_SRC_ALPHA)

static void
vary_state(const struct draw_case *c, bool dual)
{
   unsigned short state[3] = {1, setting_value(c, "state", 0)};
   const GLenum source = PICK_FACTOR, destination = PICK_FACTOR;
   const unsigned mask = PICK(15, 15, 15, 7, 10, 13);

   glBlendEquation(PICK(GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT,
                        dual ? GL_FUNC_ADD : GL_MIN, dual ? GL_FUNC_ADD : GL_MAX));
   glBlendFunc(source, destination);
   glColorMask(mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3);
   enable_if(GL_COLOR_LOGIC_OP, find_setting(c, "logic") && !dual);
   glLogicOp(GL_CLEAR + nrand48(state) / 256 % 16);
   glDepthFunc(PICK(GL_LESS, GL_LEQUAL, GL_NOTEQUAL, GL_ALWAYS));
   glDepthMask(PICK(1, 1, 0));

   for (GLenum face = GL_FRONT; face <= GL_BACK; face++) {
      GLenum ops[3];

      for (unsigned i = 0; i < ARRAY_SIZE(ops); i++)
         ops[i] =
            PICK(GL_KEEP, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP);
      glStencilOpSeparate(face, ops[0], ops[1], ops[2]);
      glStencilFuncSeparate(face, PICK(GL_ALWAYS, GL_GEQUAL, GL_NOTEQUAL), 2, 0x3f);
   }
}

static void
set_state(const struct draw_case *c)
{
   const bool dual = find_setting(c, "dual");

   enable_if(GL_BLEND, dual || find_setting(c, "blend"));
   glBlendFunc(GL_ONE, dual ? GL_SRC1_COLOR : GL_ONE_MINUS_SRC_ALPHA);
   enable_if(GL_DEPTH_TEST, has_depth(c));
   glDepthFunc(find_setting(c, "depth-test") ? GL_LEQUAL : GL_ALWAYS);
   enable_if(GL_STENCIL_TEST, has_depth(c));
   glStencilOp(GL_KEEP, GL_INVERT, find_setting(c, "stencil-out") ? GL_REPLACE : GL_INCR);
   enable_if(GL_SAMPLE_ALPHA_TO_COVERAGE, find_setting(c, "alpha-to-coverage"));
   enable_if(GL_SAMPLE_SHADING, find_setting(c, "per-sample"));
   if (find_setting(c, "state"))
      vary_state(c, dual);
}

static GLuint
reload(GLuint program, bool separate)
{
   GLint size;
   GLenum format;

   glGetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &size);
   void *binary = cli_alloc(size, 1);
   glGetProgramBinary(program, size, NULL, &format, binary);
   glDeleteProgram(program);

   program = glCreateProgram();
   glProgramParameteri(program, GL_PROGRAM_SEPARABLE, separate);
   glProgramBinary(program, format, binary, size);
   free(binary);
   return program;
}

static GLuint
link_separately(GLenum stage, const char *header, const char *body)
{
   const GLuint program = glCreateShaderProgramv(stage, 2, (const char *[]){header, body});
   char log[4096];
   GLint linked;

   glGetProgramiv(program, GL_LINK_STATUS, &linked);
   if (linked)
      return program;

   glGetProgramInfoLog(program, sizeof(log), NULL, log);
   cli_error("a program does not link:\n%s", log);
   return 0;
}

static bool
use_programs(struct draw_case *c)
{
   const bool separate = find_setting(c, "separate");
   const char *version = find_setting(c, "es")
                            ? "#version 320 es\n"
                            : "#version 450\nout gl_PerVertex { vec4 gl_Position; };\n";
   GLuint *program = &c->programs[0];

   if (separate) {
      *program = link_separately(GL_FRAGMENT_SHADER, "", c->source);
      c->programs[1] = link_separately(GL_VERTEX_SHADER, version, vertex_shader);
   } else {
      *program = shader_link((GLuint[]){shader_compile(GL_VERTEX_SHADER, version, vertex_shader),
                                        shader_compile(GL_FRAGMENT_SHADER, c->source, "")},
                             2);
   }
   if (!*program)
      return false;

   if (find_setting(c, "binary"))
      *program = reload(*program, separate);
   for (unsigned i = 0; i < 3; i++)
      glProgramUniform1ui(*program, glGetUniformLocation(*program, (char[]){'u', '0' + i, 0}), i);

   glUseProgram(separate ? 0 : *program);
   if (separate) {
      glCreateProgramPipelines(1, &c->pipeline);
      glUseProgramStages(c->pipeline, GL_FRAGMENT_SHADER_BIT, *program);
      glUseProgramStages(c->pipeline, GL_VERTEX_SHADER_BIT, c->programs[1]);
      glBindProgramPipeline(c->pipeline);
   }
   return true;
}

static void
copy_target(struct draw_case *c)
{
   const GLenum target = c->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;

   if (!c->copy) {
      glCreateTextures(target, 1, &c->copy);
      if (c->samples > 1)
         glTextureStorage2DMultisample(c->copy, c->samples, GL_RGBA8, WIDTH, HEIGHT, GL_TRUE);
      else
         glTextureStorage2D(c->copy, 1, GL_RGBA8, WIDTH, HEIGHT);
      glBindTextureUnit(4, c->copy);
   }
   glCopyImageSubData(c->attachments[0], GL_RENDERBUFFER, 0, 0, 0, 0, c->copy, target, 0, 0, 0, 0,
                      WIDTH, HEIGHT, 1);
}

static void
draw(struct draw_case *c)
{
   const bool reference = find_setting(c, "reference");
   const unsigned step = reference ? 1 : find_setting(c, "many-draws") ? 3 : TRIANGLES;

   glGenQueries(1, &c->query);
   glBeginQuery(GL_SAMPLES_PASSED, c->query);
   for (unsigned first = 0; first < TRIANGLES; first += step) {
      if (reference && find_setting(c, "fetch"))
         copy_target(c);
      glDrawArrays(GL_TRIANGLES, 3 * first, 3 * step);
      if (reference)
         glMemoryBarrier(GL_ALL_BARRIER_BITS);
   }
   glEndQuery(GL_SAMPLES_PASSED);
   glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

static void
add_checksum(FILE *line, const char *name, const uint32_t *words, unsigned count)
{
   uint32_t sum = 0;

   for (unsigned i = 0; i < count; i++) {
      sum = (sum ^ words[i]) * 0x9e3779b1u;
      sum ^= sum >> 15;
      if (dump)
         printf("%s[%u] = %08x\n", name, i, words[i]);
   }
   fprintf(line, " %s=%08x", name, sum);
}

static void
print_result(const struct draw_case *c)
{
   static uint32_t words[MAX_CELLS * 16];
   char text[512];
   FILE *line = fmemopen(text, sizeof(text), "w");

   for (unsigned i = 0; i < ARRAY_SIZE(images); i++) {
      if (c->images[i]) {
         glGetTextureImage(c->images[i], 0,
                           images[i].components == 4 ? GL_RGBA_INTEGER : GL_RED_INTEGER,
                           GL_UNSIGNED_INT, sizeof(words), words);
         add_checksum(line, images[i].name, words, c->cells * 4 * images[i].components);
      }
   }
   for (unsigned i = 0; i < ARRAY_SIZE(buffers); i++) {
      glGetNamedBufferSubData(c->buffers[i], 0, 4 * c->cells * buffers[i].words, words);
      add_checksum(line, buffers[i].name, words, c->cells * buffers[i].words);
   }

   if (c->samples > 1) {
      glBlitNamedFramebuffer(
         c->framebuffers[0], c->framebuffers[1], 0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT,
         GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, GL_NEAREST);
      glBindFramebuffer(GL_FRAMEBUFFER, c->framebuffers[1]);
   }
   if (find_setting(c, "color")) {
      glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, words);
      add_checksum(line, "color", words, WIDTH * HEIGHT);
   }
   if (has_depth(c)) {
      glReadPixels(0, 0, WIDTH, HEIGHT, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, words);
      add_checksum(line, "depth", words, WIDTH * HEIGHT);
   }
   glGetQueryObjectuiv(c->query, GL_QUERY_RESULT, words);
   add_checksum(line, "samples", words, 1);

   fclose(line);
   printf("result:%s\n", text);
}

static void
delete_objects(const struct draw_case *c)
{
   glUseProgram(0);
   glDeleteProgramPipelines(1, &c->pipeline);
   glDeleteProgram(c->programs[0]);
   glDeleteProgram(c->programs[1]);
   glDeleteQueries(1, &c->query);
   glDeleteFramebuffers(2, c->framebuffers);
   glDeleteRenderbuffers(4, c->attachments);
   glDeleteTextures(ARRAY_SIZE(images), c->images);
   glDeleteTextures(2, (GLuint[]){c->buffer_texture, c->copy});
   glDeleteBuffers(ARRAY_SIZE(buffers), c->buffers);
   glDeleteBuffers(2, (GLuint[]){c->uniforms, c->vertices});
}

static bool
run_case(char *text)
{
   struct draw_case c = {.settings = strsep(&text, "\n"), .source = text};

   c.samples = setting_value(&c, "samples", 1);
   c.cells = WIDTH * HEIGHT * (find_setting(&c, "per-sample") ? c.samples : 1);
   if (!c.source || c.cells > MAX_CELLS || !use_programs(&c))
      return false;

   create_buffers(&c);
   for (unsigned i = 0; i < ARRAY_SIZE(images); i++) {
      if (find_setting(&c, images[i].setting))
         create_image(&c, i);
   }
   glBindTextureUnit(2, c.images[0]);
   create_uniforms(&c);
   create_scene(&c);
   create_framebuffers(&c);
   set_state(&c);
   draw(&c);

   const GLenum error = glGetError();
   if (error) {
      cli_error("OpenGL error 0x%x", error);
      return false;
   }
   print_result(&c);
   delete_objects(&c);
   return true;
}

int
main(int argc, char **argv)
{
   unsigned short state[3] = {5};
   GLuint vertex_array;

   if (egl_context_create(API_CORE, EGL_NO_CONTEXT) == EGL_NO_CONTEXT)
      return 1;

   setvbuf(stdout, NULL, _IOLBF, 0);
   for (unsigned i = 0; i < ARRAY_SIZE(noise); i++)
      noise[i] = jrand48(state);

   glCreateVertexArrays(1, &vertex_array);
   glBindVertexArray(vertex_array);
   glViewport(0, 0, WIDTH, HEIGHT);
   glDisable(GL_DITHER);
   glMinSampleShading(1);
   create_textures();

   dump = argc > 1 && !strcmp(argv[1], "--dump");
   for (int i = 1 + dump; i < argc; i++) {
      char *text = cli_read_file(argv[i]);
      const bool ran = text && run_case(text);

      free(text);
      if (!ran) {
         cli_error("error in %s", argv[i]);
         return 1;
      }
   }
   return 0;
}
