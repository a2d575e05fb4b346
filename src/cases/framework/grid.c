/* SPDX-License-Identifier: MIT */

#include "cases/framework/grid.h"

#include <assert.h>

#include "case_shaders.h"

#include "gl/shader.h"

static const struct {
   GLenum internal, format, type;
} formats[] = {
   [FORMAT_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
   [FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
   [FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
   [FORMAT_RGB10_A2] = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
};

static size_t
grid_words(const struct grid *grid)
{
   return (size_t)grid->size * grid->size * grid->desc.layers;
}

static bool
is_layer_view(const struct grid *grid)
{
   return grid->desc.view_of && grid->desc.layers < grid->desc.view_of->desc.layers;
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
bind_scratch_framebuffer(const struct grid *grid)
{
   GLuint framebuffer;

   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   grid_attach(grid);
}

static void
create_texture(struct test *t, struct grid *grid)
{
   const GLenum internal = formats[grid->desc.format].internal;
   const GLenum format = formats[grid->desc.format].format;
   const GLenum type = formats[grid->desc.format].type;
   const GLsizei size = grid->size, layers = grid->desc.layers;

   glGenTextures(1, &grid->texture);

   if (grid->buffer) {
      glBindTexture(GL_TEXTURE_BUFFER, grid->texture);
      glTexBuffer(GL_TEXTURE_BUFFER, internal, grid->buffer);
   } else if (grid->desc.storage == STORAGE_MULTISAMPLE) {
      static const GLuint zeros[4];
      GLint limit;

      glGetIntegerv(GL_MAX_IMAGE_SAMPLES, &limit);
      if (layers > limit)
         test_stop(t, TEST_SKIP, "needs images with %d samples", layers);

      glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, grid->texture);
      glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, layers, internal, size, size, GL_TRUE);
      glClearTexImage(grid->texture, 0, format, type, zeros);
   } else if (layers > 1) {
      glBindTexture(GL_TEXTURE_2D_ARRAY, grid->texture);
      glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, internal, size, size, layers);
      glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, size, size, layers, format, type,
                      grid->expected);
      glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   } else {
      glBindTexture(GL_TEXTURE_2D, grid->texture);
      glTexStorage2D(GL_TEXTURE_2D, 1, internal, size, size);
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size, size, format, type, grid->expected);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   }
}

static void
make_resident(struct test *t, struct grid *grid)
{
   test_require(t, "GL_ARB_bindless_texture");

   PFNGLGETIMAGEHANDLEARBPROC get_handle =
      (PFNGLGETIMAGEHANDLEARBPROC)eglGetProcAddress("glGetImageHandleARB");
   PFNGLMAKEIMAGEHANDLERESIDENTARBPROC make_handle_resident =
      (PFNGLMAKEIMAGEHANDLERESIDENTARBPROC)eglGetProcAddress("glMakeImageHandleResidentARB");

   grid->handle =
      get_handle(grid->texture, 0, grid->desc.layers > 1, 0, formats[grid->desc.format].internal);
   make_handle_resident(grid->handle, GL_READ_WRITE);
}

struct grid *
grid_create(struct test *t, struct grid_desc desc)
{
   struct grid *grid = test_alloc(t, 1, sizeof(*grid));

   desc.layers = MAX2(desc.layers, 1);
   if (t->options->portable || t->options->buffers)
      desc.incoherent = false;
   if (t->options->buffers && desc.name) {
      desc.storage = STORAGE_BUFFER;
      if (desc.view_of && !desc.view_of->buffer)
         desc.view_of = NULL;
   }

   assert(t->num_grids < MAX_GRIDS);
   *grid = (struct grid){.desc = desc, .size = t->size, .binding = t->num_grids};
   t->grids[t->num_grids++] = grid;

   if (desc.view_of) {
      grid->texture = desc.view_of->texture;
      grid->buffer = desc.view_of->buffer;
      grid->expected = desc.view_of->expected + desc.view_layer * t->size * t->size;
   } else {
      grid->expected = test_alloc(t, grid_words(grid), sizeof(uint32_t));
      if (desc.storage == STORAGE_BUFFER || desc.storage == STORAGE_IMAGE_BUFFER)
         grid->buffer = create_buffer(grid_words(grid), grid->expected);
      if (desc.storage != STORAGE_BUFFER)
         create_texture(t, grid);
      if (desc.storage == STORAGE_BINDLESS)
         make_resident(t, grid);
   }

   grid_bind(grid);
   return grid;
}

