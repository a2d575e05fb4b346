/* SPDX-License-Identifier: MIT */

#include <assert.h>

#include "case.h"
#include "test_shaders.h"

static const struct {
   GLenum internal, format, type;
} formats[] = {
   [FORMAT_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
   [FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
   [FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
   [FORMAT_RGB10_A2] = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
};

static size_t
plane_words(const struct plane *plane)
{
   return (size_t)plane->size * plane->size * plane->desc.layers;
}

static bool
is_layer_view(const struct plane *plane)
{
   return plane->desc.view_of && plane->desc.layers < plane->desc.view_of->desc.layers;
}

static GLuint
create_buffer(size_t words, const uint32_t *data)
{
   GLuint buffer;

   glGenBuffers(1, &buffer);
   glBindBuffer(GL_COPY_READ_BUFFER, buffer);
   glBufferData(GL_COPY_READ_BUFFER, words * sizeof(*data), data, GL_DYNAMIC_COPY);
   return buffer;
}

static void
bind_scratch_framebuffer(const struct plane *plane)
{
   GLuint framebuffer;

   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   plane_attach(plane);
}

static void
create_texture(struct test *t, struct plane *plane)
{
   const GLenum internal = formats[plane->desc.format].internal;
   const GLenum format = formats[plane->desc.format].format;
   const GLenum type = formats[plane->desc.format].type;
   const GLsizei size = plane->size, layers = plane->desc.layers;

   glGenTextures(1, &plane->texture);

   if (plane->buffer) {
      glBindTexture(GL_TEXTURE_BUFFER, plane->texture);
      glTexBuffer(GL_TEXTURE_BUFFER, internal, plane->buffer);
   } else if (plane->desc.storage == STORAGE_MULTISAMPLE) {
      static const GLuint zeros[4];
      GLint limit;

      glGetIntegerv(GL_MAX_IMAGE_SAMPLES, &limit);
      if (layers > limit)
         test_stop(t, TEST_SKIP, "needs images with %d samples", layers);

      glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, plane->texture);
      glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, layers, internal, size, size, GL_TRUE);
      glClearTexImage(plane->texture, 0, format, type, zeros);
   } else if (layers > 1) {
      glBindTexture(GL_TEXTURE_2D_ARRAY, plane->texture);
      glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, internal, size, size, layers);
      glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, size, size, layers, format, type,
                      plane->expected);
      glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   } else {
      glBindTexture(GL_TEXTURE_2D, plane->texture);
      glTexStorage2D(GL_TEXTURE_2D, 1, internal, size, size);
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size, size, format, type, plane->expected);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   }
}

static void
make_resident(struct test *t, struct plane *plane)
{
   test_require(t, "GL_ARB_bindless_texture");

   PFNGLGETIMAGEHANDLEARBPROC get_handle =
      (PFNGLGETIMAGEHANDLEARBPROC)eglGetProcAddress("glGetImageHandleARB");
   PFNGLMAKEIMAGEHANDLERESIDENTARBPROC make_handle_resident =
      (PFNGLMAKEIMAGEHANDLERESIDENTARBPROC)eglGetProcAddress("glMakeImageHandleResidentARB");

   plane->handle = get_handle(plane->texture, 0, plane->desc.layers > 1, 0,
                              formats[plane->desc.format].internal);
   make_handle_resident(plane->handle, GL_READ_WRITE);
}

struct plane *
plane_create(struct test *t, struct plane_desc desc)
{
   struct plane *plane = test_alloc(t, 1, sizeof(*plane));

   desc.layers = MAX2(desc.layers, 1);
   if (t->options->portable || t->options->buffers)
      desc.incoherent = false;
   if (t->options->buffers && desc.name) {
      desc.storage = STORAGE_BUFFER;
      if (desc.view_of && !desc.view_of->buffer)
         desc.view_of = NULL;
   }

   assert(t->num_planes < MAX_PLANES);
   *plane = (struct plane){.desc = desc, .size = t->size, .binding = t->num_planes};
   t->planes[t->num_planes++] = plane;

   if (desc.view_of) {
      plane->texture = desc.view_of->texture;
      plane->buffer = desc.view_of->buffer;
      plane->expected = desc.view_of->expected + desc.view_layer * t->size * t->size;
   } else {
      plane->expected = test_alloc(t, plane_words(plane), sizeof(uint32_t));
      if (desc.storage == STORAGE_BUFFER || desc.storage == STORAGE_IMAGE_BUFFER)
         plane->buffer = create_buffer(plane_words(plane), plane->expected);
      if (desc.storage != STORAGE_BUFFER)
         create_texture(t, plane);
      if (desc.storage == STORAGE_BINDLESS)
         make_resident(t, plane);
   }

   plane_bind(plane);
   return plane;
}

