/* SPDX-License-Identifier: MIT */

/* KHR_blend_equation_advanced, among the other fragment operations. */

#include <math.h>

#include "scene.h"

#define ADVANCED EXTENSION(KHR_blend_equation_advanced) "layout(blend_support_all_equations) out;"

/* Without fetch's option, blending is not coherent. */
static void
blend(void)
{
   eglGetProcAddress("glBlendBarrierKHR")();
   fill();
}

static void
start_multiplying(unsigned samples)
{
   new_target(GL_RGBA8, samples, 0.5f);
   glEnable(GL_BLEND);
   glBlendEquation(GL_MULTIPLY_KHR);
}

static void
multiply_by(struct test *t, float grey, float alpha)
{
   start_multiplying(1);
   use_program(t, NULL, GLSL ADVANCED "uniform vec4 u; out vec4 c; void main() { c = u; }");
   glUniform4f(0, grey, grey, grey, alpha);
}

static void
separate_equations(struct test *t)
{
   multiply_by(t, 0.75f, 1);
   blend();
   expect(t, GL_RED, 0.375f);
   glBlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
   blend();
   expect(t, GL_RED, 0.75f);
}

static void
other_buffer(struct test *t)
{
   multiply_by(t, 0.75f, 1);
   glBlendEquationSeparatei(1, GL_FUNC_SUBTRACT, GL_MAX);
   blend();
   expect(t, GL_RED, 0.375f);
}

static void
popped(struct test *t)
{
   multiply_by(t, 0.75f, 1);
   glPushAttrib(GL_COLOR_BUFFER_BIT);
   glBlendEquationi(0, GL_FUNC_ADD);
   glPopAttrib();
   blend();
   expect(t, GL_RED, 0.375f);
}

static void
old_glsl(struct test *t)
{
   start_multiplying(1);
   use_program(t, NULL,
               "#version 110\n" ADVANCED "void main() { gl_FragColor = vec4(0.75, 0, 0, 1); }");
   blend();
   expect(t, GL_RED, 0.375f);
}

static void
three_channels(struct test *t)
{
   start_multiplying(1);
   use_program(t, NULL, GLSL ADVANCED "out vec3 c; void main() { c = vec3(0.75); }");
   blend();
   expect(t, GL_RED, 0.375f);
}

static void
alpha_test(struct test *t)
{
   multiply_by(t, 0, 0.375f);
   glEnable(GL_ALPHA_TEST);
   glAlphaFunc(GL_GEQUAL, 0.5f);
   blend();
   expect(t, GL_RED, 0.5f);
}

static void
alpha_to_coverage(struct test *t)
{
   multiply_by(t, 0, 0);
   start_multiplying(4);
   glEnable(GL_DEPTH_TEST);
   glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
   blend();
   expect(t, GL_DEPTH_COMPONENT, 1);
}

static void
logic_operation(struct test *t)
{
   multiply_by(t, 0.75f, 1);
   glEnable(GL_COLOR_LOGIC_OP);
   blend();
   expect(t, GL_RED, 0.75f);
}

static void
clamped_source(struct test *t)
{
   multiply_by(t, 1.75f, 1);
   blend();
   expect(t, GL_RED, 0.5f);
}

static void
blend_smooth(struct test *t, GLenum what)
{
   multiply_by(t, 0.25f, 1);
   glClearColor(0.5f, 0.5f, 0.5f, 0.5f);
   glClear(GL_COLOR_BUFFER_BIT);
   eglGetProcAddress("glBlendBarrierKHR")();
   draw_smooth(what);
}

/* The coverage is the implementation's to choose, and the target's alpha shows it. */
static void
expect_smooth(struct test *t)
{
   const float alpha = value_at(8, 8, GL_ALPHA);

   expect(t, GL_ALPHA, fminf(fmaxf(alpha, 0.55f), 0.95f));
   expect(t, GL_RED, 1.25f - alpha);
}

static void
smooth_edge(struct test *t)
{
   blend_smooth(t, GL_POLYGON_SMOOTH);
   expect_smooth(t);
}

static void
smooth_point(struct test *t)
{
   blend_smooth(t, GL_POINT_SMOOTH);
   expect_smooth(t);
}

static void
stipple_with_early_tests(struct test *t)
{
   start_multiplying(1);
   use_program(t, NULL,
               GLSL ADVANCED
               "layout(early_fragment_tests) in; out vec4 c;"
               "void main() { c = vec4(0.75, 0, 0, 1); if (gl_Color.r < 0) discard; }");
   stipple_left_halves();
   blend();
   expect(t, GL_RED, 0.375f);
   expect_at(t, 12, 8, GL_DEPTH_COMPONENT, 1);
}

static void
viewport(struct test *t)
{
   start_multiplying(1);
   use_program(
      t,
      GLSL EXTENSION(
         ARB_shader_viewport_layer_array) "void main() { gl_Position = gl_Vertex; gl_ViewportIndex = 2; }",
      GLSL ADVANCED "out vec4 c; void main() { c = vec4(1); if (gl_FragCoord.y < 1) discard; }");
   glDepthRange(0, 0.125);
   glDepthRangeIndexed(2, 0.25, 1);
   glEnable(GL_DEPTH_TEST);
   blend();
   expect(t, GL_DEPTH_COMPONENT, 0.625f);
}

const struct example advanced_scenes[] = {
   {"advanced/separate-equations", separate_equations},
   {"advanced/other-buffer", other_buffer},
   {"advanced/popped", popped},
   {"advanced/old-glsl", old_glsl},
   {"advanced/three-channels", three_channels},
   {"advanced/alpha-test", alpha_test},
   {"advanced/alpha-to-coverage", alpha_to_coverage},
   {"advanced/logic-operation", logic_operation},
   {"advanced/clamped-source", clamped_source},
   {"advanced/smooth-edge", smooth_edge},
   {"advanced/smooth-point", smooth_point},
   {"advanced/stipple-with-early-tests", stipple_with_early_tests},
   {"advanced/viewport", viewport},
   {0},
};
