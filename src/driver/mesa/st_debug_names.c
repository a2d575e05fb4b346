/* SPDX-License-Identifier: MIT */

/* ST_DEBUG=names. The marker is a list of records, each ending in a zero byte:
 *
 *    names call NUMBER
 *    KIND STAGE SLOT NUMBER TEXT
 *
 * A program has its number and its label, and a resource its binding and its variable.
 */

#include "st_debug_names.h"

#include "compiler/glsl_types.h"
#include "main/mtypes.h"
#include "pipe/p_context.h"
#include "util/u_dynarray.h"

static void PRINTFLIKE(2, 3) add_record(struct util_dynarray *records, const char *format, ...)
{
   va_list args;

   va_start(args, format);
   char *text = ralloc_vasprintf(NULL, format, args);
   va_end(args);

   if (text)
      util_dynarray_append_array(records, char, text, strlen(text) + 1);
   ralloc_free(text);
}

static const char *
text_of(const struct gl_resource_name *name)
{
   return name->string ? name->string : "";
}

static void
add_opaque(struct util_dynarray *records, const char *stage, const struct gl_program *prog,
           const struct gl_uniform_storage *uniform)
{
   const struct gl_opaque_uniform_index *opaque = &uniform->opaque[prog->info.stage];
   const bool image = glsl_type_is_image(uniform->type);

   if (!opaque->active || uniform->is_bindless || !(image || glsl_type_is_sampler(uniform->type)))
      return;

   for (unsigned i = 0; i < MAX2(uniform->array_elements, 1); i++) {
      const unsigned slot = opaque->index + i;
      char element[16] = "";

      if (slot >= (image ? ARRAY_SIZE(prog->sh.ImageUnits) : ARRAY_SIZE(prog->SamplerUnits)))
         break;
      if (uniform->array_elements)
         snprintf(element, sizeof(element), "[%u]", i);
      add_record(records, "%s %s %u %u %s%s", image ? "image" : "texture", stage, slot,
                 image ? prog->sh.ImageUnits[slot] : prog->SamplerUnits[slot],
                 text_of(&uniform->name), element);
   }
}

static void
add_program(struct util_dynarray *records, const struct gl_program *prog,
            const struct gl_shader_program *program)
{
   static const char *const stages[] = {"vertex",   "control",  "evaluation",
                                        "geometry", "fragment", "compute"};
   const char *stage = stages[prog->info.stage];
   const struct gl_shader_program_data *data = prog->sh.data;

   add_record(records, "program %s 0 %u %s", stage, program->Name,
              program->Label ? program->Label : "");

   for (unsigned i = 0; i < data->NumUniformStorage; i++)
      add_opaque(records, stage, prog, &data->UniformStorage[i]);

   for (unsigned i = 0; i < prog->sh.NumUniformBlocks; i++) {
      const struct gl_uniform_block *block = prog->sh.UniformBlocks[i];
      add_record(records, "uniform %s %u %u %s", stage, 1 + i, block->Binding,
                 text_of(&block->name));
   }

   for (unsigned i = 0; i < prog->info.num_ssbos; i++) {
      const struct gl_uniform_block *block = prog->sh.ShaderStorageBlocks[i];
      add_record(records, "buffer %s %u %u %s", stage, i, block->Binding, text_of(&block->name));
   }

   for (unsigned i = 0; i < data->NumAtomicBuffers; i++) {
      const struct gl_active_atomic_buffer *buffer = &data->AtomicBuffers[i];
      add_record(records, "counter %s %u %u %s", stage, prog->info.num_ssbos + buffer->Binding,
                 buffer->Binding, text_of(&data->UniformStorage[buffer->Uniforms[0]].name));
   }
}

void
st_debug_names(struct gl_context *ctx, bool compute)
{
   static unsigned calls;
   struct util_dynarray records = UTIL_DYNARRAY_INIT;

   if (!ctx->pipe->emit_string_marker)
      return;

   add_record(&records, "names call %u", p_atomic_inc_return(&calls));
   for (unsigned stage = 0; stage <= MESA_SHADER_COMPUTE; stage++) {
      const struct gl_program *prog = ctx->_Shader->CurrentProgram[stage];
      const struct gl_shader_program *program = ctx->_Shader->ReferencedPrograms[stage];

      if (prog && program && compute == (stage == MESA_SHADER_COMPUTE))
         add_program(&records, prog, program);
   }

   ctx->pipe->emit_string_marker(ctx->pipe, records.data, records.size);
   util_dynarray_fini(&records);
}
