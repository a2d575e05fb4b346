/* SPDX-License-Identifier: MIT */

/* Carries places from the mentions of resources to their accesses, and through inlining. */

#include "glsl_lines.h"

#include "main/shader_types.h"
#include "nir_builder.h"
#include "util/u_debug.h"
#include "util/u_dynarray.h"

DEBUG_GET_ONCE_BOOL_OPTION(lines, "MESA_GLSL_LINES", false)

bool
gl_nir_wants_lines(const struct gl_shader *shader, const nir_shader_compiler_options *options)
{
   if (!shader->Source)
      return false;

   return debug_get_option_lines() ||
          (shader->Stage == MESA_SHADER_FRAGMENT && options && options->lower_interlock &&
           (strstr(shader->Source, "beginInvocationInterlock") ||
            strstr(shader->Source, "beginFragmentShaderOrdering")));
}

static char *
place_of(nir_instr *instr)
{
   return instr->has_debug_info ? nir_instr_get_debug_info(instr)->filename : NULL;
}

static void
set_place(nir_instr *instr, char *place)
{
   nir_instr_debug_info *info = nir_instr_get_debug_info(instr);

   info->filename = place;
   info->line = place ? strtoul(strchr(place, '\t'), NULL, 10) : 0;
}

void
gl_nir_set_place(nir_shader *nir, nir_instr *instr, const char *place)
{
   if (nir->has_debug_info)
      set_place(instr, ralloc_strdup(nir, place));
}

void
gl_nir_append_line(char **text, nir_instr *instr)
{
   if (place_of(instr)) {
      const char *source = strchr(place_of(instr), '\n') + 1;

      ralloc_asprintf_append(text, " (%.*s:%u)", (int)strcspn(source, "\t"), source,
                             nir_instr_get_debug_info(instr)->line);
   }
}

/* Stops at the first source that leads to a mention. */
static bool
find_mention(nir_src *src, void *data)
{
   nir_intrinsic_instr *intr = nir_src_as_intrinsic(*src);
   nir_deref_instr *deref = nir_src_as_deref(*src);
   char **place = data;

   if (intr && intr->intrinsic == nir_intrinsic_deref_texture_src)
      deref = nir_src_as_deref(intr->src[0]);
   while (deref && nir_deref_instr_parent(deref))
      deref = nir_deref_instr_parent(deref);

   *place = deref ? place_of(&deref->instr) : NULL;
   return !*place;
}

static void
copy_by_vectors(nir_builder *b, nir_intrinsic_instr *copy, nir_deref_instr *to,
                nir_deref_instr *from)
{
   if (glsl_type_is_vector_or_scalar(to->type)) {
      nir_store_deref_with_access(
         b, to, nir_load_deref_with_access(b, from, nir_intrinsic_src_access(copy)), ~0,
         nir_intrinsic_dst_access(copy));
      return;
   }

   for (unsigned i = 0; i < glsl_get_length(to->type); i++) {
      if (glsl_type_is_struct_or_ifc(to->type))
         copy_by_vectors(b, copy, nir_build_deref_struct(b, to, i),
                         nir_build_deref_struct(b, from, i));
      else
         copy_by_vectors(b, copy, nir_build_deref_array_imm(b, to, i),
                         nir_build_deref_array_imm(b, from, i));
   }
}

/* A copy has two places, and the passes that lower it keep neither. */
static bool
lower_buffer_copy(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   if (intr->intrinsic != nir_intrinsic_copy_deref)
      return false;

   nir_deref_instr *to = nir_src_as_deref(intr->src[0]), *from = nir_src_as_deref(intr->src[1]);
   if (!((to->modes | from->modes) & (nir_var_mem_ssbo | nir_var_mem_ubo)))
      return false;

   b->cursor = nir_instr_remove(&intr->instr);
   copy_by_vectors(b, intr, to, from);
   return true;
}

static void
mark_call(nir_builder *b, nir_instr *call)
{
   b->cursor = nir_before_instr(call);
   set_place(&nir_nop(b)->instr, place_of(call));
   b->cursor = nir_after_instr(call);
   set_place(&nir_nop(b)->instr, NULL);
}

