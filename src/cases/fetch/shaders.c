/* SPDX-License-Identifier: MIT */

#include "cases/fetch/shaders.h"

#include "case_shaders.h"

#include "cases/serial/surfaces.h"
#include "gl/shader.h"

struct text {
   const char *declarations, *take, *give;
};

static const char *
require_if(struct test *t, bool needed, const char *extension)
{
   if (!needed)
      return "";

   test_require(t, extension);
   return test_format(t, "#extension %s : require\n", extension);
}

static const char *
new_color(struct test *t, const struct setup *setup, enum fetch_source source, unsigned i,
          const char *steps)
{
   static const char *const exact[] = {
      [KIND_UNORM] = "vec4(give(steps)) / vec4(steps)",
      [KIND_SNORM] = "vec4(give_signed(steps)) / vec4(steps)",
      [KIND_FLOAT] = "vec4(give(steps)) / vec4(steps)",
      [KIND_UINT] = "give(steps)",
      [KIND_SINT] = "give_signed(steps)",
   };
   const struct color_format *format = format_named(setup->formats[i]);
   const char *premultiplied = "vec4(paint(0u).rgb, 1) * paint(0u).a";
   const char *value = test_format(t, "mixed(old%u, %uu)", i, i);

   if (setup->state.advanced && source == SOURCE_COPY)
      value = test_format(t, "blend(%u, %s, old0)", setup->state.advanced, premultiplied);
   else if (setup->state.advanced)
      value = premultiplied;
   else if (surfaces_are_exact(setup, format))
      value = exact[format->kind];
   return test_format(t, "{ uvec4 steps = %s; color%u = %s; }", steps, i, value);
}

static void
add_target(struct test *t, const struct setup *setup, enum fetch_source source, unsigned i,
           struct text *text)
{
   const struct color_format *format = format_named(setup->formats[i]);
   const char *prefix = format_prefix(format);
   const bool reads = !(setup->flags & WITH_NO_COLOR_IN);
   const bool fetches = reads && source == SOURCE_FETCH && !setup->state.advanced;
   const char *steps = test_format(t, "uvec4(%uu, %uu, %uu, %uu)", format->steps[0],
                                   format->steps[1], format->steps[2], format->steps[3]);
   const char *old = fetches ? test_format(t, "color%u", i)
                     : reads && source == SOURCE_COPY
                        ? test_format(t, "texelFetch(copy%u, at, SAMPLE)", i)
                        : test_format(t, "%svec4(0)", prefix);

   text->declarations = test_format(
      t,
      "%slayout(location = %u%s) %s %svec4 color%u;\nlayout(binding = %u) uniform highp %s copy%u;\n",
      text->declarations, i, fetches && setup->flags & WITH_NON_COHERENT ? ", noncoherent" : "",
      fetches ? "inout" : "out", prefix, i, COPY_UNIT + i, surfaces_sampler_type(t, setup, prefix),
      i);

   text->take = test_format(t, "%s %svec4 old%u = %s;", text->take, prefix, i, old);
   if (*prefix) {
      text->take = test_format(t, "%s take(uvec4(old%u));", text->take, i);
   } else if (surfaces_are_exact(setup, format)) {
      text->take =
         test_format(t, "%s take(uvec4(ivec4(round(old%u * vec4(%s)))));", text->take, i, steps);
   }
   text->give = test_format(t, "%s %s", text->give, new_color(t, setup, source, i, steps));
}

static const char *
last_values(struct test *t, const struct setup *setup, enum fetch_source source)
{
   if (source != SOURCE_COPY)
      return "#define LAST_DEPTH gl_LastFragDepthARM\n#define LAST_STENCIL gl_LastFragStencilARM\n";

   return test_format(t,
                      "layout(binding = %u) uniform highp %s depth_copy;\n"
                      "layout(binding = %u) uniform highp %s stencil_copy;\n"
                      "#define LAST_DEPTH texelFetch(depth_copy, at, SAMPLE).x\n"
                      "#define LAST_STENCIL texelFetch(stencil_copy, at, SAMPLE).x\n",
                      DEPTH_COPY_UNIT, surfaces_sampler_type(t, setup, ""), DEPTH_COPY_UNIT + 1,
                      surfaces_sampler_type(t, setup, "u"));
}

