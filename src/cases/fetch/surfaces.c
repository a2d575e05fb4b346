/* SPDX-License-Identifier: MIT */

#include "cases/fetch/surfaces.h"

#include <string.h>

#include "case_shaders.h"

#include "cases/fetch/color_formats.h"
#include "cases/fetch/shaders.h"
#include "gl/shader.h"

/* Each triangle's result is rounded once, and the shader passes half of an error on. */
#define ROUNDINGS 6
/* NVIDIA's advanced blending has the precision of half floats. */
#define HALF_ROUNDING (1.0f / 1024)
#define DEPTH_TOLERANCE (1.0f / 32768)

static const struct {
   GLenum target; /* 0 for that of the copies */
   unsigned level, layer, layers;
} places[] = {
   [PLACE_PLAIN] = {0, 0, 0, 1},
   [PLACE_LEVEL] = {0, 2, 0, 1},
   [PLACE_LAYER] = {0, 0, 2, 3},
   [PLACE_LAYERED] = {0, 0, 0, 2},
   [PLACE_SLICE] = {GL_TEXTURE_3D, 1, 3, 8},
   [PLACE_FACE] = {GL_TEXTURE_CUBE_MAP_ARRAY, 0, 4, 6},
   [PLACE_1D] = {GL_TEXTURE_1D_ARRAY, 0, 1, 2},
   [PLACE_WINDOW] = {0},
};

static GLenum
target_of(const struct surfaces *s)
{
   return places[s->setup->place].target ? places[s->setup->place].target : s->array;
}

static GLuint
create_texture(const struct test *t, const struct surfaces *s, GLenum target, GLenum format,
               unsigned level, unsigned layers)
{
   GLuint texture;

   glGenTextures(1, &texture);
   glBindTexture(target, texture);
   if (s->samples > 1) {
      glTexStorage3DMultisample(target, s->samples, format, t->size, t->size, layers, GL_TRUE);
      return texture;
   }

   if (target == GL_TEXTURE_1D_ARRAY)
      glTexStorage2D(target, 1, format, t->size, layers);
   else
      glTexStorage3D(target, level + 1, format, t->size << level, t->size << level,
                     layers << level);
   glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   return texture;
}

static void
attach(const struct surfaces *s, GLenum point, GLuint texture, unsigned level, unsigned layer)
{
   if (s->layers > 1)
      glFramebufferTexture(GL_FRAMEBUFFER, point, texture, level);
   else
      glFramebufferTextureLayer(GL_FRAMEBUFFER, point, texture, level, layer);
}

static bool
has_stencil(const struct surfaces *s)
{
   return s->setup->depth_format == GL_DEPTH24_STENCIL8 ||
          s->setup->depth_format == GL_DEPTH32F_STENCIL8;
}

