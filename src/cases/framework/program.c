/* SPDX-License-Identifier: MIT */

#include "cases/framework/program.h"

#include "case_shaders.h"

#include "gl/shader.h"

#define ARB "GL_ARB_fragment_shader_interlock"
#define NV "GL_NV_fragment_shader_interlock"
#define INTEL "GL_INTEL_fragment_shader_ordering"

static const struct {
   const char *interlock, *ordering;
   const char *begin, *end;
} spellings[] = {
   [SPELLING_ARB] = {ARB, NULL, "beginInvocationInterlockARB()", "endInvocationInterlockARB()"},
   [SPELLING_NV] = {NV, NULL, "beginInvocationInterlockNV()", "endInvocationInterlockNV()"},
   [SPELLING_INTEL] = {NULL, INTEL, "ORDER()", ""},
   [SPELLING_ARB_AND_INTEL] = {ARB, INTEL, "beginInvocationInterlockARB()",
                               "endInvocationInterlockARB()"},
   [SPELLING_NONE] = {NULL, NULL, "", ""},
};

static const char *const qualifiers[] = {
   [MODE_DEFAULT] = "",
   [MODE_PIXEL_ORDERED] = "layout(pixel_interlock_ordered) in;\n",
   [MODE_PIXEL_UNORDERED] = "layout(pixel_interlock_unordered) in;\n",
   [MODE_SAMPLE_ORDERED] = "layout(sample_interlock_ordered) in;\n",
   [MODE_SAMPLE_UNORDERED] = "layout(sample_interlock_unordered) in;\n",
};

static const char *
directive(struct test *t, const char *extension)
{
   if (!extension)
      return "";

   test_require(t, extension);
   return test_format(t, "#extension %s : require\n", extension);
}

/* Without its calls a shader keeps its directive and qualifier, where the driver knows them. */
static const char *
interlock_directive(struct test *t, const char *extension)
{
   if (extension && t->options->no_interlock && !egl_context_has_extension(extension))
      return "";
   return directive(t, extension);
}

static const char *
fragment_header(struct test *t, const struct program_desc *desc, bool main_object)
{
   const bool calls = !t->options->no_interlock, intel = spellings[desc->spelling].ordering;
   const char *interlock = interlock_directive(t, spellings[desc->spelling].interlock);
   const char *directives = test_format(t, "%s%s%s", interlock,
                                        interlock_directive(t, spellings[desc->spelling].ordering),
                                        directive(t, desc->extension));
   const char *grids = "";

   for (unsigned i = 0; main_object && i < t->num_grids; i++) {
      const struct grid *grid = t->grids[i];

      if (grid->desc.name)
         grids = test_format(t, "%s%s", grids, grid_declaration(t, grid, grid->desc.name));
      if (grid->handle)
         directives = test_format(t, "%s%s", directives, directive(t, "GL_ARB_bindless_texture"));
   }

   return test_format(
      t,
      "%s%sprecision highp float;\nprecision highp int;\n%s"
      "#define BEGIN() %s\n#define END() %s\n#define ORDER() %s\n#define INTEL %d\n"
      "#define NARROW %d\n#define MULTISAMPLE %d\n#define PER_SAMPLE %d\n#define MAIN_OBJECT %d\n"
      "#define PORTABLE %d\n%s%s%s",
      test_glsl_version(t), directives, *interlock && main_object ? qualifiers[desc->mode] : "",
      calls ? spellings[desc->spelling].begin : "", calls ? spellings[desc->spelling].end : "",
      calls && intel ? "beginFragmentShaderOrderingINTEL()" : "", intel, t->options->narrow,
      desc->multisample, desc->per_sample, main_object, t->options->portable,
      desc->defines ? desc->defines : "", prelude_glsl, grids);
}

