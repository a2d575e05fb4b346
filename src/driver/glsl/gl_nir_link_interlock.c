/* SPDX-License-Identifier: MIT */

#include "gl_nir_link_interlock.h"

#include "linker_util.h"
#include "main/shader_types.h"
#include "nir_builder.h"
#include "nir_interlock.h"

static const char *
declared_mode(const struct gl_shader *shader)
{
   if (shader->PixelInterlockOrdered)
      return "pixel_interlock_ordered";
   if (shader->PixelInterlockUnordered)
      return "pixel_interlock_unordered";
   if (shader->SampleInterlockOrdered)
      return "sample_interlock_ordered";
   if (shader->SampleInterlockUnordered)
      return "sample_interlock_unordered";
   return NULL;
}

void
gl_nir_link_interlock_modes(struct gl_shader_program *prog, struct gl_shader **shaders,
                            unsigned num_shaders)
{
   const char *first = NULL;

   for (unsigned i = 0; i < num_shaders; i++) {
      const char *mode = declared_mode(shaders[i]);

      if (!first) {
         first = mode;
      } else if (mode && strcmp(mode, first) != 0) {
         linker_error(prog, "fragment shader defined with conflicting interlock modes %s and %s\n",
                      first, mode);
         return;
      }
   }
}

static bool
is_marker(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   return intr->intrinsic == nir_intrinsic_begin_invocation_interlock ||
          intr->intrinsic == nir_intrinsic_end_invocation_interlock;
}

bool
gl_nir_link_interlock(struct gl_shader_program *prog, nir_shader *nir)
{
   if (!nir->options->lower_interlock)
      return true;

   if (nir->info.stage == MESA_SHADER_FRAGMENT) {
      NIR_PASS(_, nir, nir_lower_interlock);
   } else if (prog->data->spirv &&
              nir_shader_intrinsics_pass(nir, is_marker, nir_metadata_all, NULL)) {
      /* OpenGL does not validate SPIR-V. */
      linker_error(prog, "%s shader uses fragment shader interlock\n",
                   _mesa_shader_stage_to_string(nir->info.stage));
      return false;
   }
   return true;
}