static void
create_framebuffer(struct test *t, struct surfaces *s)
{
   const struct fetch_setup *setup = s->setup;
   const unsigned level = places[setup->place].level;
   GLenum points[MAX_TARGETS];

   glGenFramebuffers(1, &s->framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
   for (unsigned i = 0; i < s->count; i++) {
      points[i] = GL_COLOR_ATTACHMENT0 + i;
      s->colors[i] =
         create_texture(t, s, target_of(s), setup->formats[i], level, places[setup->place].layers);
      attach(s, points[i], s->colors[i], level, places[setup->place].layer);
   }
   glDrawBuffers(s->count, points);

   if (setup->depth_format) {
      s->depth = create_texture(t, s, s->array, setup->depth_format, 0, s->layers);
      attach(s, has_stencil(s) ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, s->depth, 0, 0);
   }
   if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
      test_stop(t, TEST_SKIP, "the driver cannot render to format 0x%x", setup->formats[0]);
}

struct surfaces
surfaces_create(struct test *t, const struct fetch_setup *setup)
{
   struct surfaces s = {
      .setup = setup,
      .height = setup->place == PLACE_1D ? 1 : t->size,
      .layers = setup->place == PLACE_LAYERED ? 2 : 1,
      .samples = MAX2(setup->samples, 1),
      .array = setup->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_ARRAY,
   };

   for (; s.count < MAX_TARGETS && setup->formats[s.count]; s.count++) {
      glActiveTexture(GL_TEXTURE0 + s.count);
      s.copies[s.count] = create_texture(t, &s, s.array, setup->formats[s.count], 0, s.layers);
   }

   glActiveTexture(GL_TEXTURE0 + MAX_TARGETS);
   if (setup->place != PLACE_WINDOW)
      create_framebuffer(t, &s);
   else if (!egl_context_add_surface(t->size))
      test_stop(t, TEST_SKIP, "needs a pbuffer");

   glViewport(0, 0, t->size, s.height);
   surfaces_clear(&s, 0);
   return s;
}

/* Shade 0 has a fast clear on every chip. */
void
surfaces_clear(const struct surfaces *s, unsigned shade)
{
   /* Mesa's glClearBuffer misses the back buffer of a pbuffer. */
   if (!s->framebuffer) {
      glClear(GL_COLOR_BUFFER_BIT);
      return;
   }

   for (unsigned i = 0; i < s->count; i++) {
      const enum format_kind kind = format_named(s->setup->formats[i])->kind;

      if (kind == KIND_UINT)
         glClearBufferuiv(GL_COLOR, i, (GLuint[]){shade, 0, shade, 1});
      else if (kind == KIND_SINT)
         glClearBufferiv(GL_COLOR, i, (GLint[]){shade, 0, shade, 1});
      else if (s->setup->advanced) /* Half of the equations would keep black as it is. */
         glClearBufferfv(GL_COLOR, i, (GLfloat[]){0.125f, 0.375f, 0.25f, 0.5f});
      else
         glClearBufferfv(GL_COLOR, i, (GLfloat[]){shade * 0.25f, 0, shade * 0.125f, 1});
   }
   if (s->depth)
      glClearBufferfi(GL_DEPTH_STENCIL, 0, shade ? 0.5f : 0.75f, 1 + shade);
}

void
surfaces_copy(const struct surfaces *s)
{
   const unsigned level = places[s->setup->place].level, layer = places[s->setup->place].layer;
   GLint box[4];

   glGetIntegerv(GL_VIEWPORT, box);
   if (!s->framebuffer) {
      glCopyTextureSubImage3D(s->copies[0], 0, 0, 0, 0, 0, 0, box[2], box[3]);
      return;
   }

   for (unsigned i = 0; i < s->count; i++) {
      glCopyImageSubData(s->colors[i], target_of(s), level, 0, 0, layer, s->copies[i], s->array, 0,
                         0, 0, 0, box[2], box[3], s->layers);
   }
}

void
surfaces_read_buffer(struct test *t, const char *what, GLuint buffer, unsigned count,
                     struct reading **list)
{
   struct reading *reading = test_alloc(t, 1, sizeof(*reading));
   uint32_t *words = test_alloc(t, count, sizeof(*words));

   glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
   glBindBuffer(GL_COPY_READ_BUFFER, buffer);
   const void *map = glMapBufferRange(GL_COPY_READ_BUFFER, 0, 4L * count, GL_MAP_READ_BIT);
   test_check_gl_error(t);
   memcpy(words, map, count * sizeof(*words));
   glUnmapBuffer(GL_COPY_READ_BUFFER);

   *reading = (struct reading){what, 0, words, count, *list};
   *list = reading;
}

static void
read_texture(struct test *t, const struct surfaces *s, const char *what, GLuint texture,
             const char *prefix, struct reading **list)
{
   const unsigned count = 4 * t->size * s->height * s->layers * s->samples;
   const char *header =
      test_format(t, "%s#define SAMPLER %s\n#define BITS %s\n", fetch_shader_header(t, s->setup),
                  fetch_sampler_type(t, s->setup, prefix), *prefix ? "uvec4" : "floatBitsToUint");
   const GLuint program =
      shader_link((GLuint[]){shader_compile(GL_COMPUTE_SHADER, header, read_samples_comp)}, 1);
   GLuint buffer;

   glGenBuffers(1, &buffer);
   glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, buffer);
   glBufferData(GL_SHADER_STORAGE_BUFFER, 4L * count, NULL, GL_STREAM_READ);
   glBindTexture(s->array, texture);
   glUseProgram(program);
   glDispatchCompute(t->size / 16, s->height, s->layers * s->samples);
   glBindTexture(s->array, 0);
   surfaces_read_buffer(t, what, buffer, count, list);
}

static void
read_depth(struct test *t, const struct surfaces *s, GLenum mode, struct reading **list)
{
   const bool stencil = mode == GL_STENCIL_INDEX;

   glBindTexture(s->array, s->depth);
   glTexParameteri(s->array, GL_DEPTH_STENCIL_TEXTURE_MODE, mode);
   read_texture(t, s, stencil ? "stencil" : "depth", s->depth, stencil ? "u" : "", list);
   (*list)->tolerance = stencil ? 0 : DEPTH_TOLERANCE;
}

void
surfaces_read(struct test *t, const struct surfaces *s, struct reading **list)
{
   const bool direct = s->setup->place == PLACE_PLAIN || s->setup->place == PLACE_LAYERED;

   if (!direct)
      surfaces_copy(s);

   for (unsigned i = 0; i < s->count; i++) {
      const struct format *format = format_named(s->setup->formats[i]);

      read_texture(t, s, test_format(t, "target %u, of format 0x%x", i, format->name),
                   direct ? s->colors[i] : s->copies[i], format_prefix(format), list);
      if (!fetch_is_exact(s->setup, format))
         (*list)->tolerance =
            ROUNDINGS * MAX2(format->rounding, s->setup->advanced ? HALF_ROUNDING : 0);
   }

   if (s->depth)
      read_depth(t, s, GL_DEPTH_COMPONENT, list);
   if (has_stencil(s))
      read_depth(t, s, GL_STENCIL_INDEX, list);
}
