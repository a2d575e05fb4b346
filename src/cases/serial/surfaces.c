/* SPDX-License-Identifier: MIT */

#include "cases/serial/surfaces.h"

#include <string.h>

#include "case_shaders.h"

#include "gl/shader.h"

/* Each triangle's result is rounded once, and the shader passes half of an error on. */
#define ROUNDINGS 6
/* NVIDIA's advanced blending has the precision of half floats. */
#define HALF_ROUNDING (1.0f / 1024)
#define DEPTH_TOLERANCE (1.0f / 32768)

/* No program under test uses these. */
#define SPARE_UNIT (DEPTH_COPY_UNIT + 2)
#define SPARE_BINDING 15

static const struct {
   GLenum target; /* 0 for that of the copies */
   unsigned level, layer, layers;
} places[] = {
   [PLACE_PLAIN] = {0, 0, 0, 1},
   [PLACE_LEVEL] = {0, 2, 0, 1},
   [PLACE_LAYER] = {0, 0, 2, 3},
   [PLACE_VIEW] = {0, 0, 0, 1},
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
create_texture(const struct surfaces *s, GLenum target, GLenum format, unsigned level,
               unsigned layers)
{
   GLuint texture;

   glGenTextures(1, &texture);
   glBindTexture(target, texture);
   if (s->samples > 1) {
      glTexStorage3DMultisample(target, s->samples, format, s->width, s->height, layers, GL_TRUE);
      return texture;
   }

   if (target == GL_TEXTURE_1D_ARRAY)
      glTexStorage2D(target, 1, format, s->width, layers);
   else
      glTexStorage3D(target, level + 1, format, s->width << level, s->height << level,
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

static GLuint
create_view(const struct surfaces *s, GLenum format)
{
   GLint class;
   GLuint view;

   glGetInternalformativ(GL_TEXTURE_2D, format, GL_VIEW_COMPATIBILITY_CLASS, 1, &class);

   const GLenum stored = class == GL_VIEW_CLASS_16_BITS   ? GL_RG8
                         : class == GL_VIEW_CLASS_32_BITS ? GL_RGBA8
                         : class == GL_VIEW_CLASS_64_BITS ? GL_RGBA16F
                                                          : format;
   const GLuint texture = create_texture(s, s->array, stored, 0, 3);

   glGenTextures(1, &view);
   glTextureView(view, s->array, texture, format, 0, 1, 1, 1);
   if (s->samples == 1) {
      glTextureParameteri(view, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      glTextureParameteri(view, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   }
   return view;
}

GLuint
surfaces_attach(struct test *t, const struct surfaces *s)
{
   const enum place place = s->setup->place;
   GLenum points[MAX_TARGETS];
   GLuint framebuffer;

   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, s->width);
   glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT, s->height);
   glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_SAMPLES,
                           s->samples > 1 ? s->samples : 0);
   for (unsigned i = 0; i < s->count; i++) {
      points[i] = GL_COLOR_ATTACHMENT0 + i;
      attach(s, points[i], s->colors[i], places[place].level, places[place].layer);
   }
   glDrawBuffers(s->count, points);

   if (s->depth)
      attach(s, has_stencil(s) ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, s->depth, 0, 0);
   if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
      test_stop(t, TEST_SKIP, "the driver cannot render to format 0x%x", s->setup->formats[0]);

   glViewport(0, 0, s->width, s->height);
   return framebuffer;
}

void
surfaces_acquire(const struct surfaces *s)
{
   for (unsigned i = 0; i < s->count; i++)
      glBindTexture(target_of(s), s->colors[i]);
   glBindTexture(s->array, s->depth);
}

static GLuint
create_surface(const struct surfaces *s, GLenum format, bool color)
{
   const enum place place = s->setup->place;

   return place == PLACE_VIEW ? create_view(s, format)
          : color
             ? create_texture(s, target_of(s), format, places[place].level, places[place].layers)
             : create_texture(s, s->array, format, 0, s->layers);
}

struct surfaces
surfaces_create(struct test *t, const struct setup *setup)
{
   struct surfaces s = {
      .setup = setup,
      .width = setup->width ? setup->width : t->size,
      .height = setup->place == PLACE_1D ? 1
                : setup->height          ? setup->height
                                         : t->size,
      .layers = setup->place == PLACE_LAYERED ? 2 : 1,
      .samples = MAX2(setup->samples, 1),
      .array = setup->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_ARRAY,
   };

   for (; s.count < MAX_TARGETS && setup->formats[s.count]; s.count++) {
      glActiveTexture(GL_TEXTURE0 + COPY_UNIT + s.count);
      s.copies[s.count] = create_texture(&s, s.array, setup->formats[s.count], 0, s.layers);
   }
   for (unsigned i = 0; i < 2; i++) {
      if (setup->flags & (i ? WITH_STENCIL_IN : WITH_DEPTH_IN)) {
         glActiveTexture(GL_TEXTURE0 + DEPTH_COPY_UNIT + i);
         s.depth_copies[i] = create_texture(&s, s.array, setup->depth_format, 0, s.layers);
         glTexParameteri(s.array, GL_DEPTH_STENCIL_TEXTURE_MODE,
                         i ? GL_STENCIL_INDEX : GL_DEPTH_COMPONENT);
      }
   }
   glActiveTexture(GL_TEXTURE0 + SPARE_UNIT);

   if (setup->place == PLACE_WINDOW) {
      if (!egl_context_add_surface(t->size))
         test_stop(t, TEST_SKIP, "needs a pbuffer");
      glViewport(0, 0, s.width, s.height);
   } else {
      for (unsigned i = 0; i < s.count; i++)
         s.colors[i] = create_surface(&s, setup->formats[i], true);
      s.depth = setup->depth_format ? create_surface(&s, setup->depth_format, false) : 0;
      s.framebuffer = surfaces_attach(t, &s);
   }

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
      else if (s->setup->state.advanced) /* Half of the equations would keep black as it is. */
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

   if (!s->framebuffer) {
      glCopyTextureSubImage3D(s->copies[0], 0, 0, 0, 0, 0, 0, s->width, s->height);
      return;
   }

   for (unsigned i = 0; i < s->count; i++) {
      glCopyImageSubData(s->colors[i], target_of(s), level, 0, 0, layer, s->copies[i], s->array, 0,
                         0, 0, 0, s->width, s->height, s->layers);
   }
   for (unsigned i = 0; i < 2; i++) {
      if (s->depth_copies[i]) {
         glCopyImageSubData(s->depth, s->array, 0, 0, 0, 0, s->depth_copies[i], s->array, 0, 0, 0,
                            0, s->width, s->height, s->layers);
      }
   }
}

bool
surfaces_are_exact(const struct setup *setup, const struct color_format *format)
{
   return format->kind >= KIND_UINT ||
          (format->kind != KIND_SRGB && !setup->state.blend[0].mode && !setup->state.advanced);
}

const char *
surfaces_sampler_type(struct test *t, const struct setup *setup, const char *prefix)
{
   return test_format(t, "%ssampler2D%sArray", prefix, setup->samples > 1 ? "MS" : "");
}

uint32_t *
reading_add(struct test *t, const char *what, unsigned count, struct reading **list)
{
   struct reading *reading = test_alloc(t, 1, sizeof(*reading));
   uint32_t *words = test_alloc(t, count, sizeof(*words));

   *reading = (struct reading){what, 0, words, count, *list};
   *list = reading;
   return words;
}

void
reading_add_buffer(struct test *t, const char *what, GLuint buffer, unsigned count,
                   struct reading **list)
{
   glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
   glBindBuffer(GL_COPY_READ_BUFFER, buffer);
   const void *map = glMapBufferRange(GL_COPY_READ_BUFFER, 0, 4L * count, GL_MAP_READ_BIT);
   test_check_gl_error(t);
   memcpy(reading_add(t, what, count, list), map, 4L * count);
   glUnmapBuffer(GL_COPY_READ_BUFFER);
}

static void
read_texture(struct test *t, const struct surfaces *s, const char *what, GLuint texture,
             const char *prefix, struct reading **list)
{
   const unsigned count = 4 * s->width * s->height * s->layers * s->samples;
   const char *header = test_format(
      t,
      "#version %s\n#define WIDTH %u\n#define HEIGHT %u\n#define SAMPLES %u\n#define UNIT %u\n"
      "#define BINDING %u\n#define SAMPLER %s\n#define BITS %s\n",
      t->api == API_ES ? "320 es" : "450", s->width, s->height, s->samples, SPARE_UNIT,
      SPARE_BINDING, surfaces_sampler_type(t, s->setup, prefix),
      *prefix ? "uvec4" : "floatBitsToUint");
   const GLuint program =
      shader_link((GLuint[]){shader_compile(GL_COMPUTE_SHADER, header, read_samples_comp)}, 1);
   GLuint buffer;

   glGenBuffers(1, &buffer);
   glBindBufferBase(GL_SHADER_STORAGE_BUFFER, SPARE_BINDING, buffer);
   glBufferData(GL_SHADER_STORAGE_BUFFER, 4L * count, NULL, GL_STREAM_READ);
   glBindTexture(s->array, texture);
   glUseProgram(program);
   glDispatchCompute((count / 4 + 63) / 64, 1, 1);
   glBindTexture(s->array, 0);
   reading_add_buffer(t, what, buffer, count, list);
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
   const bool direct = target_of(s) == s->array && places[s->setup->place].layers == s->layers &&
                       !places[s->setup->place].level;

   if (!direct)
      surfaces_copy(s);

   for (unsigned i = 0; i < s->count; i++) {
      const struct color_format *format = format_named(s->setup->formats[i]);

      read_texture(t, s, test_format(t, "color%u(0x%x)", i, format->name),
                   direct ? s->colors[i] : s->copies[i], format_prefix(format), list);
      if (!surfaces_are_exact(s->setup, format))
         (*list)->tolerance =
            ROUNDINGS * MAX2(format->rounding, s->setup->state.advanced ? HALF_ROUNDING : 0);
   }

   if (s->depth)
      read_depth(t, s, GL_DEPTH_COMPONENT, list);
   if (has_stencil(s))
      read_depth(t, s, GL_STENCIL_INDEX, list);
}
