/* SPDX-License-Identifier: MIT */

/* Ordered images whose memory a driver has compressed, or has only marked as cleared. */

#include "case_shaders.h"

#include "cases/groups/common_programs.h"
#include "cases/groups/tables.h"

#define MIN_SIZE 256 /* smaller textures get no DCC */

struct compressed_params {
   unsigned samples;
   bool rendered; /* in part, after the clear */
   bool sampled;  /* before the ordered draw, and after it */
   bool shared;
   bool atomics;
   bool depth; /* the shader also reads a depth texture that was just cleared */
};

struct subject {
   const struct compressed_params *params;
   struct grid *surface, *copy;
   float depth;
};

static void
ordered_twin(const struct invocation *in)
{
   const struct subject *s = in->data;
   const uint32_t value = noise(in, 0) + float_bits(s->depth);

   for (unsigned layer = 0; layer < s->surface->desc.layers; layer++)
      fold_into(cell(s->surface, in, layer), value);
}

static void
render_twin(const struct invocation *in)
{
   const struct subject *s = in->data;

   for (unsigned sample = 0; sample < s->surface->desc.layers; sample++) {
      if (in->coverage >> sample & 1)
         *cell(s->surface, in, sample) = noise(in, 0);
   }
}

static void
sampling_twin(const struct invocation *in)
{
   const struct subject *s = in->data;

   *cell(s->copy, in, 0) = *cell(s->surface, in, 0);
}

static void
sample(struct test *t, struct subject *s, struct range triangles)
{
   const struct program_desc desc = {copy_frag, .spelling = SPELLING_NONE, .twin = sampling_twin,
                                     .data = s};

   draw_set_target(t, (struct target){.color = s->copy});
   glBindTextureUnit(0, s->surface->texture);
   draw(t, program_create(t, desc), triangles);
}

/* A driver may change the texture's compression once it has seen it sampled, so this is done twice.
 */
static void
draw_with_cleared_depth(struct test *t, struct subject *s, const struct program *program,
                        struct range scene)
{
   GLuint texture, framebuffer;

   glCreateTextures(GL_TEXTURE_2D, 1, &texture);
   glTextureStorage2D(texture, 1, GL_DEPTH_COMPONENT32F, (GLsizei)t->size, (GLsizei)t->size);
   glCreateFramebuffers(1, &framebuffer);
   glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, texture, 0);
   glBindTextureUnit(0, texture);

   for (unsigned round = 0; round < 2; round++) {
      s->depth = round ? 1 : 0.375f;
      glClearNamedFramebufferfv(framebuffer, GL_DEPTH, 0, &s->depth);
      draw(t, program, range_part(scene, round, 2));
   }
}

static void
run_compressed(struct test *t, const void *data)
{
   const struct compressed_params *params = data;

   if (t->options->buffers)
      test_stop(t, TEST_SKIP, "needs images");

   /* The scene keeps its size, so that much of the surface is never drawn to. */
   const struct range mesh = scene_mesh(t, 4), scene = scene_workload(t);
   t->size = MAX2(t->size, MIN_SIZE);

   struct subject *s = test_alloc(t, 1, sizeof(*s));
   s->params = params;
   s->surface = grid_create(
      t, (struct grid_desc){"surface", params->samples ? STORAGE_MULTISAMPLE : STORAGE_IMAGE,
                            params->atomics ? FORMAT_R32UI : FORMAT_RGBA8, params->samples});
   s->copy = params->sampled ? grid_create(t, (struct grid_desc){.format = FORMAT_RGBA8}) : NULL;

   /* Binding it as an image may already undo its compression. */
   glBindImageTextures(s->surface->binding, 1, NULL);
   if (params->shared)
      test_export_texture(t, s->surface->texture);

   draw_set_target(t, (struct target){params->samples, s->surface});
   if (params->atomics)
      glClearBufferuiv(GL_COLOR, 0, (const GLuint[]){~0u, ~0u, ~0u, ~0u});
   else
      glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){1, 1, 1, 1});
   memset(s->surface->expected, 0xff,
          sizeof(uint32_t) * t->size * t->size * s->surface->desc.layers);

   if (params->rendered) {
      const struct program_desc desc = {fill_frag, .spelling = SPELLING_NONE, .twin = render_twin,
                                        .data = s};
      draw(t, program_create(t, desc), range_part(mesh, 0, 2));
   }
   if (params->sampled)
      sample(t, s, mesh);

   const struct program_desc ordered = {
      compressed_frag,
      .defines =
         test_format(t, "#define LAYERS %u\n#define WITH_ATOMICS %d\n#define WITH_DEPTH %d\n",
                     s->surface->desc.layers, params->atomics, params->depth),
      .twin = ordered_twin,
      .data = s,
   };
   glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
   draw_set_target(t, (struct target){0});
   grid_bind(s->surface);
   if (params->depth)
      draw_with_cleared_depth(t, s, program_create(t, ordered), scene);
   else
      draw(t, program_create(t, ordered), scene);

   if (params->sampled) {
      glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
      sample(t, s, range_part(mesh, 1, 2));
   }
}

#define CASE(name, ...)                                                                            \
   {                                                                                               \
      "compressed/" name, 0, run_compressed, &(const struct compressed_params)                     \
      {                                                                                            \
         __VA_ARGS__                                                                               \
      }                                                                                            \
   }

const struct test_case compressed_cases[] = {
   CASE("cleared", 0),
   CASE("rendered", .rendered = true),
   CASE("sampled", .rendered = true, .sampled = true),
   CASE("multisampled", .samples = 2, .rendered = true),
   CASE("shared", .rendered = true, .shared = true),
   CASE("atomics", .atomics = true),
   CASE("depth-texture", .depth = true),
   {0},
};
