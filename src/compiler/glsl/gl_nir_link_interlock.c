/* SPDX-License-Identifier: MIT */

#include "gl_nir_link_interlock.h"

#include "linker_util.h"
#include "main/shader_types.h"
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
gl_nir_link_interlock_info(struct gl_shader_program *prog, nir_shader *linked,
                           struct gl_shader **shaders, unsigned num_shaders)
{
   const char *first = NULL;

   for (unsigned i = 0; i < num_shaders; i++) {
      const shader_info *info = &shaders[i]->nir->info;

      linked->info.uses_interlock |= info->uses_interlock;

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

bool
gl_nir_link_interlock(struct gl_shader_program *prog, nir_shader *nir)
{
   if (nir->info.stage == MESA_SHADER_FRAGMENT) {
      NIR_PASS(_, nir, nir_lower_interlock);
   } else if (nir->info.uses_interlock) {
      /* Only SPIR-V gets here, which OpenGL does not validate. */
      linker_error(prog, "%s shader uses fragment shader interlock\n",
                   _mesa_shader_stage_to_string(nir->info.stage));
      return false;
   }
   return true;
}