static const char *
directives(struct test *t, const struct setup *setup, enum fetch_source source)
{
   const bool tested = source == SOURCE_FETCH;
   const char *fetch = setup->state.advanced ? "GL_KHR_blend_equation_advanced"
                       : setup->flags & WITH_NON_COHERENT
                          ? "GL_EXT_shader_framebuffer_fetch_non_coherent"
                          : "GL_EXT_shader_framebuffer_fetch";

   if (setup->state.advanced)
      test_require(t, "GL_KHR_blend_equation_advanced_coherent");

   return test_format(
      t, "%s%s%s%s%sprecision highp float;\nprecision highp int;\n%s",
      require_if(t, tested && !(setup->flags & WITH_NO_COLOR_IN), fetch),
      require_if(t, tested && setup->flags & (WITH_DEPTH_IN | WITH_STENCIL_IN),
                 "GL_ARM_shader_framebuffer_fetch_depth_stencil"),
      require_if(t, tested && setup->flags & WITH_INTERLOCK, "GL_ARB_fragment_shader_interlock"),
      require_if(t, setup->flags & WITH_STENCIL_OUT, "GL_ARB_shader_stencil_export"),
      require_if(t, setup->flags & WITH_DUAL && t->api == API_ES, "GL_EXT_blend_func_extended"),
      !setup->state.advanced ? ""
      : tested               ? "layout(blend_support_all_equations) out;\n"
                             : equations_glsl);
}

GLuint
fetch_program(struct test *t, const struct setup *setup, enum fetch_source source)
{
   /* In the order of enum setup_flag. */
   static const char *const flags[] = {
      "DISCARD",         "DEPTH_OUT", "STENCIL_OUT", "MASK_OUT",
      "EARLY_TESTS",     "ATOMIC",    "INTERLOCK",   "DUAL",
      "NON_COHERENT",    "GL_COLOR",  "VIEWPORTS",   "ALPHA_TO_COVERAGE",
      "MULTISAMPLE_OFF", "DEPTH_IN",  "STENCIL_IN",
   };
   const unsigned set = setup->flags & (source == SOURCE_NONE ? WITH_DUAL | WITH_VIEWPORTS : ~0u);
   const char *common =
      test_format(t, "%s#define SIZE %u\n#define SAMPLES %u\n#define LAYERS %u\n",
                  t->api == API_ES ? "#version 320 es\n" : test_glsl_version(t), t->size,
                  MAX2(setup->samples, 1), setup->place == PLACE_LAYERED ? 2 : 1);

   for (unsigned i = 0; i < ARRAY_SIZE(flags); i++)
      common = test_format(t, "%s#define WITH_%s %u\n", common, flags[i], set >> i & 1);

   const char *header = test_format(t, "%s%s", common, directives(t, setup, source));
   struct text text = {last_values(t, setup, source), "", ""};

   for (unsigned i = 0; i < MAX_TARGETS && setup->formats[i]; i++)
      add_target(t, setup, source, i, &text);

   header = test_format(t,
                        "%s%s#define TAKE_TARGETS %s\n#define GIVE_TARGETS %s\n#define SAMPLE %s\n"
                        "#define BEGIN() %s\n#define END() %s\n",
                        header, text.declarations, text.take, text.give,
                        setup->samples > 1 ? "gl_SampleID" : "0",
                        source == SOURCE_FETCH ? "beginInvocationInterlockARB()" : "",
                        source == SOURCE_FETCH ? "endInvocationInterlockARB()" : "");
   if (t->options->dump_shaders)
      printf("%s%s\n", header, fetch_frag);

   const char *vertex_header =
      test_format(t, "%s%s", common,
                  require_if(t, setup->place == PLACE_LAYERED || setup->flags & WITH_VIEWPORTS,
                             "GL_ARB_shader_viewport_layer_array"));
   const GLuint program =
      shader_link((GLuint[]){shader_compile(GL_VERTEX_SHADER, vertex_header, fetch_vert),
                             shader_compile(GL_FRAGMENT_SHADER, header, fetch_frag)},
                  2);

   if (!program)
      test_stop(t, TEST_ERROR, "a shader does not build");
   return program;
}

GLuint
fetch_ordinary_program(struct test *t, const struct setup *setup)
{
   return setup->flags & (THEN_DRAW | THEN_SHARE | WITH_DEPTH_PASS)
             ? fetch_program(t, setup, SOURCE_NONE)
             : 0;
}