/* The builder has given each other instruction the place of the one before. */
void
gl_nir_lines_before_inlining(nir_shader *nir)
{
   if (!nir->has_debug_info)
      return;

   nir_shader_intrinsics_pass(nir, lower_buffer_copy, nir_metadata_control_flow, NULL);

   nir_foreach_function_impl(impl, nir)
   {
      nir_builder b = nir_builder_create(impl);

      nir_foreach_block_reverse(block, impl)
      {
         nir_foreach_instr_reverse_safe(instr, block)
         {
            char *place = NULL;

            if (instr->type == nir_instr_type_intrinsic || instr->type == nir_instr_type_tex)
               nir_foreach_src(instr, find_mention, &place);
            else if (instr->type == nir_instr_type_call && place_of(instr))
               mark_call(&b, instr);
            set_place(instr, place);
         }
      }
      nir_progress(true, impl, nir_metadata_control_flow);
   }
}

static bool
is_intrinsic(nir_instr *instr, nir_intrinsic_op op)
{
   return instr->type == nir_instr_type_intrinsic && nir_instr_as_intrinsic(instr)->intrinsic == op;
}

static bool
lacks_coherent(nir_instr *instr)
{
   nir_intrinsic_instr *intr =
      instr->type == nir_instr_type_intrinsic ? nir_instr_as_intrinsic(instr) : NULL;

   if (!intr || nir_intrinsic_has_atomic_op(intr))
      return false;

   for (unsigned i = 0; i < nir_intrinsic_infos[intr->intrinsic].num_srcs; i++) {
      nir_deref_instr *deref = nir_src_as_deref(intr->src[i]);
      unsigned access = 0;

      if (!deref || !nir_deref_mode_is_one_of(deref, nir_var_image | nir_var_mem_ssbo))
         continue;

      for (; deref; deref = nir_deref_instr_parent(deref)) {
         if (deref->deref_type == nir_deref_type_var)
            access |= deref->var->data.access;
         if (deref->deref_type == nir_deref_type_struct) {
            const glsl_struct_field *field =
               glsl_get_struct_field_data(nir_deref_instr_parent(deref)->type, deref->strct.index);

            access |= field->memory_coherent || field->memory_volatile ? ACCESS_COHERENT : 0;
         }
      }
      if (!(access & (ACCESS_COHERENT | ACCESS_VOLATILE)))
         return true;
   }
   return false;
}

void
gl_nir_lines_after_inlining(nir_shader *nir)
{
   if (!nir->has_debug_info)
      return;

   nir_function_impl *impl = nir_shader_get_entrypoint(nir);
   struct util_dynarray calls = UTIL_DYNARRAY_INIT;
   unsigned ends_to_come = 0;
   bool intel = false, ended = false;

   nir_foreach_block (block, impl) {
      nir_foreach_instr (instr, block) {
         ends_to_come += is_intrinsic(instr, nir_intrinsic_end_invocation_interlock);
         intel |= is_intrinsic(instr, nir_intrinsic_begin_fragment_shader_ordering);
      }
   }

   nir_foreach_block (block, impl) {
      nir_foreach_instr_safe (instr, block) {
         char *place = place_of(instr);

         if (is_intrinsic(instr, nir_intrinsic_end_invocation_interlock))
            ended = !--ends_to_come && !intel;

         if (is_intrinsic(instr, nir_intrinsic_nop)) {
            if (place)
               util_dynarray_append(&calls, place);
            else if (calls.size)
               (void)util_dynarray_pop(&calls, char *);
            nir_instr_remove(instr);
         } else if (place) {
            const int word = strcspn(place, "\n");

            place = ralloc_asprintf(nir, "%.*s%s%s%s", word, place, ended ? " after" : "",
                                    intel                   ? " intel"
                                    : lacks_coherent(instr) ? " incoherent"
                                                            : "",
                                    place + word);
            util_dynarray_foreach_reverse(&calls, char *, call)
               ralloc_strcat(&place, strchr(*call, '\n'));
            set_place(instr, place);
         }
      }
   }

   util_dynarray_fini(&calls);
   nir_progress(true, impl, nir_metadata_control_flow);
}

/* An access that is joined with another would have that one's place. */
static bool
keep_apart(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   if (!place_of(&intr->instr) || !nir_intrinsic_has_access(intr))
      return false;

   nir_intrinsic_set_access(intr, nir_intrinsic_access(intr) | ACCESS_KEEP_SCALAR);
   return true;
}

void
gl_nir_lines_after_linking(nir_shader *nir)
{
   if (debug_get_option_lines()) {
      nir_shader_intrinsics_pass(nir, keep_apart, nir_metadata_all, NULL);
   } else if (nir->has_debug_info) {
      nir->has_debug_info = false;
      nir_shader_replace(nir, nir_shader_clone(ralloc_parent(nir), nir));
   }
}
