/* SPDX-License-Identifier: MIT */

/* Primitive order through geometry shaders, tessellation and transform feedback. */

#include "case_shaders.h"

#include "cases/groups/common_programs.h"
#include "cases/groups/tables.h"

struct stage_params {
   unsigned invocations; /* of the geometry shader; 0 for tessellation instead */
   bool feedback;
};

static void
check_feedback(struct test *t, GLuint buffer, unsigned count)
{
   uint32_t *ids = test_alloc(t, count, sizeof(*ids));

   glGetNamedBufferSubData(buffer, 0, count * sizeof(*ids), ids);
   for (unsigned i = 0; i < count; i++) {
      if (ids[i] != (uint32_t)t->scene.vertices[i].id)
         test_stop(t, TEST_WRONG, "vertex %u of the feedback has id %u", i, ids[i]);
   }
}

static void
run_stages(struct test *t, const void *data)
{
   const struct stage_params *params = data;
   struct grid *surface = grid_create(t, (struct grid_desc){"surface"});
   const unsigned triangles = scene_workload(t).count & ~1u, vertices = 3 * triangles;
   struct program_desc desc = {fold_frag, .twin = fold_twin, .data = surface};
   GLuint buffer;

   desc.defines = test_format(t, "#define INVOCATIONS %u\n#define FEEDBACK %d\n",
                              params->invocations, params->feedback);
   desc.geometry = params->invocations ? stages_geom : NULL;
   desc.control = params->invocations ? NULL : stages_tesc;
   desc.evaluation = params->invocations ? NULL : stages_tese;
   const struct program *program = program_create(t, desc);

   draw_set_target(t, (struct target){0});
   if (params->feedback) {
      glCreateBuffers(1, &buffer);
      glNamedBufferData(buffer, vertices * sizeof(uint32_t), NULL, GL_STREAM_READ);
      glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
      glUseProgram(program->name);
      glBeginTransformFeedback(GL_TRIANGLES);
      scene_bind(&t->scene);
      glDrawArrays(GL_TRIANGLES_ADJACENCY, 0, (GLsizei)vertices);
      glEndTransformFeedback();
      check_feedback(t, buffer, vertices);
   } else {
      draw_vertices(t, program, desc.geometry ? GL_TRIANGLES_ADJACENCY : GL_PATCHES, 0, vertices);
   }

   for (unsigned i = 0; i < vertices; i += 3)
      replay_triangle(t, program, &t->scene.vertices[i]);
}

const struct test_case stage_cases[] = {
   {"stages/geometry", 0, run_stages, &(const struct stage_params){1}},
   {"stages/geometry-invocations", 0, run_stages, &(const struct stage_params){2}},
   {"stages/tessellation", 0, run_stages, &(const struct stage_params){0}},
   {"stages/feedback", 0, run_stages, &(const struct stage_params){1, true}},
   {0},
};