static void
create_paint(struct test *t)
{
   uint32_t texels[PAINT_SIZE * PAINT_SIZE];

   glGenTextures(1, &t->paint);
   glActiveTexture(GL_TEXTURE1);
   glBindTexture(GL_TEXTURE_2D, t->paint);
   glTexStorage2D(GL_TEXTURE_2D, PAINT_LEVELS, GL_RGBA8, PAINT_SIZE, PAINT_SIZE);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

   for (unsigned level = 0; level < PAINT_LEVELS; level++) {
      const int size = PAINT_SIZE >> level;

      for (int i = 0; i < size * size; i++)
         texels[i] = paint(&(struct invocation){.x = i % size, .y = i / size}, level);
      glTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   }
   glActiveTexture(GL_TEXTURE0);
}

static void
set_handles(const struct test *t, GLuint name)
{
   for (unsigned i = 0; i < t->num_grids; i++) {
      const struct grid *grid = t->grids[i];

      if (grid->handle) {
         PFNGLPROGRAMUNIFORMHANDLEUI64ARBPROC set_handle =
            (PFNGLPROGRAMUNIFORMHANDLEUI64ARBPROC)eglGetProcAddress(
               "glProgramUniformHandleui64ARB");

         set_handle(name, glGetUniformLocation(name, grid->desc.name), grid->handle);
      }
   }
}

static void
build(struct test *t, struct program *program)
{
   const struct program_desc *desc = &program->desc;
   const char *vertex_header =
      test_format(t, "%s#define EXTENT %u.0\n%s", test_glsl_version(t), t->size * SUBPIXELS,
                  desc->geometry || desc->control ? "#define id vertex_id\n" : "");
   const struct {
      GLenum type;
      const char *source;
   } stages[] = {
      {GL_TESS_CONTROL_SHADER, desc->control},
      {GL_TESS_EVALUATION_SHADER, desc->evaluation},
      {GL_GEOMETRY_SHADER, desc->geometry},
   };
   GLuint shaders[3 + ARRAY_SIZE(stages)];
   unsigned count = 0;

   if (t->options->dump_shaders)
      printf("%s%s\n", program->header, desc->source);

   shaders[count++] = shader_compile(GL_VERTEX_SHADER, vertex_header, scene_vert);
   for (unsigned i = 0; i < ARRAY_SIZE(stages); i++) {
      if (stages[i].source) {
         const char *header = test_format(t, "%s%s", test_glsl_version(t), desc->defines);
         shaders[count++] = shader_compile(stages[i].type, header, stages[i].source);
      }
   }
   shaders[count++] = shader_compile(GL_FRAGMENT_SHADER, program->header, desc->source);
   if (desc->second_object) {
      shaders[count++] =
         shader_compile(GL_FRAGMENT_SHADER, fragment_header(t, desc, false), desc->second_object);
   }

   program->name = shader_link(shaders, count);
   if (!program->name)
      test_stop(t, TEST_ERROR, "a shader does not build");

   program_set(program, "u_rounds", SHADE_ROUNDS);
   set_handles(t, program->name);
   if (!t->paint && glGetUniformLocation(program->name, "u_paint") >= 0)
      create_paint(t);
}

const struct program *
program_create(struct test *t, struct program_desc desc)
{
   struct program *program = test_alloc(t, 1, sizeof(*program));

   if (t->options->portable || t->options->buffers) {
      if (spellings[desc.spelling].ordering && !egl_context_has_extension(INTEL))
         desc.spelling = SPELLING_ARB;
      if (desc.mode == MODE_DEFAULT)
         desc.mode = MODE_PIXEL_ORDERED;
   }

   /* NVIDIA's driver cannot link an interlock shader from two objects. */
   if (t->options->portable && desc.second_object) {
      desc.source = test_format(t, "%s%s", desc.source, desc.second_object);
      desc.second_object = NULL;
   }

   *program = (struct program){desc, 0, fragment_header(t, &desc, true), t->programs};
   for (const struct program *other = t->programs; other; other = other->next) {
      if (other->desc.source == desc.source && !strcmp(other->header, program->header))
         program->name = other->name;
   }
   if (!program->name)
      build(t, program);

   t->programs = program;
   return program;
}

void
program_set(const struct program *program, const char *uniform, uint32_t value)
{
   glProgramUniform1ui(program->name, glGetUniformLocation(program->name, uniform), value);
}
