/* SPDX-License-Identifier: MIT */

/* Ordinary draws under uncommon state. */

#include "scene.h"

static void
second_source_with_max(struct test *t)
{
   use_program(t, NULL,
               GLSL "layout(location = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b;"
                    "void main() { a = vec4(0.5); b = vec4(0.75); }");
   glEnable(GL_BLEND);
   glBlendFunc(GL_SRC1_ALPHA, GL_ONE);
   glBlendEquationSeparate(GL_FUNC_ADD, GL_MIN);
   fill();
   expect(t, GL_RED, 0.375f);
   expect(t, GL_ALPHA, 0.5f);
}

/* Only the colour is undefined. */
static void
second_source_missing(struct test *t)
{
   glEnable(GL_BLEND);
   glBlendFunc(GL_ONE, GL_SRC1_COLOR);
   glEnable(GL_DEPTH_TEST);
   fill();
   expect(t, GL_DEPTH_COMPONENT, 0.5f);
}

static GLuint
new_view(GLenum stored)
{
   GLuint texture, view;

   glCreateTextures(GL_TEXTURE_2D, 1, &texture);
   glTextureStorage2D(texture, 3, stored, 4 * SIZE, 4 * SIZE);
   glGenTextures(1, &view);
   glTextureView(view, GL_TEXTURE_2D, texture, GL_RGBA8, 2, 1, 0, 1);
   return view;
}

