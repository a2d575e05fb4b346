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
 *    last-depth, last-stencil  and of these
 *    state=N, logic            random state, none of which rounds, and random calls between draws
 *    image-A, image-F, image-S, bindless
 *
 * scripts/lib/generator/case_text.py declares the resources, and says which of them are the
 * same.
 */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cases/fetch/shaders.h"
#include "cases/framework/runner.h"
#include "cases/serial/pass.h"
#include "gl/shader.h"

#define WIDTH 20
#define HEIGHT 6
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
   unsigned cells;
   GLuint buffers[ARRAY_SIZE(buffers)], images[ARRAY_SIZE(images)], textures[2];
};

static uint32_t noise[MAX_CELLS * 16 + 1024];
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
create_textures(GLuint *textures)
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

   GLuint view;
   glCreateTextures(GL_TEXTURE_BUFFER, 1, &view);
   glTextureBuffer(view, GL_R32UI, c->buffers[0]);
   glBindTextureUnit(3, view);
   glBindImageTexture(2, view, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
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
   GLuint buffer;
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
      block.handles[2 + i][0] =
         EXTENSION(PFNGLGETTEXTUREHANDLEARBPROC, "glGetTextureHandleARB")(c->textures[i]);
      EXTENSION(PFNGLMAKETEXTUREHANDLERESIDENTARBPROC, "glMakeTextureHandleResidentARB")
      (block.handles[2 + i][0]);
   }

   glCreateBuffers(1, &buffer);
   glNamedBufferData(buffer, sizeof(block), &block, GL_STATIC_DRAW);
   glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
}

static struct setup
make_setup(struct test *t, const struct draw_case *c)
{
   static const struct {
      const char *setting;
      unsigned flag;
   } flags[] = {
      {"many-draws", THEN_NOTHING},
      {"per-sample", WITH_SAMPLE_SHADING},
      {"dual", WITH_DUAL},
      {"alpha-to-coverage", WITH_ALPHA_TO_COVERAGE},
      {"early", WITH_EARLY_TESTS},
      {"last-depth", WITH_DEPTH_IN},
      {"last-stencil", WITH_STENCIL_IN},
   };
   struct setup setup = {{find_setting(c, "color") ? GL_RGBA8 : 0},
                         WITH_QUERY | WITH_SLOPES,
                         setting_value(c, "samples", 1),
                         .width = WIDTH,
                         .height = HEIGHT};
   struct state *state = &setup.state;

   for (unsigned i = 0; i < ARRAY_SIZE(flags); i++)
      setup.flags |= find_setting(c, flags[i].setting) ? flags[i].flag : 0;

   if (setup.flags & WITH_DUAL)
      state->blend[0] = (struct equation){GL_FUNC_ADD, GL_ONE, GL_SRC1_COLOR};
   else if (find_setting(c, "logic"))
      state->logic = GL_XOR;
   else if (find_setting(c, "blend"))
      state->blend[0] = (struct equation){GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
   state->blend[1] = state->blend[0];

   if (find_setting(c, "depth-test") || find_setting(c, "depth-out") ||
       find_setting(c, "stencil-out") || setup.flags & (WITH_DEPTH_IN | WITH_STENCIL_IN)) {
      setup.depth_format = GL_DEPTH24_STENCIL8;
      state->depth_func = find_setting(c, "depth-test") ? GL_LEQUAL : GL_ALWAYS;
      state->stencil[0] = (struct stencil){GL_ALWAYS, GL_KEEP, GL_INVERT,
                                           find_setting(c, "stencil-out") ? GL_REPLACE : GL_INCR};
   }

   if (find_setting(c, "state")) {
      t->random[2] = setting_value(c, "state", 0);
      setup_vary(t, &setup, true);

      /* The vertex shader has no layer to give. */
      setup.place = setup.place == PLACE_LAYERED ? PLACE_PLAIN : setup.place;
   }
   return setup;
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

/* Returns 0 for a pipeline, which it binds. */
static GLuint
create_program(struct test *t, const struct draw_case *c)
{
   const bool separate = find_setting(c, "separate");
   const char *version = find_setting(c, "es")
                            ? "#version 320 es\n"
                            : "#version 450\nout gl_PerVertex { vec4 gl_Position; };\n";
   GLuint pipeline,
      program =
         separate ? link_separately(GL_FRAGMENT_SHADER, "", c->source)
                  : shader_link((GLuint[]){shader_compile(GL_VERTEX_SHADER, version, vertex_shader),
                                           shader_compile(GL_FRAGMENT_SHADER, c->source, "")},
                                2);

   if (!program)
      test_stop(t, TEST_ERROR, "the shader does not build");
   if (find_setting(c, "binary"))
      program = reload(program, separate);
   for (unsigned i = 0; i < 3; i++)
      glProgramUniform1ui(program, glGetUniformLocation(program, (char[]){'u', '0' + i, 0}), i);
   if (!separate)
      return program;

   glCreateProgramPipelines(1, &pipeline);
   glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, program);
   glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT,
                      link_separately(GL_VERTEX_SHADER, version, vertex_shader));
   glBindProgramPipeline(pipeline);
   return 0;
}

