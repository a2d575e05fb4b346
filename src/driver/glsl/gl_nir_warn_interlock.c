/* SPDX-License-Identifier: MIT */

/* Warns of a resource that is accessed in the ordered section and outside it, and written. */

#include "gl_nir_link_interlock.h"

#include "glsl_lines.h"
#include "linker_util.h"
#include "main/errors.h"
#include "main/shader_types.h"
#include "nir_deref.h"
#include "util/u_dynarray.h"

#define ANY UINT_MAX

/* An image or a member of a buffer block, either of which may be in an array. */
struct use {
   const nir_variable *var;
   unsigned element, member;
   const char *member_name;
   bool writes, inside;
   nir_instr *instr;
};

static bool
find_use(nir_intrinsic_instr *intr, unsigned src, struct use *use)
{
   const nir_intrinsic_info *info = &nir_intrinsic_infos[intr->intrinsic];
   nir_deref_instr *deref = src < info->num_srcs ? nir_src_as_deref(intr->src[src]) : NULL;

   /* The flag singles out queries. */
   if (!deref || !nir_deref_mode_is_one_of(deref, nir_var_image | nir_var_mem_ssbo) ||
       info->flags & NIR_INTRINSIC_CAN_REORDER || !nir_deref_instr_get_variable(deref))
      return false;

   nir_deref_path path;
   nir_deref_path_init(&path, deref, NULL);
   nir_deref_instr **step = &path.path[1];

   *use = (struct use){path.path[0]->var, ANY, ANY, .instr = &intr->instr};
   use->writes = src == 0 && (nir_intrinsic_writes_external_memory(intr) || !info->has_dest);

   const bool is_instance = glsl_type_is_interface(glsl_without_array(use->var->type));
   if (is_instance || use->var->data.mode == nir_var_image) {
      if (*step && (*step)->deref_type == nir_deref_type_array &&
          nir_src_is_const((*step)->arr.index))
         use->element = nir_src_as_uint((*step)->arr.index);
      while (*step && (*step)->deref_type == nir_deref_type_array)
         step++;
      if (*step && (*step)->deref_type == nir_deref_type_struct) {
         use->member = (*step)->strct.index;
         use->member_name = glsl_get_struct_elem_name(step[-1]->type, use->member);
      }
   }

   nir_deref_path_finish(&path);
   return true;
}

static struct util_dynarray
collect_uses(nir_function_impl *impl)
{
   struct util_dynarray uses = UTIL_DYNARRAY_INIT;
   bool inside = false, endless = false;

   nir_foreach_block (block, impl) {
      nir_foreach_instr (instr, block) {
         if (instr->type != nir_instr_type_intrinsic)
            continue;

         nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);
         struct use use;

         if (intr->intrinsic == nir_intrinsic_begin_invocation_interlock) {
            inside = true;
         } else if (intr->intrinsic == nir_intrinsic_end_invocation_interlock) {
            inside = false;
         } else if (intr->intrinsic == nir_intrinsic_begin_fragment_shader_ordering) {
            endless = true;
         }

         /* A copy reads its second source. */
         for (unsigned src = 0; src < 2; src++) {
            if (find_use(intr, src, &use)) {
               use.inside = inside || endless;
               util_dynarray_append(&uses, use);
            }
         }
      }
   }
   return uses;
}

static bool
may_be_equal(unsigned a, unsigned b)
{
   return a == b || a == ANY || b == ANY;
}

/* An access in the section that the one outside can race with. */
static const struct use *
find_rival(const struct util_dynarray *uses, const struct use *use)
{
   const struct use *rival = NULL;

   util_dynarray_foreach (uses, const struct use, other) {
      if (!use->inside && other->inside && other->var == use->var &&
          may_be_equal(other->element, use->element) && may_be_equal(other->member, use->member)) {
         if (other->writes)
            return other;
         if (use->writes && !rival)
            rival = other;
      }
   }
   return rival;
}

static bool
has_rivals(nir_shader *nir)
{
   struct util_dynarray uses = collect_uses(nir_shader_get_entrypoint(nir));
   bool found = false;

   util_dynarray_foreach (&uses, const struct use, use)
      found = found || find_rival(&uses, use);
   util_dynarray_fini(&uses);
   return found;
}

static void
remove_dead_code(nir_shader *nir)
{
   nir_lower_global_vars_to_local(nir);
   nir_split_var_copies(nir);
   nir_lower_var_copies(nir);

   for (bool progress = true; progress;) {
      progress = nir_lower_vars_to_ssa(nir) | nir_opt_copy_prop(nir) | nir_opt_remove_phis(nir) |
                 nir_opt_algebraic(nir) | nir_opt_constant_folding(nir) | nir_opt_loop(nir) |
                 nir_opt_dead_cf(nir) | nir_opt_dce(nir);
   }
}

static void
warn(struct gl_context *ctx, struct gl_shader_program *prog, const struct use *use,
     const struct use *rival)
{
   static GLuint id;
   char *text =
      ralloc_asprintf(NULL, "`%s%s%s' is %s inside the ordered section", use->var->name,
                      use->member_name ? "." : "", use->member_name ? use->member_name : "",
                      rival->writes ? "written" : "read");

   gl_nir_append_line(&text, rival->instr);
   ralloc_strcat(&text,
                 rival->writes ? " and also accessed outside it" : " and written outside it");
   gl_nir_append_line(&text, use->instr);
   ralloc_strcat(&text, ", where overlapping fragments can race");

   if (!strstr(prog->data->InfoLog, text)) {
      linker_warning(prog, "%s\n", text);
      _mesa_shader_debug(ctx, MESA_DEBUG_TYPE_OTHER, &id, text);
   }
   ralloc_free(text);

   /* A program from the shader cache would not be linked, and so not warned of. */
   memset(prog->data->blake3, 0, sizeof(prog->data->blake3));
}

void
gl_nir_warn_of_unordered_accesses(struct gl_context *ctx, struct gl_shader_program *prog,
                                  nir_shader *nir)
{
   if (nir->info.stage != MESA_SHADER_FRAGMENT || !nir->options->lower_interlock ||
       !has_rivals(nir))
      return;

   nir_shader *live = nir_shader_clone(NULL, nir);
   remove_dead_code(live);
   struct util_dynarray uses = collect_uses(nir_shader_get_entrypoint(live));

   util_dynarray_foreach (&uses, const struct use, use) {
      const struct use *rival = find_rival(&uses, use);

      if (rival)
         warn(ctx, prog, use, rival);
   }
   util_dynarray_fini(&uses);
   ralloc_free(live);
}