static void
view_blit(struct test *t)
{
   const GLuint view = attach(new_view(GL_RGBA8), 0);

   glColor3f(0.75f, 0, 0);
   fill();
   glBlitNamedFramebuffer(view, new_target(GL_RGBA8, 1, 0), 0, 0, SIZE, SIZE, 0, 0, SIZE, SIZE,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
   expect(t, GL_RED, 0.75f);
}

static void
view_upload(struct test *t)
{
   const GLuint view = new_view(GL_R32UI);

   attach(view, 0);
   glTextureSubImage2D(view, 0, 8, 8, 1, 1, GL_RGBA, GL_FLOAT, (float[]){0, 0.75f, 0, 1});
   expect(t, GL_GREEN, 0.75f);
}

static void
view_copy(struct test *t)
{
   const GLuint view = new_view(GL_RG16F);

   new_target(GL_RGBA16, 1, 0.75f);
   glCopyTextureSubImage2D(view, 0, 0, 0, 0, 0, SIZE, SIZE);
   attach(view, 0);
   expect(t, GL_GREEN, 0.75f);
}

static void
shared_exponent(struct test *t)
{
   attach(new_texture(GL_RGB9_E5, 1), 0);
   if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
      test_stop(t, TEST_WRONG, "RGB9_E5 is taken for color-renderable");
}

/* The driver draws the clear, and must first decompress the texture that is still bound. */
static void
clear_in_query(struct test *t)
{
   const GLuint depth = new_texture(GL_DEPTH32F_STENCIL8, 1);
   const GLuint source = new_texture(GL_DEPTH32F_STENCIL8, 1);
   GLuint query, samples;

   use_program(t, NULL,
               GLSL "uniform usampler2D s; void main() { gl_FragColor = texture(s, vec2(0)); }");
   glBindTextureUnit(0, depth);
   glTextureParameteri(depth, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   glTextureParameteri(depth, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   glTextureParameteri(depth, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
   fill();
   glFlush();
   glCopyImageSubData(source, GL_TEXTURE_2D, 0, 0, 0, 0, depth, GL_TEXTURE_2D, 0, 0, 0, 0, SIZE,
                      SIZE, 1);

   glGenQueries(1, &query);
   glBeginQuery(GL_SAMPLES_PASSED, query);
   glEnable(GL_SCISSOR_TEST);
   glScissor(1, 1, 4, 4);
   glClear(GL_COLOR_BUFFER_BIT);
   glEndQuery(GL_SAMPLES_PASSED);
   glGetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
   if (samples)
      test_stop(t, TEST_WRONG, "a clear counted %u samples", samples);
}

/* Each draw adds what it reads, which is an eighth until the call after it. */
static void
writes_after_end(struct test *t)
{
   const GLuint texture = new_texture(GL_R32F, 1), empty = new_texture(GL_R32F, 1);
   const GLuint zeros = new_buffer(1, 0), buffer = new_buffer(0, 0);
   const float eighth = 0.125f, zero = 0;

   new_target(GL_RGBA16F, 1, 0);
   use_program(t, NULL,
               GLSL "uniform sampler2D s; layout(binding = 0) buffer B { float f; };"
                    "void main() { gl_FragColor = vec4(min(f, texelFetch(s, ivec2(0), 0).x)); }");
   glBindTextureUnit(0, texture);
   glClearTexImage(empty, 0, GL_RED, GL_FLOAT, &zero);
   glEnable(GL_BLEND);
   glBlendFunc(GL_ONE, GL_ONE);

   for (unsigned call = 0; call < 6; call++) {
      glClearTexImage(texture, 0, GL_RED, GL_FLOAT, &eighth);
      glNamedBufferSubData(buffer, 0, 4, &eighth);
      fill();

      if (call == 0)
         glCopyImageSubData(empty, GL_TEXTURE_2D, 0, 0, 0, 0, texture, GL_TEXTURE_2D, 0, 0, 0, 0, 1,
                            1, 1);
      else if (call == 1)
         glClearTexImage(texture, 0, GL_RED, GL_FLOAT, &zero);
      else if (call == 2)
         glNamedBufferSubData(buffer, 0, 4, &zero);
      else if (call == 3)
         glCopyNamedBufferSubData(zeros, buffer, 0, 0, 4);
      else if (call == 4)
         glClearNamedBufferData(buffer, GL_R32F, GL_RED, GL_FLOAT, &zero);
      else
         *(float *)glMapNamedBuffer(buffer, GL_WRITE_ONLY) = 0;
      if (call == 5)
         glUnmapNamedBuffer(buffer);
      expect(t, GL_RED, eighth * (float)(call + 1));
   }
}

static void
logic_on_srgb(struct test *t)
{
   new_target(GL_SRGB8_ALPHA8, 1, 0);
   glEnable(GL_FRAMEBUFFER_SRGB);
   glEnable(GL_COLOR_LOGIC_OP);
   glLogicOp(GL_COPY_INVERTED);
   fill();
   expect(t, GL_RED, 1);
}

static void
smooth_alpha_test(struct test *t)
{
   glEnable(GL_POLYGON_SMOOTH);
   glEnable(GL_ALPHA_TEST);
   glAlphaFunc(GL_LESS, 0.875f);
   glRectf(-3, 1 / 16.0f, 9, 3);
   expect(t, GL_RED, 1);
}

static void
stipple_with_early_tests(struct test *t)
{
   use_program(t, NULL,
               GLSL "layout(early_fragment_tests) in; void main() { gl_FragColor = vec4(1); }");
   glPolygonStipple((GLubyte[128]){0});
   glEnable(GL_POLYGON_STIPPLE);
   glEnable(GL_DEPTH_TEST);
   fill();
   expect(t, GL_DEPTH_COMPONENT, 1);
}

#define EARLY GLSL "layout(early_fragment_tests) in;"
#define COUNTING EARLY "layout(binding = 0) buffer B { uint n; }; void main() { atomicAdd(n, 1);"

/* The last draw has no stipple, and passes where the first did not. */
static void
stipple_with_early_tests_and_stores(struct test *t)
{
   const GLuint counter = new_buffer(0, 0);

   use_program(t, NULL, COUNTING "gl_FragColor = vec4(0.5); }");
   stipple_left_halves();
   fill();
   fill();
   expect_word(t, counter, SIZE * SIZE / 2);
   expect_at(t, 8, 8, GL_DEPTH_COMPONENT, 0.5f);
   expect_at(t, 8, 8, GL_RED, 0.5f);
   expect_at(t, 12, 8, GL_DEPTH_COMPONENT, 1);
   expect_at(t, 12, 8, GL_RED, 0);

   glDisable(GL_POLYGON_STIPPLE);
   fill();
   expect_word(t, counter, SIZE * SIZE);
}

/* A discard undoes neither the depth nor the count. */
static void
stipple_with_early_tests_and_discard(struct test *t)
{
   const GLuint result = new_buffer(0, 0);
   GLuint query;

   use_program(t, NULL,
               EARLY "void main() { gl_FragColor = vec4(1); if (gl_Color.r > 0) discard; }");
   stipple_left_halves();
   glGenQueries(1, &query);
   glBeginQuery(GL_SAMPLES_PASSED, query);
   fill();
   glEndQuery(GL_SAMPLES_PASSED);
   glGetQueryBufferObjectuiv(query, result, GL_QUERY_RESULT, 0);
   expect_word(t, result, SIZE * SIZE / 2);
   expect_at(t, 8, 8, GL_DEPTH_COMPONENT, 0.5f);
   expect_at(t, 8, 8, GL_RED, 0);
   expect_at(t, 12, 8, GL_DEPTH_COMPONENT, 1);
}

static void
stipple_with_early_tests_and_coverage(struct test *t)
{
   new_target(GL_RGBA8, 4, 0);
   use_program(t, NULL, EARLY "void main() { gl_FragColor = vec4(1, 1, 1, 0); }");
   stipple_left_halves();
   glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
   fill();
   expect_at(t, 8, 8, GL_DEPTH_COMPONENT, 0.5f);
   expect_at(t, 8, 8, GL_RED, 0);
   expect_at(t, 12, 8, GL_DEPTH_COMPONENT, 1);
}

static void
stipple_with_early_tests_and_viewports(struct test *t)
{
   new_buffer(0, 0);
   use_program(
      t,
      GLSL EXTENSION(
         ARB_shader_viewport_layer_array) "void main() { gl_Position = gl_Vertex; gl_Position.z = -9; gl_ViewportIndex = 2; }",
      COUNTING "}");
   stipple_left_halves();
   glEnable(GL_DEPTH_CLAMP);
   glDepthRangeIndexed(2, 0.25, 1);
   fill();
   expect_at(t, 8, 8, GL_DEPTH_COMPONENT, 0.25f);
   expect_at(t, 12, 8, GL_DEPTH_COMPONENT, 1);
}

/* The corners of its square are no part of it. */
static void
round_point_with_early_tests(struct test *t)
{
   static const char *const shaders[] = {EARLY "void main() { gl_FragColor = vec4(1); }",
                                         COUNTING "gl_FragColor = vec4(1); }"};

   new_buffer(0, 0);
   glEnable(GL_DEPTH_TEST);
   glEnable(GL_POINT_SMOOTH);
   glPointSize(SIZE);
   for (unsigned i = 0; i < ARRAY_SIZE(shaders); i++) {
      new_target(GL_RGBA8, 1, 0);
      use_program(t, NULL, shaders[i]);
      glBegin(GL_POINTS);
      glVertex2f(0, 0);
      glEnd();
      expect_at(t, 8, 8, GL_DEPTH_COMPONENT, 0.5f);
      expect_at(t, 0, 0, GL_DEPTH_COMPONENT, 1);
   }
}

static void
stipple_with_lines(struct test *t)
{
   glPolygonStipple((GLubyte[128]){0});
   glEnable(GL_POLYGON_STIPPLE);
   for (unsigned i = 0; i < 4; i++) {
      new_target(GL_RGBA8, 1, 0);
      glPolygonMode(GL_FRONT, i & 1 ? GL_LINE : GL_FILL);
      glPolygonMode(GL_BACK, i & 2 ? GL_LINE : GL_FILL);
      glRectf(-3, 1 / 16.0f, 9, 3);
      glRectf(9, -1 / 16.0f, -3, 3);
      expect_at(t, 8, 8, GL_RED, i & 1 ? 1 : 0);
      expect_at(t, 8, 7, GL_RED, i & 2 ? 1 : 0);
   }
}

static void
sample_position(struct test *t)
{
   /* The program is bound before multisampling is disabled, and then after. */
   for (unsigned i = 0; i < 2; i++) {
      new_target(GL_RGBA8, 4, 0);
      glUseProgram(0);
      fill();
      use_program(t, NULL, GLSL "void main() { gl_FragColor = gl_SamplePosition.yyyy; }");
      fill();
      glDisable(GL_MULTISAMPLE);
      fill();
      expect(t, GL_RED, 0.5f);
   }
}

static void
alpha_to_coverage_and_one(struct test *t)
{
   new_target(GL_RGBA8, 4, 0.25f);
   glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
   glEnable(GL_SAMPLE_ALPHA_TO_ONE);
   glColor4f(1, 1, 1, 0);
   fill();
   expect(t, GL_RED, 0.25f);
}

static void
unbound_pipeline(struct test *t)
{
   const char *source = GLSL "void main() { gl_FragColor = vec4(0.5); }";
   const GLuint program = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &source);
   GLuint pipeline;

   glCreateProgramPipelines(1, &pipeline);
   glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, program);
   glBindProgramPipeline(pipeline);
   glUseProgram(program);
   glBindProgramPipeline(0);
   glUseProgram(0);
   fill();
   expect(t, GL_RED, 1);
}

/* Feedback takes the legacy path on GFX10, and the clear before and after it NGG. */
static void
clear_after_feedback(struct test *t)
{
   use_program(
      t, GLSL "layout(xfb_offset = 0) out float v; void main() { gl_Position = gl_Vertex; v = 1; }",
      GLSL "void main() { gl_FragColor = vec4(1); }");
   glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, new_buffer(0, 0));
   glClearColor(0.25f, 0, 0, 0);
   glClear(GL_COLOR_BUFFER_BIT);
   glBeginTransformFeedback(GL_TRIANGLES);
   fill();
   glEndTransformFeedback();
   glClear(GL_COLOR_BUFFER_BIT);
   expect_at(t, 2, 2, GL_RED, 0.25f);
}

const struct example state_scenes[] = {
   {"state/clear-after-feedback", clear_after_feedback},
   {"state/second-source-with-max", second_source_with_max},
   {"state/second-source-missing", second_source_missing},
   {"state/view-blit", view_blit},
   {"state/view-upload", view_upload},
   {"state/view-copy", view_copy},
   {"state/shared-exponent", shared_exponent},
   {"state/clear-in-query", clear_in_query},
   {"state/writes-after-end", writes_after_end},
   {"state/logic-on-srgb", logic_on_srgb},
   {"state/smooth-alpha-test", smooth_alpha_test},
   {"state/stipple-with-early-tests", stipple_with_early_tests},
   {"state/stipple-with-early-tests-and-stores", stipple_with_early_tests_and_stores},
   {"state/stipple-with-early-tests-and-discard", stipple_with_early_tests_and_discard},
   {"state/stipple-with-early-tests-and-coverage", stipple_with_early_tests_and_coverage},
   {"state/stipple-with-early-tests-and-viewports", stipple_with_early_tests_and_viewports},
   {"state/round-point-with-early-tests", round_point_with_early_tests},
   {"state/stipple-with-lines", stipple_with_lines},
   {"state/sample-position", sample_position},
   {"state/alpha-to-coverage-and-one", alpha_to_coverage_and_one},
   {"state/unbound-pipeline", unbound_pipeline},
   {0},
};
