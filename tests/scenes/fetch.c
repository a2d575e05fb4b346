/* SPDX-License-Identifier: MIT */

/* Framebuffer fetch, under state that the cases of src/cases/fetch have no reference for. */

#include <math.h>

#include "cases/framework/draw.h"
#include "gl/shader.h"
#include "scene.h"

#define FETCH GLSL EXTENSION(EXT_shader_framebuffer_fetch) "inout vec4 c;"

static void
all_inputs(struct test *t)
{
   use_program(
      t,
      GLSL EXTENSION(
         ARB_shader_viewport_layer_array) "out vec4 v[32]; uniform vec4 u[32]; void main() { gl_Position = gl_Vertex;"
                                          "   gl_ViewportIndex = 2; for (int i = 0; i < 32; i++) v[i] = cos(gl_Vertex + u[i]); }",
      FETCH "in vec4 v[32]; void main() { for (int i = 0; i < 32; i++) c += v[i] * v[i];"
            "   if (c.g < 0) discard; }");
   glDepthRange(0, 0.125);
   glDepthRangeIndexed(2, 0.25, 1);
   glEnable(GL_DEPTH_TEST);
   fill();
   expect(t, GL_DEPTH_COMPONENT, 0.625f);
}

static void
viewport_from_geometry(struct test *t)
{
   const GLuint shaders[] = {
      shader_compile(GL_VERTEX_SHADER, GLSL, "void main() { gl_Position = gl_Vertex; }"),
      shader_compile(
         GL_GEOMETRY_SHADER, GLSL,
         "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;"
         "void main() { for (int i = 0; i < 3; i++) {"
         "   gl_Position = gl_in[i].gl_Position; gl_ViewportIndex = 2; EmitVertex(); } }"),
      shader_compile(GL_FRAGMENT_SHADER, FETCH "\n",
                     "void main() { c += 0.25; gl_FragDepth = 0; }"),
   };

   glUseProgram(shader_link(shaders, ARRAY_SIZE(shaders)));
   glEnable(GL_DEPTH_TEST);
   glEnable(GL_DEPTH_CLAMP);
   glDepthRange(0.75, 1);
   fill();
   expect(t, GL_DEPTH_COMPONENT, 0.75f);
   glDepthRangeIndexed(2, 0.25, 1);
   fill();
   expect(t, GL_DEPTH_COMPONENT, 0.25f);
}

static void
colors(struct test *t)
{
   new_target(GL_RGBA8, 1, 0.5f);
   use_program(t, NULL, FETCH "void main() { c += gl_Color + gl_SecondaryColor; }");
   glColor3f(0.25f, 0, 0);
   glSecondaryColor3f(0.125f, 0, 0);
   fill();
   expect(t, GL_RED, 0.875f);
}

static void
centroid(struct test *t)
{
   use_program(
      t,
      GLSL "centroid out float v; void main() { gl_Position = gl_Vertex; v = 0.25 + gl_Vertex.z; }",
      GLSL EXTENSION(
         KHR_blend_equation_advanced) "centroid in float v;"
                                      "layout(blend_support_screen) out; out vec4 c; void main() { c = vec4(v, v, v, 1); }");
   glEnable(GL_BLEND);
   glBlendEquation(GL_SCREEN_KHR);
   for (unsigned samples = 1; samples <= 4; samples *= 4) {
      new_target(GL_RGBA8, samples, 0);
      fill();
      fill();
      expect(t, GL_RED, 0.4375f);
   }
}

static void
intensity(struct test *t)
{
   new_target(GL_INTENSITY8, 1, 0.25f);
   use_program(t, NULL, FETCH "void main() { c = vec4(3 * c.r); }");
   glEnable(GL_BLEND);
   glBlendFunc(GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA);
   fill();
   expect(t, GL_RED, 0.75f);
}

static void
multisampling_disabled(struct test *t)
{
   new_target(GL_RGBA8, 4, 0);
   glEnable(GL_SAMPLE_MASK);
   glSampleMaski(0, 0xa);
   fill();
   glDisable(GL_SAMPLE_MASK);

   glDisable(GL_MULTISAMPLE);
   use_program(t, NULL, FETCH "void main() { c = c * 0.5 + 0.125; }");
   fill();
   expect(t, GL_RED, 0.375f);
}

/* The first draw decompresses, which must leave the rate of sample shading as it was. */
static void
sample_mask_in(struct test *t)
{
   new_target(GL_RGBA8, 4, 0);
   use_program(t, NULL, FETCH "void main() { c += bitCount(gl_SampleMaskIn[0]) / 4.0; }");
   glEnable(GL_SAMPLE_SHADING);
   glMinSampleShading(1);
   fill();
   expect(t, GL_RED, 0.25f);
}

static void
shared_depth(struct test *t)
{
   const GLuint color = new_texture(GL_RGBA8, 1), depth = new_texture(GL_DEPTH_COMPONENT32F, 1);

   attach(color, depth);
   glEnable(GL_DEPTH_TEST);
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

   draw_switch_context(t, 1);
   attach(color, depth);
   glEnable(GL_DEPTH_TEST);
   use_program(t, NULL, FETCH "void main() { c += 0.25; gl_FragDepth = 0.75; }");
   fill();

   draw_switch_context(t, 0);
   glBindTextures(0, 2, (GLuint[]){color, depth});
   fill();
   expect(t, GL_DEPTH_COMPONENT, 0.5f);
}

/* It cannot lose its compression. */
static void
exported(struct test *t)
{
   const GLuint color = new_texture(GL_RGBA8, 1);

   attach(color, 0);
   test_export_texture(t, color);
   glColor3f(0.25f, 0, 0);
   fill();
   use_program(t, NULL, FETCH "void main() { c += 0.5; }");
   fill();
   expect(t, GL_RED, 0.75f);
}

