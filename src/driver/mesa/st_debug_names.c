/* SPDX-License-Identifier: MIT */

/* ST_DEBUG=names. The marker is a list of records, each ending in a zero byte:
 *
 *    names call NUMBER
 *    KIND STAGE SLOT NUMBER TEXT
 *
 * docs/driver.md has the kinds.
 */

#include "st_debug_names.h"

#include "compiler/glsl_types.h"
#include "frontend/api.h"
#include "main/context.h"
#include "main/debug_output.h"
#include "main/formats.h"
#include "pipe/p_context.h"
#include "st_debug.h"
#include "util/u_dynarray.h"

static const struct {
   const char *kind;
   GLbitfield bit;
} barriers[] = {
   {"buffer", GL_SHADER_STORAGE_BARRIER_BIT},  {"image", GL_SHADER_IMAGE_ACCESS_BARRIER_BIT},
   {"texture", GL_TEXTURE_FETCH_BARRIER_BIT},  {"uniform", GL_UNIFORM_BARRIER_BIT},
   {"counter", GL_ATOMIC_COUNTER_BARRIER_BIT}, {"color", GL_FRAMEBUFFER_BARRIER_BIT},
};

/* Of all contexts, since they may share what they write. */
static unsigned calls, frames, calls_before_barrier[ARRAY_SIZE(barriers)];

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
add_texels(struct util_dynarray *records, const struct gl_context *ctx, bool image, unsigned unit)
{
   const struct gl_texture_object *texture = ctx->Texture.Unit[unit]._Current;
   const unsigned bytes = _mesa_get_format_bytes(image     ? ctx->ImageUnits[unit]._ActualFormat
                                                 : texture ? texture->_BufferObjectFormat
                                                           : MESA_FORMAT_R_UNORM8);

   add_record(records, "member - 0 0 %u 0 %u 0 ", bytes, bytes);
}

/* The blocks of an array have the members of the first. */
static void
add_members(struct util_dynarray *records, const struct gl_shader_program_data *data,
            const struct gl_uniform_block *block, bool storage)
{
   const struct gl_uniform_block *blocks =
      storage ? data->ShaderStorageBlocks : data->UniformBlocks;
   const size_t length = strcspn(text_of(&block->name), "[");

   for (unsigned i = 0; length && i < data->NumUniformStorage; i++) {
      const struct gl_uniform_storage *u = &data->UniformStorage[i];
      const char *name = text_of(&u->name);

      if (u->block_index < 0 || u->is_shader_storage != storage)
         continue;

      const char *owner = text_of(&blocks[u->block_index].name);
      if (strcspn(owner, "[") != length || strncmp(owner, block->name.string, length) != 0)
         continue;

      const unsigned bytes =
         glsl_type_is_matrix(u->type)
            ? u->matrix_stride * (u->row_major ? u->type->vector_elements : u->type->matrix_columns)
            : glsl_get_explicit_size(u->type, false);

      name += !strncmp(name, owner, length) && name[length] == '.' ? length + 1 : 0;
      add_record(records, "member - 0 %d %u %u %d %u .%s", u->offset, bytes,
                 storage && strchr(name, '[') ? u->top_level_array_stride : 0, u->array_stride,
                 u->array_elements, name);
   }
}

static void
add_opaque(struct util_dynarray *records, const struct gl_context *ctx, const char *stage,
           const struct gl_program *prog, const struct gl_uniform_storage *uniform)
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

      const unsigned unit = image ? prog->sh.ImageUnits[slot] : prog->SamplerUnits[slot];
      add_record(records, "%s %s %u %u %s%s", image ? "image" : "texture", stage, slot, unit,
                 text_of(&uniform->name), element);
      if (glsl_get_sampler_dim(uniform->type) == GLSL_SAMPLER_DIM_BUF)
         add_texels(records, ctx, image, unit);
   }
}

