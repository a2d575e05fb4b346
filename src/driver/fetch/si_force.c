/* SPDX-License-Identifier: MIT */

/* AMD_DEBUG=forcepops and forcefetch, which make a test of ours of any program. */

#include "nir_builder.h"
#include "nir_interlock.h"
#include "si_pipe.h"
#include "si_pops.h"

/* The linker only keeps it for fragment shaders that it knows to fetch. */
static bool
pass_viewport_on(nir_builder *b, nir_intrinsic_instr *intr, void *data)
{
   if (!nir_intrinsic_has_io_semantics(intr) || nir_intrinsic_infos[intr->intrinsic].has_dest)
      return false;

   nir_io_semantics semantics = nir_intrinsic_io_semantics(intr);
   if (semantics.location != VARYING_SLOT_VIEWPORT)
      return false;

   semantics.no_varying = false;
   nir_intrinsic_set_io_semantics(intr, semantics);
   return true;
}

bool
si_force_prepare_nir(const struct si_screen *sscreen, nir_shader *nir)
{
   const bool fetch =
      sscreen->shader_debug_flags & DBG(FORCE_FETCH) && si_fetch_is_enabled(sscreen);

   if (nir->info.stage != MESA_SHADER_FRAGMENT) {
      if (fetch)
         NIR_PASS(_, nir, nir_shader_intrinsics_pass, pass_viewport_on, nir_metadata_all, NULL);
      return false;
   }

   /* Fixed function counts as internal too, but it is the application's. */
   if (nir->info.internal && (!nir->info.name || strcmp(nir->info.name, "ff-fs") != 0))
      return false;

   if (sscreen->shader_debug_flags & DBG(FORCE_POPS) && si_pops_screen_is_supported(sscreen))
      NIR_PASS(_, nir, nir_enclose_in_interlock);
   return fetch;
}