struct plane *
plane_create_color(struct test *t, unsigned samples)
{
   return plane_create(t, (struct plane_desc){
                             .storage = samples > 1 ? STORAGE_MULTISAMPLE : STORAGE_IMAGE,
                             .format = FORMAT_R32F,
                             .layers = samples,
                          });
}

static void
bind_image(const struct plane *plane)
{
   glBindImageTexture(plane->binding, plane->texture, 0, !is_layer_view(plane),
                      plane->desc.view_layer, GL_READ_WRITE, formats[plane->desc.format].internal);
}

void
plane_bind(const struct plane *plane)
{
   if (plane->desc.storage == STORAGE_BUFFER)
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, plane->binding, plane->buffer);
   else if (plane->desc.name && !plane->handle)
      bind_image(plane);
}

void
plane_attach(const struct plane *plane)
{
   if (is_layer_view(plane)) {
      glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, plane->texture, 0,
                                plane->desc.view_layer);
   } else {
      const bool multisample = plane->desc.storage == STORAGE_MULTISAMPLE;

      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                             multisample ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
                             plane->texture, 0);
   }
}

void
plane_clear(struct test *t, struct plane *plane, uint32_t value)
{
   if (plane->buffer) {
      glClearNamedBufferData(plane->buffer, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
   } else {
      bind_scratch_framebuffer(plane);
      glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){value});
   }

   for (size_t i = 0; i < plane_words(plane); i++)
      plane->expected[i] = value;
}

/* For what the API cannot read: samples, and any texture on ES. */
static GLuint
copy_to_buffer(struct test *t, const struct plane *plane)
{
   const GLuint buffer = create_buffer(plane_words(plane), NULL);
   const char *header =
      test_format(t, "%s#define LAYERS %u\n#define ACCESS readonly\n%s", program_version(t),
                  plane->desc.layers, plane_declaration(t, plane, "source"));
   const GLuint shader = pgl_compile(GL_COMPUTE_SHADER, header, read_plane_comp);
   const GLuint program = pgl_link(&shader, 1);

   if (!program)
      test_stop(t, TEST_ERROR, "the read-back shader does not build");

   bind_image(plane);
   glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
   glUseProgram(program);
   glDispatchCompute(plane->size / 8, plane->size / 8, 1);
   glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
   return buffer;
}

const uint32_t *
plane_read(struct test *t, const struct plane *plane)
{
   const size_t words = plane_words(plane), area = (size_t)plane->size * plane->size;
   uint32_t *actual = test_alloc(t, words, sizeof(*actual));
   GLuint buffer = plane->buffer;

   if (!buffer && (plane->desc.storage == STORAGE_MULTISAMPLE || t->api == PGL_ES))
      buffer = copy_to_buffer(t, plane);

   if (!buffer) {
      glGetTextureImage(plane->texture, 0, formats[plane->desc.format].format,
                        formats[plane->desc.format].type, words * sizeof(*actual), actual);
      return actual;
   }

   glBindBuffer(GL_COPY_READ_BUFFER, buffer);
   const uint32_t *map =
      glMapBufferRange(GL_COPY_READ_BUFFER, 0, words * sizeof(*map), GL_MAP_READ_BIT);
   if (!map)
      test_stop(t, TEST_ERROR, "cannot map a buffer");

   for (size_t i = 0; i < words; i++)
      actual[i % plane->desc.layers * area + i / plane->desc.layers] = map[i];
   glUnmapBuffer(GL_COPY_READ_BUFFER);
   return actual;
}

void
plane_check(struct test *t, const struct plane *plane)
{
   if (!plane->desc.view_of && !plane->desc.unchecked) {
      test_compare(t, plane->desc.name ? plane->desc.name : "attachment", plane_read(t, plane),
                   plane->expected, plane->desc.layers);
   }
}