static void
print_result(struct test *t, const struct reading *reading)
{
   const char *line = "";

   for (; reading; reading = reading->next) {
      uint32_t sum = 0;

      for (unsigned i = 0; i < reading->count; i++) {
         sum = (sum ^ reading->words[i]) * 0x9e3779b1u;
         sum ^= sum >> 15;
         if (dump)
            printf("%s[%u] = %08x\n", reading->what, i, reading->words[i]);
      }
      line = test_format(t, "%s %s=%08x", line, reading->what, sum);
   }
   test_check_gl_error(t);
   printf("result:%s\n", line);
}

static void
run_case(struct test *t, const void *params)
{
   struct draw_case c = *(const struct draw_case *)params;
   const struct setup setup = make_setup(t, &c);
   const bool reference = find_setting(&c, "reference");

   c.cells = WIDTH * HEIGHT * (setup.flags & WITH_SAMPLE_SHADING ? setup.samples : 1);
   if (!c.source || c.cells > MAX_CELLS)
      test_stop(t, TEST_ERROR, "it has no shader, or too many samples");

   create_textures(c.textures);
   create_buffers(&c);
   for (unsigned i = 0; i < ARRAY_SIZE(images); i++) {
      if (find_setting(&c, images[i].setting))
         create_image(&c, i);
   }
   glBindTextureUnit(2, c.images[0]);
   create_uniforms(&c);

   struct pass p = {&setup, reference, reference && find_setting(&c, "fetch"),
                    create_program(t, &c), fetch_ordinary_program(t, &setup)};

   t->random[1] = setting_value(&c, "scene", 0);
   pass_draw(t, &p);

   glMemoryBarrier(GL_ALL_BARRIER_BITS);
   for (unsigned i = 0; i < ARRAY_SIZE(images); i++) {
      const unsigned count = c.cells * 4 * images[i].components;

      if (c.images[i]) {
         glGetTextureImage(
            c.images[i], 0, images[i].components == 4 ? GL_RGBA_INTEGER : GL_RED_INTEGER,
            GL_UNSIGNED_INT, 4 * count, reading_add(t, images[i].name, count, &p.readings));
      }
   }
   for (unsigned i = 0; i < ARRAY_SIZE(buffers); i++)
      reading_add_buffer(t, buffers[i].name, c.buffers[i], c.cells * buffers[i].words, &p.readings);
   print_result(t, p.readings);
}

int
main(int argc, char **argv)
{
   unsigned short state[3] = {5};

   setvbuf(stdout, NULL, _IOLBF, 0);
   for (unsigned i = 0; i < ARRAY_SIZE(noise); i++)
      noise[i] = jrand48(state);

   dump = argc > 1 && !strcmp(argv[1], "--dump");
   for (int i = 1 + dump; i < argc; i++) {
      char *text = cli_read_file(argv[i]), *rest = text;
      if (!text)
         return 1;

      const struct draw_case c = {.settings = strsep(&rest, "\n"), .source = rest};
      const struct test_case test_case = {
         .run = run_case, .params = &c, .api = find_setting(&c, "state") ? API_COMPAT : API_CORE};
      const struct test_result result =
         test_run(&test_case, &(struct test_options){WIDTH, .dump_shaders = dump});

      free(text);
      if (result.verdict != TEST_PASS) {
         cli_error("error in %s: %s", argv[i], result.detail);
         return 1;
      }
   }
   return 0;
}