/* Another process may compress it from then on. */
static void
exported_later(struct test *t)
{
   const GLuint color = new_texture(GL_RGBA8, 1);

   attach(color, 0);
   use_program(t, NULL, FETCH "void main() { c = c * 1e-9 + 0.125; }");
   fill();
   test_export_texture(t, color);
   glUseProgram(0);
   glColor3f(0.25f, 0, 0);
   fill();
   use_program(t, NULL, FETCH "void main() { c += 0.5; }");
   fill();
   expect(t, GL_RED, 0.75f);
}

#define LAST GLSL EXTENSION(ARM_shader_framebuffer_fetch_depth_stencil) "out vec4 c;"

/* Neither test is on, and writing the depth does not change what is read. */
static void
last_depth_and_stencil(struct test *t)
{
   static const GLenum formats[] = {GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8};

   use_program(t, NULL,
               LAST "void main() { gl_FragDepth = 0;"
                    "   c = vec4(gl_LastFragDepthARM, gl_LastFragStencilARM / 255.0, 0, 0); }");
   for (unsigned i = 0; i < ARRAY_SIZE(formats); i++) {
      attach(new_texture(GL_RGBA8, 1), 0);
      glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, new_texture(formats[i], 1),
                           0);
      glClearBufferfi(GL_DEPTH_STENCIL, 0, 0.625f, 204);
      fill();
      expect(t, GL_RED, 0.625f);
      expect(t, GL_GREEN, 0.8f);
   }
}

static void
stencil_alone(struct test *t)
{
   attach(new_texture(GL_RGBA8, 1), 0);
   glFramebufferTexture(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, new_texture(GL_STENCIL_INDEX8, 1),
                        0);
   glClearBufferiv(GL_STENCIL, 0, (GLint[]){2});
   glEnable(GL_STENCIL_TEST);
   glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
   use_program(t, NULL, LAST "void main() { c = vec4(gl_LastFragStencilARM / 8.0); }");
   fill();
   fill();
   expect(t, GL_RED, 0.375f);
}

/* The depth block takes over from a shader that tested depth itself. */
static void
both_ways_to_test(struct test *t)
{
   glEnable(GL_DEPTH_TEST);
   use_program(t, NULL, FETCH "void main() { c += 0.25; gl_FragDepth = 0.375; }");
   fill();
   use_program(t, NULL, FETCH "layout(early_fragment_tests) in; void main() { c += 0.5; }");
   fill();
   for (int i = 0; i < SIZE; i++)
      expect_at(t, i, i, GL_RED, 0.25f);
}

static void
unwritten(struct test *t)
{
   new_target(GL_RGBA8, 1, 0.375f);
   use_program(t, NULL, FETCH "void main() {}");
   glEnable(GL_BLEND);
   glBlendFunc(GL_ONE, GL_ONE);
   fill();
   expect(t, GL_RED, 0.75f);
}

/* On white. The coverage is that of a shader which does not fetch. */
static void
expect_smoothed(struct test *t, GLenum what, const char *source, float red)
{
   static const char vertex[] =
      GLSL "centroid out float v; void main() { gl_Position = gl_Vertex; v = 0.25 + gl_Vertex.z; }";

   new_target(GL_RGBA8, 1, 1);
   use_program(t, vertex,
               GLSL "centroid in float v; out vec4 c; void main() { c = vec4(v, 0, 0, 1); }");
   draw_smooth(what);
   expect(t, GL_RED, 0.25f);

   const float alpha = value_at(8, 8, GL_ALPHA);

   expect(t, GL_ALPHA, fminf(fmaxf(alpha, 0.05f), 0.95f));
   new_target(GL_RGBA8, 1, 1);
   use_program(t, vertex, source);
   draw_smooth(what);
   expect(t, GL_RED, red);
   expect(t, GL_ALPHA, alpha);
}

static void
smooth_unchanged(struct test *t)
{
   expect_smoothed(t, GL_POLYGON_SMOOTH, FETCH "void main() {}", 1);
   expect_smoothed(t, GL_POINT_SMOOTH, FETCH "void main() {}", 1);
}

static void
smooth_sample_mask(struct test *t)
{
   expect_smoothed(t, GL_POLYGON_SMOOTH, FETCH "void main() { c.r *= gl_SampleMaskIn[0] / 4.0; }",
                   0.25f);
}

static void
smooth_centroid(struct test *t)
{
   expect_smoothed(t, GL_POINT_SMOOTH, FETCH "centroid in float v; void main() { c.r *= v; }",
                   0.25f);
}

const struct example fetch_scenes[] = {
   {"fetch/all-inputs", all_inputs},
   {"fetch/centroid", centroid},
   {"fetch/colors", colors},
   {"fetch/intensity", intensity},
   {"fetch/multisampling-disabled", multisampling_disabled},
   {"fetch/sample-mask-in", sample_mask_in},
   {"fetch/shared-depth", shared_depth},
   {"fetch/both-ways-to-test", both_ways_to_test},
   {"fetch/exported", exported},
   {"fetch/exported-later", exported_later},
   {"fetch/last-depth-and-stencil", last_depth_and_stencil},
   {"fetch/smooth-centroid", smooth_centroid},
   {"fetch/smooth-sample-mask", smooth_sample_mask},
   {"fetch/smooth-unchanged", smooth_unchanged},
   {"fetch/stencil-alone", stencil_alone},
   {"fetch/unwritten", unwritten},
   {"fetch/viewport-from-geometry", viewport_from_geometry},
   {0},
};