struct grid *
grid_create_color(struct test *t, unsigned samples)
{
   return grid_create(t, (struct grid_desc){
                            .storage = samples > 1 ? STORAGE_MULTISAMPLE : STORAGE_IMAGE,
                            .format = FORMAT_R32F,
                            .layers = samples,
                         });
}

static void
bind_image(const struct grid *grid)
{
   glBindImageTexture(grid->binding, grid->texture, 0, !is_layer_view(grid), grid->desc.view_layer,
                      GL_READ_WRITE, formats[grid->desc.format].internal);
}

void
grid_bind(const struct grid *grid)
{
   if (grid->desc.storage == STORAGE_BUFFER)
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, grid->binding, grid->buffer);
   else if (grid->desc.name && !grid->handle)
      bind_image(grid);
}

void
grid_attach(const struct grid *grid)
{
   if (is_layer_view(grid)) {
      glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, grid->texture, 0,
                                grid->desc.view_layer);
   } else {
      const bool multisample = grid->desc.storage == STORAGE_MULTISAMPLE;

      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                             multisample ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, grid->texture,
                             0);
   }
}

void
grid_clear(struct test *t, struct grid *grid, uint32_t value)
{
   if (grid->buffer) {
      glClearNamedBufferData(grid->buffer, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
   } else {
      bind_scratch_framebuffer(grid);
      glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){value});
   }

   for (size_t i = 0; i < grid_words(grid); i++)
      grid->expected[i] = value;
}

/* For what the API cannot read: samples, and any texture on ES. */
static GLuint
copy_to_buffer(struct test *t, const struct grid *grid)
{
   const GLuint buffer = create_buffer(grid_words(grid), NULL);
   const char *header =
      test_format(t, "%s#define LAYERS %u\n#define ACCESS readonly\n%s", test_glsl_version(t),
                  grid->desc.layers, grid_declaration(t, grid, "source"));
   const GLuint shader = shader_compile(GL_COMPUTE_SHADER, header, read_grid_comp);
   const GLuint program = shader_link(&shader, 1);

   if (!program)
      test_stop(t, TEST_ERROR, "the read-back shader does not build");

   bind_image(grid);
   glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
   glUseProgram(program);
   glDispatchCompute(grid->size / 8, grid->size / 8, 1);
   glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
   return buffer;
}

const uint32_t *
grid_read(struct test *t, const struct grid *grid)
{
   const size_t words = grid_words(grid), area = (size_t)grid->size * grid->size;
   uint32_t *actual = test_alloc(t, words, sizeof(*actual));
   GLuint buffer = grid->buffer;

   if (!buffer && (grid->desc.storage == STORAGE_MULTISAMPLE || t->api == API_ES))
      buffer = copy_to_buffer(t, grid);

   if (!buffer) {
      glGetTextureImage(grid->texture, 0, formats[grid->desc.format].format,
                        formats[grid->desc.format].type, words * sizeof(*actual), actual);
      return actual;
   }

   glBindBuffer(GL_COPY_READ_BUFFER, buffer);
   const uint32_t *map =
      glMapBufferRange(GL_COPY_READ_BUFFER, 0, words * sizeof(*map), GL_MAP_READ_BIT);
   if (!map)
      test_stop(t, TEST_ERROR, "cannot map a buffer");

   for (size_t i = 0; i < words; i++)
      actual[i % grid->desc.layers * area + i / grid->desc.layers] = map[i];
   glUnmapBuffer(GL_COPY_READ_BUFFER);
   return actual;
}

void
grid_check(struct test *t, const struct grid *grid)
{
   if (!grid->desc.view_of && !grid->desc.unchecked) {
      test_compare(t, grid->desc.name ? grid->desc.name : "attachment", grid_read(t, grid),
                   grid->expected, grid->desc.layers);
   }
}