static void
add_program(struct util_dynarray *records, const struct gl_context *ctx,
            const struct gl_program *prog, const struct gl_shader_program *program)
{
   static const char *const stages[] = {"vertex",   "control",  "evaluation",
                                        "geometry", "fragment", "compute"};
   const char *stage = stages[prog->info.stage];
   const struct gl_shader_program_data *data = prog->sh.data;

   add_record(records, "program %s 0 %u %s", stage, program->Name,
              program->Label ? program->Label : "");

   for (unsigned i = 0; i < data->NumUniformStorage; i++)
      add_opaque(records, ctx, stage, prog, &data->UniformStorage[i]);

   for (unsigned i = 0; i < prog->sh.NumUniformBlocks; i++) {
      const struct gl_uniform_block *block = prog->sh.UniformBlocks[i];
      add_record(records, "uniform %s %u %u %s", stage, 1 + i, block->Binding,
                 text_of(&block->name));
      add_members(records, data, block, false);
   }

   for (unsigned i = 0; i < prog->info.num_ssbos; i++) {
      const struct gl_uniform_block *block = prog->sh.ShaderStorageBlocks[i];
      add_record(records, "buffer %s %u %u %s", stage, i, block->Binding, text_of(&block->name));
      add_members(records, data, block, true);
   }

   for (unsigned i = 0; i < data->NumAtomicBuffers; i++) {
      const struct gl_active_atomic_buffer *buffer = &data->AtomicBuffers[i];
      add_record(records, "counter %s %u %u %s", stage, prog->info.num_ssbos + buffer->Binding,
                 buffer->Binding, text_of(&data->UniformStorage[buffer->Uniforms[0]].name));

      for (unsigned n = 0; n < buffer->NumUniforms; n++) {
         const struct gl_uniform_storage *u = &data->UniformStorage[buffer->Uniforms[n]];
         add_record(records, "member - 0 %d 4 0 %d %u %s", u->offset, u->array_stride,
                    u->array_elements, text_of(&u->name));
      }
   }
}

void
st_debug_names(struct gl_context *ctx, bool compute)
{
   struct util_dynarray records = UTIL_DYNARRAY_INIT;

   if (!ctx->pipe->emit_string_marker)
      return;

   add_record(&records, "names call %u", p_atomic_inc_return(&calls));
   add_record(&records, "frame - 0 %u ", p_atomic_read(&frames) + 1);
   for (unsigned i = 0; i < ARRAY_SIZE(barriers); i++) {
      add_record(&records, "barrier - 0 %u %s", p_atomic_read(&calls_before_barrier[i]),
                 barriers[i].kind);
   }
   for (int i = 0; _mesa_get_debug_group(ctx, i); i++)
      add_record(&records, "group - 0 %d %s", i, _mesa_get_debug_group(ctx, i));

   for (unsigned stage = 0; stage <= MESA_SHADER_COMPUTE; stage++) {
      const struct gl_program *prog = ctx->_Shader->CurrentProgram[stage];
      const struct gl_shader_program *program = ctx->_Shader->ReferencedPrograms[stage];

      if (prog && program && compute == (stage == MESA_SHADER_COMPUTE))
         add_program(&records, ctx, prog, program);
   }

   ctx->pipe->emit_string_marker(ctx->pipe, records.data, records.size);
   util_dynarray_fini(&records);
}

void
st_debug_note_barrier(unsigned bits)
{
   for (unsigned i = 0; ST_DEBUG & DEBUG_NAMES && i < ARRAY_SIZE(barriers); i++) {
      if (bits & barriers[i].bit)
         p_atomic_set(&calls_before_barrier[i], p_atomic_read(&calls));
   }
}

void
st_debug_note_flush(struct gl_context *ctx, unsigned flags)
{
   static const char marker[] = "names frame";

   if (!(ST_DEBUG & (DEBUG_NAMES | DEBUG_FRAMES)) || !(flags & ST_FLUSH_END_OF_FRAME))
      return;

   p_atomic_inc(&frames);
   if (ctx->pipe->emit_string_marker)
      ctx->pipe->emit_string_marker(ctx->pipe, marker, sizeof(marker));
}
