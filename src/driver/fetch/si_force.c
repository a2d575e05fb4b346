/* SPDX-License-Identifier: MIT */

/* AMD_DEBUG=forcepops and forcefetch, which make a test of ours of any program. */

#include "nir_interlock.h"
#include "si_pipe.h"
#include "si_pops.h"

bool
si_force_prepare_nir(const struct si_screen *sscreen, nir_shader *nir)
{
   if (nir->info.stage != MESA_SHADER_FRAGMENT)
      return false;

   /* Fixed function counts as internal too, but it is the application's. */
   if (nir->info.internal && (!nir->info.name || strcmp(nir->info.name, "ff-fs") != 0))
      return false;

   if (sscreen->shader_debug_flags & DBG(FORCE_POPS) && si_pops_screen_is_supported(sscreen))
      NIR_PASS(_, nir, nir_enclose_in_interlock);
   return sscreen->shader_debug_flags & DBG(FORCE_FETCH) && si_fetch_is_enabled(sscreen);
}
