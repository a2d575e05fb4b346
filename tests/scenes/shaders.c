/* SPDX-License-Identifier: MIT */

/* What the compilers must make of a shader, with a section or without. */

#include "scene.h"

#define WORDS "layout(binding = 0, std430) coherent buffer B { uint w[]; }; out vec4 c;"
#define PIXEL "int p = int(gl_FragCoord.x) + 16 * int(gl_FragCoord.y);"
#define BUFFER_IMAGE "layout(r32ui) coherent uniform uimageBuffer image;"
#define INTERLOCK GLSL EXTENSION(ARB_fragment_shader_interlock)
#define SECTION(code) "beginInvocationInterlockARB();" code "endInvocationInterlockARB();"

static void
expect_red(struct test *t, const char *fragment, float value)
{
   use_program(t, NULL, fragment);
   fill();
   expect(t, GL_RED, value);
}

static void
bind_as_image(GLuint buffer)
{
   GLuint texture;

   glCreateTextures(GL_TEXTURE_BUFFER, 1, &texture);
   glTextureBuffer(texture, GL_R32UI, buffer);
   glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
}

static void
dead_sample_id(struct test *t)
{
   const GLuint count = new_buffer(0, 0);

   new_target(GL_RGBA8, 4, 0);
   use_program(t, NULL,
               GLSL WORDS "void main() { if (false) c.x = gl_SampleID; atomicAdd(w[0], 1); }");
   fill();
   expect_word(t, count, 4 * SIZE * SIZE);
}

static void
demote_in_loop(struct test *t)
{
   expect_red(
      t,
      GLSL EXTENSION(
         EXT_demote_to_helper_invocation) "uniform int n = 4; out vec4 c; void main() { c = vec4(0);"
                                          "   for (int i = 1; i <= n; i++) { if (int(gl_FragCoord.y) % 2 == 1) demote;"
                                          "      c += dFdyFine(gl_FragCoord.y * i) / 16; } }",
      0.625f);
}

static void
discarded_index(struct test *t)
{
   new_buffer(0, 1);
   new_buffer(1, 3);
   use_program(t, NULL,
               GLSL
               "layout(binding = 0) buffer B { uint w; } b[2]; uniform int one = 1; out vec4 c;"
               "void main() { int i = int(gl_FragCoord.x) & one; if (i == 0) discard;"
               "   float v = b[i].w / 4.0; c = vec4(v + dFdx(v * gl_FragCoord.x) / 4096); }");
   fill();
   expect_at(t, 9, 8, GL_RED, 0.75f);
}

static void
quad_helper(struct test *t)
{
   glEnable(GL_SCISSOR_TEST);
   glScissor(8, 8, 1, 1);
   expect_red(
      t,
      GLSL EXTENSION(
         KHR_shader_subgroup_quad) "out vec4 c; void main() { c = vec4(subgroupQuadSwapVertical(gl_FragCoord.y) - 9); }",
      0.5f);
}

static void
color_beside_primitive_id(struct test *t)
{
   glColor3f(0.75f, 0, 0);
   expect_red(t, GLSL "void main() { gl_FragColor = gl_Color + gl_PrimitiveID; }", 0.75f);
}

static void
bit_test(struct test *t)
{
   const GLuint words = new_buffer(0, 1 << 21);

   use_program(t, NULL,
               GLSL WORDS "void main() {" PIXEL "if ((w[p + 256] & 1u << 21) != 0) w[p] = 5; }");
   fill();
   expect_word(t, words, 5);
}

static void
mediump_input(struct test *t)
{
   use_program(
      t,
      "#version 320 es\nin vec4 at; out mediump vec2 v; void main() { gl_Position = at; v = at.xy; }",
      "#version 320 es\nprecision mediump float; in vec2 v; out vec4 c;"
      "void main() { c = vec4(floor((v + 1.0) * 8.0) / 16.0, 0, 1); }");
   fill();

   /* The last pixel of a quad */
   expect_at(t, 11, 5, GL_RED, 11 / 16.0f);
   expect_at(t, 11, 5, GL_GREEN, 5 / 16.0f);
}

static void
buffer_as_image(struct test *t)
{
   bind_as_image(new_buffer(0, 0));
   expect_red(t,
              INTERLOCK WORDS BUFFER_IMAGE "void main() {" PIXEL SECTION(
                 "w[p] = 1; imageStore(image, p, uvec4(3)); c = vec4(w[p] / 4.0);") "}",
              0.75f);
}

/* It may hold any word of the buffer, or 0, but not the one that was dropped. */
static void
beyond_the_buffer(struct test *t)
{
   new_buffer(0, 0);
   expect_red(t,
              INTERLOCK WORDS "uniform int i = 9000, j = 9000; void main() {" PIXEL
                              "int a = p + i, b = p + j;" SECTION("w[a] += 1; c = vec4(w[b]);") "}",
              0);
}

/* The loop in the middle is uniform, and the others are not. */
static void
demote_between_loops(struct test *t)
{
   new_buffer(0, 2);
   use_program(
      t, NULL,
      GLSL EXTENSION(
         EXT_demote_to_helper_invocation) "layout(binding = 0) buffer B { uint n[]; };"
                                          "void main() {"
                                          "   uint x = uint(gl_FragCoord.x), sum = 0u;"
                                          "   for (uint i = 0u; i < x; i++) sum += n[i];"
                                          "   for (uint i = 0u; i < n[0]; i++) if (n[i + x] + x == 10u) demote;"
                                          "   for (uint i = 0u; i < x; i++) sum += n[i + sum % 4u];"
                                          "   gl_FragColor = vec4(sum); }");
   fill();
   expect(t, GL_RED, 0);
   expect_at(t, 9, 8, GL_RED, 1);
}

/* The hardware may leave the centroid to be copied from the centre. */
static void
centroid_beside_dead_center(struct test *t)
{
   new_target(GL_RGBA8, 4, 0);
   use_program(t,
               GLSL "centroid out float v; out float w;"
                    "void main() { gl_Position = gl_Vertex; v = gl_Vertex.x; w = gl_Vertex.y; }",
               GLSL "centroid in float v; in float w;"
                    "void main() { gl_FragData[0] = vec4(v); gl_FragData[1] = vec4(w); }");
   fill();
   expect_at(t, 12, 8, GL_RED, 4.5f / 8);

   /* Then neither is left. */
   glColorMask(false, false, false, false);
   glEnable(GL_DEPTH_TEST);
   fill();
   expect(t, GL_DEPTH_COMPONENT, 0.5f);
}

const struct example shader_scenes[] = {
   {"shader/centroid-beside-dead-center", centroid_beside_dead_center},
   {"shader/demote-between-loops", demote_between_loops},
   {"shader/dead-sample-id", dead_sample_id},
   {"shader/demote-in-loop", demote_in_loop},
   {"shader/discarded-index", discarded_index},
   {"shader/quad-helper", quad_helper},
   {"shader/color-beside-primitive-id", color_beside_primitive_id},
   {"shader/bit-test", bit_test},
   {"shader/mediump-input", mediump_input},
   {"section/buffer-as-image", buffer_as_image},
   {"section/beyond-the-buffer", beyond_the_buffer},
   {0},
};
